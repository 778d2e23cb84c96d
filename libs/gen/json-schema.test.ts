import { expect, test } from 'vitest';
import { compileSchema } from '#compat';
import { CASES, generated, hubAdmits, object } from './cases.fixture.js';
import { providerWarnings, toEmbeddedSchema, toJsonSchema } from './index.js';

const exported = (schema: unknown) => toJsonSchema({ name: 'a', version: 1, schema });
const text = { type: 'string' };

/** Without the hub's closing, as a provider reads it. */
function satisfies(schema: unknown): (value: unknown) => boolean {
  const validator = compileSchema(schema);
  return (value) => validator.validate(value).length === 0;
}

test.each(CASES)('the export of $name agrees with the hub', ({ schema, admitted, mistyped, outOfBounds }) => {
  const extended = admitted.map((value) => ({ ...(value as object), undeclared: 1 }));
  const values: unknown[] = JSON.parse(JSON.stringify([...admitted, ...mistyped, ...outOfBounds, ...extended]));

  expect(values.filter(satisfies(exported(schema)))).toEqual(values.filter(hubAdmits(schema)));
});

test.each(CASES)('$name keeps its types and its references inside another schema', (contract) => {
  const { schema, $defs } = toEmbeddedSchema(contract, 'inner');
  const admits = satisfies({ ...object({ payload: schema }), $defs });
  const values: unknown[] = JSON.parse(JSON.stringify([...contract.admitted, ...contract.mistyped]));

  expect(values.filter((payload) => admits({ payload }))).toEqual(values.filter(hubAdmits(contract.schema)));
});

test('the hub admits whatever satisfies the export of a generated schema', () => {
  const { contracts, candidates } = generated(500);
  const satisfying = contracts.map(({ schema }) => ({
    schema,
    values: candidates.filter(satisfies(exported(schema))),
  }));
  const refused = satisfying.flatMap(({ schema, values }) => {
    const admits = hubAdmits(schema);
    return values
      .filter((value) => !admits(value))
      .slice(0, 1)
      .map((value) => JSON.stringify({ schema, value }));
  });

  expect(satisfying.flatMap(({ values }) => values).length).toBeGreaterThan(10_000);
  expect(refused).toEqual([]);
});

test('allOf and a tagged oneOf come out in a form that both providers take', () => {
  const branch = (kind: string) => ({ allOf: [{ $ref: '#/$defs/Base' }, object({ kind: { const: kind } })] });
  const schema = exported({
    ...object({ pet: { oneOf: [branch('cat'), branch('dog')] } }),
    $defs: { Base: object({ name: text }) },
  });
  const closed = (properties: object) => ({ ...object(properties), additionalProperties: false });

  expect(schema).toEqual(
    closed({ pet: { anyOf: ['cat', 'dog'].map((kind) => closed({ name: text, kind: { ...text, enum: [kind] } })) } }),
  );
  expect(providerWarnings(schema)).toEqual([]);
});

test('what a provider would refuse stays in the schema, with a warning at its pointer', () => {
  const properties = {
    'a/b': { type: 'integer', minimum: 1, maximum: 9 },
    link: { ...text, format: 'uri', pattern: '^(?!ftp)' },
    map: { type: 'object' },
    any: true,
    pair: { type: 'array', items: text, minItems: 2, uniqueItems: true },
    next: { $ref: '#' },
  };
  const schema = exported({
    ...object(properties, ['a/b', 'link', 'map', 'any', 'pair']),
    not: { required: ['next'] },
  });

  expect(schema.properties?.['a/b']).toEqual(properties['a/b']);
  expect(providerWarnings(schema)).toMatchInlineSnapshot(`
    [
      "#/allOf: OpenAI and Anthropic would refuse this copy of the contract, which holds its other rules.",
      "#/properties/next: OpenAI would refuse an optional field.",
      "#/properties/a~1b: Anthropic would refuse minimum, maximum.",
      "#/properties/link: OpenAI would refuse the format uri.",
      "#/properties/link: Anthropic would refuse a pattern with a lookahead or a word boundary.",
      "#/properties/map: OpenAI and Anthropic would refuse an object that takes undeclared fields.",
      "#/properties/any: OpenAI and Anthropic would refuse a value of any type.",
      "#/properties/pair: OpenAI and Anthropic would refuse uniqueItems.",
      "#/properties/pair: Anthropic would refuse minItems above 1.",
      "#/properties/next: Anthropic would refuse a recursive reference.",
    ]
  `);
});

test("a schema past a provider's totals gets a warning", () => {
  const nullable = Object.fromEntries(Array.from({ length: 17 }, (_, at) => [`f${at}`, { type: ['string', 'null'] }]));

  expect(providerWarnings(exported({ type: 'array', items: object(nullable) }))).toEqual([
    '#: OpenAI would refuse a top level that is not one object.',
    '#: Anthropic would refuse 17 fields that are unions, where its limit is 16.',
  ]);
});

test('only a rule that the plain form cannot hold brings a copy of the contract', () => {
  expect(CASES.filter(({ schema }) => exported(schema).allOf).map(({ name }) => name)).toEqual(['conditional']);
});
