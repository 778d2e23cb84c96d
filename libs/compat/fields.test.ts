import { expect, test } from 'vitest';
import { z } from 'zod';
import { declaredFields, describeFields, isFreeText, type JsonSchema } from './index.js';

const fromZod = (type: z.ZodType) => z.toJSONSchema(type, { io: 'input' });
const table = (schema: JsonSchema) =>
  describeFields(schema).map(({ path, type, required }) => `${path}${required ? '' : '?'}: ${type}`);

test('declared fields are gathered across allOf, $ref and union branches', () => {
  const has = (name: string) => ({ properties: { [name]: {} } });
  const schema = { allOf: [has('a'), { $ref: '#/$defs/b' }], oneOf: [has('c'), has('d')], $defs: { b: has('b') } };
  expect(declaredFields(schema)?.sort()).toEqual(['a', 'b', 'c', 'd']);
});

test.each([true, { type: 'object' }, { properties: { a: {} }, additionalProperties: {} }])(
  '%j declares no fixed set of fields',
  (schema) => {
    expect(declaredFields(schema)).toBeUndefined();
  },
);

test('each field gets a row with a short type', () => {
  const Claim = z.object({
    at: z.iso.datetime(),
    owner: z.string().nullable(),
    kind: z.enum(['a', 'b']).optional(),
    tags: z.array(z.union([z.string(), z.int()])),
    lines: z.array(z.object({ cents: z.int() })),
    site: z.object({ city: z.string() }).nullable(),
    extra: z.unknown().optional(),
  });
  expect(table(fromZod(Claim))).toEqual([
    '/at: string (date-time)',
    '/owner: string | null',
    '/kind?: "a" | "b"',
    '/tags: (string | integer)[]',
    '/lines: object[]',
    '/lines/*/cents: integer',
    '/site: object | null',
    '/site/city: string',
    '/extra?: any',
  ]);
});

test('a field of a union is required only if every branch requires it', () => {
  const outcome = z.union([z.object({ is: z.literal('paid'), cents: z.int() }), z.object({ is: z.literal('open') })]);
  expect(table(fromZod(outcome))).toEqual(['/is: "paid" | "open"', '/cents?: integer']);
});

test('a field that is described twice has the narrower type', () => {
  const schema = { allOf: ['number', 'integer'].map((type) => ({ properties: { a: { type } } })) };
  expect(table(schema)).toEqual(['/a?: integer']);
});

test('a recursive type is spelt out once', () => {
  const schema = { type: 'object', properties: { children: { type: 'array', items: { $ref: '#' } } } };
  expect(table(schema)).toEqual(['/children?: object[]']);
});

test.each<[string, z.ZodType, boolean]>([
  ['a string', z.string(), true],
  ['one field of text', z.strictObject({ text: z.string().max(4000) }), true],
  ['lists of text', z.object({ notes: z.array(z.string()).nullable() }), true],
  ['text and a number', z.object({ text: z.string(), score: z.number() }), false],
  ['text and an id', z.object({ text: z.string(), id: z.uuid() }), false],
  ['text and an enum', z.object({ text: z.string(), kind: z.enum(['a']) }), false],
  ['text and anything', z.object({ text: z.string(), data: z.unknown() }), false],
  ['no fields', z.object({}), false],
])('whether %s is free text', (_, type, expected) => {
  expect(isFreeText(fromZod(type))).toBe(expected);
});
