import { expect, test } from 'vitest';
import { z } from 'zod';
import { checkReader, compileSchema, SchemaError } from './index.js';

const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';
const accepts = (schema: unknown, value: unknown) => compileSchema(schema).validate(value).length === 0;

function refusal(schema: unknown) {
  try {
    compileSchema(schema);
    return [];
  } catch (error) {
    if (error instanceof SchemaError) return error.issues;
    throw error;
  }
}

test.each([
  [{ properties: { a: { maxLenght: 3 } } }, '/properties/a/maxLenght', 'Did you mean "maxLength"?'],
  [{ additional_properties: false }, '/additional_properties', 'Did you mean "additionalProperties"?'],
  [{ ref: '#' }, '/ref', 'Did you mean "$ref"?'],
  [{ type: 'strng' }, '/type', 'did you mean "string"?'],
  [{ properties: { a: { required: true } } }, '/properties/a/required', 'a list of field names'],
  [{ properties: { a: 'string' } }, '/properties/a', 'must be a schema'],
  [{ $ref: 'https://example.com/claim.json' }, '/$ref', 'remote reference'],
  [{ $ref: '#/$defs/Clam', $defs: { Claim: {} } }, '/$ref', 'did you mean "Claim"?'],
  [{ $ref: '#/constructor' }, '/$ref', 'leads nowhere'],
  [{ $dynamicRef: '#a' }, '/$dynamicRef', 'not supported'],
  [{ nullable: true }, '/nullable', 'Add "null" to "type"'],
  [{ $schema: 'http://json-schema.org/draft-04/schema#' }, '/$schema', 'draft 2020-12 or draft 7'],
  [{ exclusiveMinimum: true }, '/exclusiveMinimum', 'must be a number'],
  [{ multipleOf: 0 }, '/multipleOf', 'above 0'],
  [{ anyOf: [] }, '/anyOf', 'at least one'],
  [{ const: [Number.NaN] }, '/const', 'a JSON value'],
  [{ patternProperties: { '(a)\\1': {} } }, '/patternProperties/(a)\\1', 'backreference'],
  [{ $ref: '#' }, '/$ref', 'loops'],
  [{ anyOf: [{ type: 'null' }, { not: { $ref: '#' } }] }, '', 'loops'],
  [null, '', 'must be a schema'],
])('%j is refused at %j', (schema, path, message) => {
  expect(refusal(schema)).toEqual([{ path, message: expect.stringContaining(message) }]);
});

test('a schema of any depth or size is refused in a few words', () => {
  const nested = (wrap: (inner: unknown) => unknown) => Array.from({ length: 100_000 }).reduce(wrap, {});
  expect(refusal(nested((items) => ({ items })))[0]?.message).toContain('nested more than');
  expect(refusal({ const: nested((inner) => [inner]) })[0]?.message).toContain('nested more than 300 levels');
  expect(refusal({ default: nested((inner) => [inner]) })[0]?.message).toContain('nested more than 300 levels');
  expect(refusal(Array.from({ length: 200 }).reduce((items) => ({ items }), {}))[0]?.message).toContain('128 schemas');
  expect(refusal({ anyOf: Array.from({ length: 60_000 }, () => ({})) })[0]?.message).toContain('50000 subschemas');
  expect(refusal({ anyOf: Array.from({ length: 1000 }, () => 1) })).toHaveLength(20);
});

test('annotations pass in silence, and what is not enforced is a warning', () => {
  expect(compileSchema({ title: 'A', examples: [1], 'x-owner': { typo: 1 }, format: 'password' }).warnings).toEqual([]);
  expect(compileSchema({ unit: 'kg', multiple_of: 2, format: 'datetime' }).warnings).toEqual([
    '/unit is not a known keyword, and is not enforced',
    '/multiple_of is not a known keyword, and is not enforced. JSON Schema calls it "multipleOf"',
    '/format names "datetime", which is not enforced (did you mean "date-time"?)',
  ]);
});

test('two schemas with one $id each keep their own meaning', () => {
  const [text, number] = ['string', 'number'].map((type) =>
    compileSchema({ $id: 'https://example.com/a', $ref: 'https://example.com/a#/$defs/it', $defs: { it: { type } } }),
  );
  expect([text?.validate('a'), number?.validate(1)]).toEqual([[], []]);
  expect([text?.validate(1).length, number?.validate('a').length]).toEqual([1, 1]);
});

test('references resolve through anchors, nested ids and escapes', () => {
  const schema = {
    prefixItems: [{ $ref: '#flag' }, { $ref: 'inner.json' }, { $ref: '#/$defs/a~1b%20c' }],
    $defs: {
      flag: { $anchor: 'flag', type: 'boolean' },
      inner: { $id: 'inner.json', $ref: '#/$defs/flag', $defs: { flag: { type: 'null' } } },
      'a/b c': { type: 'string' },
    },
  };
  expect(accepts(schema, [true, null, 'a'])).toBe(true);
  expect(compileSchema(schema).validate([1, true, 1])).toHaveLength(3);
});

test('draft 7 has its own tuples and dependencies, and ignores keywords beside $ref', () => {
  const tuple = { $schema: DRAFT_7, items: [{ type: 'string' }], additionalItems: false };
  expect([['a'], [1], ['a', 'b']].map((value) => accepts(tuple, value))).toEqual([true, false, false]);
  const needs = { dependencies: { a: ['b'], c: { required: ['d'] } } };
  expect([{ a: 1, b: 1 }, { a: 1 }, { c: 1 }].map((value) => accepts(needs, value))).toEqual([true, false, false]);

  const beside = { $ref: '#/definitions/any', maximum: 1, definitions: { any: {} } };
  expect([accepts(beside, 2), accepts({ $schema: DRAFT_7, ...beside }, 2)]).toEqual([false, true]);
  expect(compileSchema({ $schema: DRAFT_7, ...beside }).warnings).toEqual([expect.stringContaining('/maximum')]);
});

const Tree = z.object({
  get children() {
    return z.array(Tree);
  },
});

test.each<[string, z.ZodType, unknown, unknown]>([
  ['email', z.email(), 'a@example.com', 'a@'],
  ['url', z.url(), 'https://example.com/a?b', 'example'],
  ['uuid', z.uuidv4(), '3f2b8c1e-7a4d-4e6b-9c0a-5d1e2f3a4b5c', '3f2b8c1e-7a4d-1e6b-9c0a-5d1e2f3a4b5c'],
  ['emoji', z.emoji(), '👍', '1'],
  ['base64', z.base64(), 'YQ==', 'YQ='],
  ['hostname', z.hostname(), 'example.com', '-a'],
  ['ipv6', z.ipv6(), '::1', ':::'],
  ['cidr', z.cidrv6(), '2001:db8::/32', '2001:db8::'],
  ['mac', z.mac(), '00:1a:2b:3c:4d:5e', '00:1a'],
  ['duration', z.iso.duration(), 'P1Y3DT1.5S', 'P1WT1S'],
  ['datetime', z.iso.datetime(), '2030-01-31T09:30:00.000Z', '2030-02-30T09:30:00Z'],
  ['affixes', z.string().startsWith('a-').endsWith('.b'), 'a-.b', 'a-b'],
  ['template', z.templateLiteral(['v', z.int()]), 'v1', 'v'],
  ['money', z.number().multipleOf(0.01), 19.99, 19.999],
  ['tuple', z.tuple([z.string()], z.int()), ['a', 1], ['a', 'b']],
  ['record', z.record(z.enum(['a']), z.int()), { a: 1 }, { a: 1, b: 1 }],
  ['loose object', z.looseObject({ a: z.null() }), { a: null, b: 1 }, { b: 1 }],
  ['intersection', z.object({ a: z.int() }).and(z.object({ b: z.int() })), { a: 1, b: 1 }, { a: 1 }],
  ['recursion', Tree, { children: [{ children: [] }] }, { children: [{ children: [], more: 1 }] }],
  ['json', z.json(), { a: [{ b: null }] }, undefined],
])("zod's %s is enforced, in both modes and both drafts", (_, type, good, bad) => {
  for (const io of ['input', 'output'] as const) {
    for (const target of ['draft-2020-12', 'draft-7'] as const) {
      const schema = z.toJSONSchema(type, { io, target });
      const validator = compileSchema(schema, { closed: true });
      expect([validator.warnings, validator.validate(good)]).toEqual([[], []]);
      expect(validator.validate(bad)).not.toEqual([]);
      expect(checkReader(schema, { ...schema, title: 'Reader' })).toEqual({ verdict: 'compatible' });
    }
  }
});

test("pydantic's decimals and versioned UUIDs are enforced", () => {
  const decimal = { type: 'string', pattern: '^(?!^[-+.]*$)[+-]?0*\\d*\\.?\\d*$' };
  expect(['-1.50', '-.', '1e3'].map((value) => accepts(decimal, value))).toEqual([true, false, false]);
  const uuid = '3f2b8c1e-7a4d-4e6b-9c0a-5d1e2f3a4b5c';
  expect(['uuid4', 'uuid7'].map((format) => accepts({ format }, uuid))).toEqual([true, false]);
});
