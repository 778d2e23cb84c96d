import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { checkCompatibility, checkReader, type JsonSchema } from './index.js';

type Pair = [name: string, writer: JsonSchema, reader: JsonSchema];

const times = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));
const object = (properties: object, more = {}) => ({ type: 'object', properties, ...more });
const full = (properties: object, more = {}) => object(properties, { required: Object.keys(properties), ...more });
const array = (items: JsonSchema, more = {}) => ({ type: 'array', items, ...more });
const text = (more = {}) => ({ type: 'string', ...more });
const integer = (more = {}) => ({ type: 'integer', ...more });
const number = (more = {}) => ({ type: 'number', ...more });
const fromZod = (type: z.ZodType) => z.toJSONSchema(type, { io: 'input' });

const tagged = (value: JsonSchema) => ({ oneOf: times(40, (at) => full({ kind: { const: at }, value })) });
const tree = (leaf: JsonSchema) => ({ oneOf: [leaf, full({ left: { $ref: '#' }, right: { $ref: '#' } })] });
const rules = (value: JsonSchema) => ({
  type: 'object',
  allOf: times(30, (at) => ({ if: { required: [`skip${at}`] }, else: full({ [`value${at}`]: value }) })),
});

describe('checkCompatibility', () => {
  test.each<Pair>([
    ['a range is an enum', integer({ minimum: 1, exclusiveMaximum: 4 }), { enum: [1, 2, 3] }],
    ['two factors make a third', { allOf: [number({ multipleOf: 0.4 }), { multipleOf: 0.6 }] }, { multipleOf: 1.2 }],
    ['integers leave no gap', integer(), { anyOf: [{ maximum: 49 }, { minimum: 50 }] }],
    ['a pattern bounds a length', text({ pattern: '^[A-Z]{3}$' }), { minLength: 3, maxLength: 3 }],
    ['a pattern is an enum', text({ pattern: '^(?!b)[abc]x?$' }), { enum: ['a', 'c', 'ax', 'cx'] }],
    ['a format is a pattern', text({ format: 'date' }), fromZod(z.iso.date())],
    ['one format includes another', text({ format: 'uuid4' }), { format: 'uuid' }],
    ['unique items run out', array({ enum: [1, 2, 3] }, { uniqueItems: true }), { maxItems: 3 }],
    ['disjoint slots are unique', { prefixItems: [text(), integer()], items: false }, { uniqueItems: true }],
    ['contains needs items', { allOf: [{ contains: text() }, { contains: integer() }] }, { minItems: 2 }],
    ['names run out', { propertyNames: { pattern: '^[ab]$' } }, { maxProperties: 2 }],
    ['dependencies chain', { dependentRequired: { a: ['b'], b: ['c'] } }, { dependentRequired: { a: ['c'] } }],
    [
      'an enum splits over branches',
      full({ a: { enum: [1, 2] } }),
      { oneOf: [1, 2].map((a) => full({ a: { const: a } })) },
    ],
    ['a type with no finite value fits anything', full({ next: { $ref: '#' } }), false],
    ['any value is JSON', true, fromZod(z.json())],
    ['a recursive union widens', tree(integer()), tree(number())],
    ['forty tagged branches widen', tagged(integer()), tagged(number())],
    ['thirty conditionals widen', rules(integer()), rules(number())],
    [
      'a long list of constants grows',
      { enum: times(500, String) },
      { oneOf: times(501, (at) => ({ const: `${at}` })) },
    ],
    [
      'choices that do not matter are not multiplied out',
      {
        allOf: times(30, (at) => ({ anyOf: [{ required: [`a${at}`] }, { required: [`b${at}`] }] })),
        anyOf: [{ required: ['x'] }, { required: ['y'] }],
        dependentRequired: { x: ['z'], y: ['z'] },
      },
      { required: ['z'] },
    ],
  ])('proves that %s', (_, writer, reader) => {
    expect(checkCompatibility(writer, reader)).toEqual({ verdict: 'compatible' });
  });

  test.each<[...Pair, witness: unknown]>([
    ['a gap between ranges', number(), { anyOf: [{ maximum: 49 }, { minimum: 50 }] }, 49.1],
    ['a coarser step', number({ multipleOf: 0.01 }), { multipleOf: 0.1 }, 0.01],
    ['a safe range', integer(), fromZod(z.int()), -(2 ** 53)],
    ['a new anchor', text({ pattern: 'T-\\d' }), { pattern: '^T' }, 'aT-0'],
    ['a date that is none', text({ pattern: '^2030-02-\\d9$' }), { format: 'date' }, '2030-02-29'],
    ['branches that overlap', integer(), { oneOf: [integer(), number()] }, 0],
    ['a duplicate', array({ const: 1 }), { uniqueItems: true }, [1, 1]],
    [
      'slots that must swap',
      { prefixItems: [{ enum: [1, 2] }, { const: 1 }], uniqueItems: true },
      { maxItems: 1 },
      [2, 1],
    ],
    ['an open writer', object({}), object({ a: { not: { type: 'null' } } }), { a: null }],
    ['a field named __proto__', object({}), { not: { required: ['__proto__'] } }, JSON.parse('{"__proto__":"a"}')],
    ['a recursive union', tree(number()), tree(integer()), 0.1],
  ])('finds the break in %s', (_, writer, reader, witness) => {
    expect(checkCompatibility(writer, reader)).toMatchObject({ verdict: 'breaking', witness });
  });

  test('withdraws what it concluded from an assumption that failed', () => {
    const $defs = (cost: JsonSchema) => ({
      plan: object({ cost, review: { $ref: '#/$defs/review' } }),
      review: object({ plan: { $ref: '#/$defs/plan' } }),
    });
    const [plan, review] = [{ $ref: '#/$defs/plan' }, { $ref: '#/$defs/review' }];
    const writer = full({ plan, review }, { $defs: $defs(number()) });
    const reader = { anyOf: [object({ plan }), object({ review })], $defs: $defs(integer()) };
    expect(checkCompatibility(writer, reader).verdict).toBe('breaking');
  });

  test('gives the path and a sentence for a break', () => {
    expect(checkCompatibility(full({ owner: { type: ['string', 'null'] } }), full({ owner: text() }))).toEqual({
      verdict: 'breaking',
      witness: { owner: null },
      path: '/owner',
      message: 'The writer may send what the reader refuses: /owner must be a string, not null.',
    });
  });

  test('answers unknown, with the keyword, where the work is too much', () => {
    const [writer, reader] = [text({ pattern: '^[ab]*a[ab]{40}$' }), { pattern: 'a.{40}$' }];
    expect(checkCompatibility(writer, reader)).toMatchObject({ verdict: 'unknown', keyword: 'pattern' });
  });

  test('answers unknown where every witness is too large to show', () => {
    const next = (at: number) => ({ $ref: `#/$defs/${at + 1}` });
    const $defs = Object.fromEntries(times(50, (at) => [at, at < 49 ? full({ a: next(at), b: next(at) }) : text()]));
    expect(checkCompatibility({ $ref: '#/$defs/0', $defs }, false).verdict).toBe('unknown');
  });

  test('answers unknown for a schema that cannot be enforced', () => {
    expect(checkCompatibility(true, { $dynamicRef: '#a' })).toMatchObject({
      verdict: 'unknown',
      keyword: '$dynamicRef',
      reason: expect.stringContaining("The reader's schema"),
    });
  });
});

describe('checkReader', () => {
  const Claim = z.object({
    id: z.string(),
    amount: z.int(),
    kind: z.enum(['water', 'fire']),
    site: z.object({ city: z.string() }),
  });
  const broken = (next: z.ZodType) =>
    Object.keys(Claim.shape).filter(
      (field) => checkReader(fromZod(next), fromZod(Claim), [field]).verdict !== 'compatible',
    );

  test.each<[string, z.ZodType, string]>([
    ['a rename', Claim.omit({ amount: true }).extend({ cents: z.int() }), 'amount'],
    ['a new null', Claim.extend({ id: z.string().nullable() }), 'id'],
    ['a wider enum', Claim.extend({ kind: z.enum(['water', 'fire', 'wind']) }), 'kind'],
    ['a nested change', Claim.extend({ site: z.object({ city: z.string().optional() }) }), 'site'],
  ])('%s breaks exactly the readers of that field', (_, next, field) => {
    expect(broken(next)).toEqual([field]);
  });

  test.each(['input', 'output'] as const)('an optional field is safe both ways, at any depth, in %s mode', (io) => {
    const note = z.string().optional();
    const outcome = (more: object) =>
      z.discriminatedUnion('is', [z.object({ is: z.literal('paid'), ...more }), z.object({ is: z.literal('open') })]);
    const before = z.toJSONSchema(Claim.extend({ outcome: outcome({}) }), { io });
    const site = Claim.shape.site.extend({ note });
    const after = z.toJSONSchema(Claim.extend({ note, site, outcome: outcome({ note }) }), { io });
    expect([checkReader(before, after).verdict, checkReader(after, before).verdict]).toEqual([
      'compatible',
      'compatible',
    ]);
  });

  test('a contract too deep to search still suits its own readers', () => {
    const $defs = Object.fromEntries(times(200, (at) => [at, object({ next: { $ref: `#/$defs/${(at + 1) % 200}` } })]));
    const ring = { $ref: '#/$defs/0', $defs };
    expect(checkReader(ring, { ...ring, title: 'Ring' })).toMatchObject({ verdict: 'unknown', keyword: '$ref' });
    expect(checkReader(ring, structuredClone(ring), ['next'])).toEqual({ verdict: 'compatible' });
  });

  test('a writer that allows extra fields may already be sending the new one', () => {
    const writer = object({}, { additionalProperties: true });
    expect(checkReader(writer, object({ note: text() }))).toMatchObject({ verdict: 'breaking', path: '/note' });
  });

  test('a rule binds a reader only if it reads all the fields in it', () => {
    const writer = object({ skip: text(), reason: text() });
    const reader = { ...writer, if: { required: ['skip'] }, else: { required: ['reason'] } };
    expect(checkReader(writer, reader, ['skip', 'reason']).verdict).toBe('breaking');
    expect(checkReader(writer, reader, ['reason']).verdict).toBe('compatible');
  });

  test.each(['additionalProperties', 'unevaluatedProperties'])(
    'a picked field keeps the type given by %s',
    (keyword) => {
      const [writer, reader] = [object({ a: text(), b: integer() }), { [keyword]: text() }];
      expect(['a', 'b'].map((field) => checkReader(writer, reader, [field]).verdict)).toEqual([
        'compatible',
        'breaking',
      ]);
    },
  );

  test('a new branch breaks the readers of the tag, and not those of a shared field', () => {
    const union = (kinds: string[]) => ({ oneOf: kinds.map((kind) => full({ kind: { const: kind }, id: text() })) });
    const verdicts = ['kind', 'id'].map(
      (field) => checkReader(union(['a', 'b', 'c']), union(['a', 'b']), [field]).verdict,
    );
    expect(verdicts).toEqual(['breaking', 'compatible']);
  });
});
