import fc from 'fast-check';
import { z } from 'zod';
import { compileSchema } from '#compat';
import type { ContractSchema } from './index.js';

export interface Case extends ContractSchema {
  /** The hub admits these. */
  admitted: unknown[];
  /** The hub refuses these, and so can any type system. */
  mistyped: unknown[];
  /** The hub and pydantic refuse these. TypeScript cannot. */
  outOfBounds: unknown[];
}

export const object = (properties: object, required = Object.keys(properties)): object => ({
  type: 'object',
  properties,
  required,
});

export const hubAdmits = (schema: unknown): ((value: unknown) => boolean) => {
  const validator = compileSchema(schema, { closed: true });
  return (value) => validator.validate(value).length === 0;
};

function example(name: string, schema: unknown, ...[admitted, mistyped, outOfBounds = []]: unknown[][]): Case {
  return { name, version: 1, schema, admitted: admitted ?? [], mistyped: mistyped ?? [], outOfBounds };
}

const [text, integer] = [{ type: 'string' }, { type: 'integer' }];
const ref = (name: string): object => ({ $ref: `#/$defs/${name}` });

const claim = {
  id: '3f2b8c1e-7a4d-4e6b-9c0a-5d1e2f3a4b5c',
  cents: 5,
  kind: 'fire',
  at: '2030-01-31T09:30:00Z',
  by: null,
};
const Claim = z.object({
  id: z.uuid(),
  cents: z.int().positive(),
  kind: z.enum(['water', 'fire']),
  at: z.iso.datetime({ offset: true }),
  by: z.object({ name: z.string().min(1) }).nullable(),
  note: z.string().optional(),
  reply: z.string().nullish(),
  scores: z.record(z.string(), z.number().max(1)).optional(),
});

const AWKWARD_NAMES = [
  ...'class class_ None self json copy schema model_config model_dump model_name Config register root'.split(' '),
  ...'str list dict tuple date Date Field Annotated _id __proto__ a-b a_b a.b 1st é 名前 $ref AwkwardV1'.split(' '),
  '',
];

export const HOSTILE = [
  '*/ export const escaped = 1; /*',
  '"""\nescaped = 1\n"""',
  '"); escaped = ("',
  "'`${escaped}\\",
  '\r escaped = 1 \u2028 escaped = 1 \u0000\u202e"',
  '@ts-expect-error',
];

export const CASES: Case[] = [
  example(
    'zod',
    z.toJSONSchema(Claim, { io: 'input' }),
    [claim, { ...claim, by: { name: 'Ada' }, note: 'n', reply: null, scores: { a: 0.5 } }],
    [
      { kind: 'hail' },
      { cents: '5' },
      { cents: true },
      { note: null },
      { by: {} },
      { by: undefined },
      { scores: { a: '1' } },
    ].map((change) => ({ ...claim, ...change })),
    [
      { cents: 0 },
      { cents: 1.5 },
      { id: 'x' },
      { at: '2030-01-31T09:30:00' },
      { by: { name: '' } },
      { scores: { a: 2 } },
    ].map((change) => ({ ...claim, ...change })),
  ),
  example(
    'tree',
    object(
      {
        label: text,
        children: { type: 'array', items: { $ref: '#' } },
        next: { anyOf: [{ $ref: '#' }, { type: 'null' }] },
      },
      ['label'],
    ),
    [{ label: 'a', children: [{ label: 'b', next: { label: 'c', next: null } }] }],
    [{ label: 'a', children: [{ label: 1 }] }],
  ),
  example(
    'nested',
    {
      ...object({ value: ref('Value') }),
      $defs: {
        Value: {
          anyOf: [
            integer,
            { type: 'array', items: ref('Value') },
            { type: 'object', additionalProperties: ref('Value') },
          ],
        },
      },
    },
    [{ value: [1, { a: [[2]] }] }],
    [{ value: [{ a: ['x'] }] }],
  ),
  example(
    'expression',
    {
      ...ref('Value'),
      $defs: {
        Value: { oneOf: [ref('Sum'), object({ op: { const: 'leaf' }, value: integer })] },
        Sum: object({ op: { const: 'sum' }, terms: { type: 'array', items: ref('Value') } }),
      },
    },
    [
      {
        op: 'sum',
        terms: [
          { op: 'leaf', value: 1 },
          { op: 'sum', terms: [] },
        ],
      },
    ],
    [{ op: 'leaf' }, { op: 'sum', terms: [{ op: 'product', value: 1 }] }],
  ),
  example(
    'merged',
    {
      allOf: [ref('Base'), object({ size: { maximum: 9 } })],
      anyOf: [object({ left: text }), object({ right: text })],
      $defs: { Base: object({ size: { ...integer, minimum: 0.5 } }, []) },
    },
    [
      { size: 1, left: 'l' },
      { size: 9, right: 'r' },
    ],
    [{ size: 1 }, { left: 'l' }],
    [
      { size: 0, left: 'l' },
      { size: 10, left: 'l' },
    ],
  ),
  example(
    'draft7',
    {
      $schema: 'http://json-schema.org/draft-07/schema#',
      $id: 'https://example.com/pair',
      type: 'array',
      items: [{ $ref: '#label', type: 'boolean' }, { $ref: 'count' }],
      additionalItems: false,
      minItems: 1,
      definitions: { a: { $id: '#label', ...text }, b: { $id: 'count', ...integer } },
    },
    [['a'], ['a', 1]],
    [[], [1], ['a', 'b'], ['a', 1, 2]],
  ),
  example('values', { enum: ['a', 1, 2.5, false, null] }, ['a', 1, 2.5, false, null], ['b', 2, {}]),
  example(
    'map',
    { type: 'object', additionalProperties: integer, maxProperties: 1 },
    [{}, { a: 1 }],
    [{ a: 'x' }, []],
    [{ a: 1, b: 2 }],
  ),
  example('open', { ...object({ a: text }), additionalProperties: true }, [{ a: 'a', b: [1] }], [{ b: 1 }]),
  example('empty', object({}), [{}], [1]),
  example('anything', true, [1, null, { a: [] }], []),
  example(
    'patterns',
    object(
      {
        digits: { ...text, pattern: String.raw`^\d{2}[^\w\s]$` },
        ahead: { ...text, pattern: '^(?!a)' },
        long: { ...text, pattern: '^(.{1,60}){1,60}$' },
        signs: { ...text, pattern: String.raw`^[[:a&&b~\-\]]+\/$` },
        email: z.toJSONSchema(z.email()),
        price: { type: 'number', multipleOf: 0.01 },
      },
      [],
    ),
    [{ digits: '12é', ahead: 'b', long: 'x', signs: '[:&~-]/', email: 'a@example.com', price: 19.99 }],
    [],
    [{ digits: '١٢!' }, { digits: '12!\n' }, { signs: 'c/' }],
  ),
  example(
    'conditional',
    JSON.parse(`{
      "type": "object", "properties": {"paid": {"type": "boolean"}},
      "if": {"properties": {"paid": {"const": true}}},
      "then": {"properties": {"by": {"type": "object", "properties": {"name": {}}}}, "required": ["by"]}
    }`),
    [{ paid: false }, { paid: true, by: { name: 'Ada' } }],
    [{ paid: 1 }],
  ),
  example(
    'awkward',
    object(Object.fromEntries(AWKWARD_NAMES.map((name) => [name, { type: 'array', items: text }])), []),
    [{}, { class_: ['a'] }, Object.fromEntries(AWKWARD_NAMES.map((name) => [name, [name]]))],
    AWKWARD_NAMES.map((name) => ({ [name]: 1 })),
  ),
  ...HOSTILE.map((words, index) => {
    const notes = { title: words, description: words, tsType: words, default: words };
    const schema = {
      ...object({ [words]: { ...notes, enum: [words] }, inner: ref(encodeURIComponent(words.replaceAll('/', '~1'))) }),
      ...notes,
      description: `first\n${words}`,
      $defs: { [words]: { ...notes, ...text, pattern: words.replace(/[\\*$(){}]/g, '\\$&') } },
    };
    return example(`hostile${index}`, schema, [{ [words]: words, inner: words }], [{ [words]: 'other', inner: words }]);
  }),
];

// Few names and small values, so that a random value often satisfies a random schema.
const name = fc.constantFrom('a', 'b', 'c');
const scalar = fc.constantFrom<unknown>(null, true, 0, 1, 2.5, '', 'a', 'ab');
const mapOf = <T>(key: fc.Arbitrary<string>, value: fc.Arbitrary<T>): fc.Arbitrary<Record<string, T>> =>
  fc.dictionary(key, value, { maxKeys: 2, noNullPrototype: true });

function values(depth: number): fc.Arbitrary<unknown> {
  if (depth === 0) return scalar;
  const part = values(depth - 1);
  return fc.oneof(scalar, fc.array(part, { maxLength: 3 }), mapOf(name, part), mapOf(name, part));
}

function some(always: object, keywords: Record<string, fc.Arbitrary<unknown>>): fc.Arbitrary<object> {
  const chosen = Object.entries(keywords).map(([keyword, value]) =>
    fc.oneof(
      fc.constant({}),
      fc.constant({}),
      value.map((each) => ({ [keyword]: each })),
    ),
  );
  return fc.tuple(...chosen).map((parts) => Object.assign({ ...always }, ...parts) as object);
}

function schemas(depth: number): fc.Arbitrary<unknown> {
  const count = fc.nat(2);
  const leaf = fc.oneof(
    fc.constantFrom(true, false, { type: ['boolean', 'null'] }, { type: 'object' }),
    fc.array(values(1), { minLength: 1, maxLength: 3 }).map((list) => ({ enum: list })),
    some(text, { minLength: count, pattern: fc.constant('^a') }),
    some({}, { type: fc.constantFrom('integer', 'number'), minimum: count, exclusiveMaximum: fc.constant(2.5) }),
  );
  if (depth === 0) return leaf;
  const inner = schemas(depth - 1);
  const part = fc.oneof({ weight: 6, arbitrary: inner }, fc.constant({ $ref: '#' }));
  const list = fc.array(inner, { minLength: 1, maxLength: 2 });
  const names = fc.uniqueArray(name, { maxLength: 1 });
  const objects = mapOf(name, part).chain((properties) =>
    some({ type: 'object', properties }, { required: names, additionalProperties: part }),
  );
  const rarer = some(
    {},
    {
      patternProperties: mapOf(fc.constantFrom('^a', '[ab]'), part),
      dependentRequired: mapOf(name, names),
      dependentSchemas: mapOf(name, inner),
      unevaluatedProperties: part,
    },
  );
  const arrays = some(
    { type: 'array' },
    { items: part, prefixItems: list, minItems: count, maxItems: count, contains: part },
  );
  const combined = some({}, { allOf: list, anyOf: list, oneOf: list });
  // oxlint-disable-next-line unicorn/no-thenable -- `then` is a keyword of JSON Schema.
  const conditional = some({}, { not: inner, if: inner, then: inner, else: inner });
  const both = fc.tuple(objects, fc.oneof(rarer, combined, conditional)).map(([a, b]) => ({ ...a, ...b }));
  return fc.oneof(leaf, objects, objects, rarer, arrays, combined, conditional, both);
}

/** Seeded schemas over most keywords, and values to try on each. */
export function generated(count: number): { contracts: ContractSchema[]; candidates: unknown[] } {
  const seed = 20_302;
  return {
    contracts: fc
      .sample(schemas(2), { seed, numRuns: count })
      .map((schema, at) => ({ name: 'random', version: at + 1, schema })),
    candidates: fc.sample(values(3), { seed, numRuns: 300 }),
  };
}
