import { execFileSync, spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CASES, generated, hubAdmits, object } from './cases.fixture.js';
import { type ContractSchema, toPydantic } from './index.js';
import { typeName } from './names.js';

const hasPydantic2 = (): boolean => spawnSync('python3', ['-c', 'from pydantic import RootModel']).status === 0;
const python = process.env.SPINE_TEST_PYTHON || (hasPydantic2() ? 'python3' : undefined);

const DRIVER = `
import json, sys, types, pydantic
job = json.load(sys.stdin.buffer)
models = sys.modules["models"] = types.ModuleType("models")
exec(job["module"], vars(models))
assert not hasattr(models, "escaped")

def outcome(run):
    try:
        return {"value": run()}
    except pydantic.ValidationError:
        return "refused"

def attempt(name, text):
    model = getattr(models, name)
    return [
        outcome(lambda: json.loads(model.model_validate_json(text).model_dump_json())),
        outcome(lambda: model.model_validate(json.loads(text)).model_dump()),
    ]

json.dump([outcome(lambda: eval(code, {**vars(models), "attempt": attempt})) for code in job["expressions"]], sys.stdout)
`;

/** Imports the models, with warnings as errors, and evaluates each expression among them. */
function evaluate(contracts: readonly ContractSchema[], expressions: readonly string[]): any[] {
  const input = JSON.stringify({ module: toPydantic(contracts), expressions });
  return JSON.parse(
    execFileSync(python!, ['-W', 'error', '-c', DRIVER], { input, encoding: 'utf8', maxBuffer: 2 ** 26 }),
  );
}

/** What is left of each payload after it is read and dumped again: as JSON text, and as Python values. */
function roundTrips(
  contracts: readonly ContractSchema[],
  payloads: readonly (readonly [ContractSchema, unknown])[],
): unknown[][] {
  const attempts = payloads.map(
    ([contract, value]) => `attempt("${typeName(contract, [])}", ${JSON.stringify(JSON.stringify(value))})`,
  );
  return evaluate(contracts, attempts).map(({ value }) => value);
}

test.skipIf(!python)('models agree with the hub, and dump what they read (needs pydantic 2)', () => {
  const payloads = CASES.flatMap((each) =>
    [...each.admitted, ...each.mistyped, ...each.outOfBounds].map((value) => [each, value] as const),
  );
  const outcomes = roundTrips(CASES, payloads);

  for (const [at, [{ name, schema, admitted }, value]] of payloads.entries()) {
    const expected = admitted.includes(value) ? { value } : 'refused';
    expect([name, value, hubAdmits(schema)(JSON.parse(JSON.stringify(value)))]).toEqual([
      name,
      value,
      admitted.includes(value),
    ]);
    expect([name, value, outcomes[at]]).toEqual([name, value, [expected, expected]]);
  }
});

test.skipIf(!python)('no model of a generated schema refuses what the hub admits (needs pydantic 2)', () => {
  const { contracts, candidates } = generated(200);
  const payloads = contracts.flatMap((each) =>
    candidates.filter(hubAdmits(each.schema)).map((value) => [each, value] as const),
  );
  const outcomes = roundTrips(
    contracts,
    payloads.filter((_, at) => at % 3 === 0),
  );

  expect(outcomes.length).toBeGreaterThan(3000);
  expect(outcomes.flatMap((outcome, at) => (outcome.includes('refused') ? [payloads[at * 3]] : []))).toEqual([]);
});

test.skipIf(!python)('models are made and read as Python objects (needs pydantic 2)', () => {
  const schema = object(
    { from: { type: 'string', format: 'date-time' }, count: { type: 'integer' }, note: { type: 'string' } },
    ['from'],
  );
  const made = 'VisitV1(from_="2030-01-31T09:30:00+01:00"';
  const wire = { from: '2030-01-31T09:30:00+01:00' };

  expect(
    evaluate(
      [{ name: 'visit', version: 1, schema }],
      [
        `${made}).model_dump()`,
        `${made}).note`,
        `${made}).from_.utcoffset().seconds`,
        `${made}, added_later=1).model_dump()`,
        `repr(${made}, count=1.0).count)`,
        `${made}, note=None)`,
      ],
    ),
  ).toEqual([{ value: wire }, { value: null }, { value: 3600 }, { value: wire }, { value: '1' }, 'refused']);
});

test('a comment says what only the hub enforces', () => {
  const tags = { type: 'array', uniqueItems: true, items: { type: 'string', pattern: '^(?!x)', format: 'email' } };
  const module = toPydantic([{ name: 'a', version: 1, schema: { ...object({ tags }), not: { required: ['b'] } } }]);

  expect(module.slice(module.indexOf('# Only'))).toMatchInlineSnapshot(`
    "# Only the hub enforces: not.
    class AV1(_Model):
        """a@1"""

        # Only the hub enforces: uniqueItems, pattern, format email.
        tags: list[str]
    "
  `);
});
