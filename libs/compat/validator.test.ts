import { describe, expect, test } from 'vitest';
import { compileSchema } from './index.js';

const object = (properties: object, more = {}) => ({ type: 'object', properties, ...more });
const times = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));
const [text, integer] = [{ type: 'string' }, { type: 'integer' }];

const faults = (schema: unknown, value: unknown) =>
  compileSchema(schema, { closed: true })
    .validate(value)
    .map(({ path, message }) => `${path} ${message}`.trim());

describe('an issue', () => {
  test.each([
    [text, null, 'must be a string, not null'],
    [integer, 1.5, 'must be an integer, not a fraction'],
    [{ enum: ['water', 'fire'] }, 'secret', 'must be "water" or "fire", not another string'],
    [{ enum: ['water', 'fire'] }, 'Water', 'must be "water" or "fire", not another string (did you mean "water"?)'],
    [{ exclusiveMinimum: 0 }, 0, 'must be greater than 0'],
    [{ multipleOf: 0.01 }, 0.015, 'must be a multiple of 0.01'],
    [{ maxLength: 1 }, '👍👍', 'must have at most 1 character, not 2'],
    [{ format: 'date' }, 'secret', 'must have the format date, as in "2030-01-31"'],
    [{ pattern: '^a' }, 'secret', 'must match the pattern ^a'],
    [{ uniqueItems: true }, [{ a: 1, b: 2 }, 3, { b: 2, a: 1 }], '/2 repeats item 0, and items must be unique'],
    [{ prefixItems: [text], items: false }, ['a', 'b'], '/1 is an item too many'],
    [{ contains: { const: 'lead' } }, [], 'must have at least 1 item matching "contains" ("lead")'],
    [{ required: ['a/b'] }, {}, '/a~1b is required'],
    [{ dependentRequired: { a: ['b'] } }, { a: 1 }, '/b is required when "a" is present'],
    [{ propertyNames: { maxLength: 1 } }, { ab: 1 }, '/ab has a name that must have at most 1 character, not 2'],
    [{ not: { const: 'root' } }, 'root', 'must not be "root"'],
    [{ type: 'number' }, Number.NaN, 'must be a JSON value'],
  ])('under %j, %j says: %s', (schema, value, message) => {
    expect(faults(schema, value)).toEqual([message]);
  });

  test('names a misspelt field once, beside the one that is missing', () => {
    const schema = object({ amountCents: integer }, { required: ['amountCents'], additionalProperties: false });
    expect(faults(schema, { amount_cents: 1 })).toEqual([
      '/amountCents is required',
      '/amount_cents is not a declared field (did you mean "amountCents"?)',
    ]);
  });
});

describe('a failed union', () => {
  const pay = object({ kind: { const: 'pay' }, amount: integer }, { required: ['kind', 'amount'] });
  const deny = object({ kind: { const: 'deny' }, reason: text }, { required: ['kind', 'reason'] });
  const outcome = { anyOf: [{ oneOf: [{ $ref: '#/$defs/pay' }, deny] }, { type: 'null' }], $defs: { pay } };

  test.each([
    [outcome, 7, 'must be an object or null, not a number'],
    [outcome, { kind: 'pay', amount: 'a' }, '/amount must be an integer, not a string'],
    [outcome, { kind: 'hold' }, '/kind must be "pay" or "deny", not another string'],
    [outcome, {}, '/kind is required, and must be "pay" or "deny"'],
    [{ anyOf: [{ ...text, minLength: 2 }, { type: 'null' }] }, 'a', 'must have at least 2 characters, not 1'],
    [
      { anyOf: [{ required: ['a'] }, { required: ['b'] }] },
      {},
      'matches no alternative: /a is required; or /b is required',
    ],
    [{ oneOf: [integer, { type: 'number' }] }, 1, 'must match exactly one alternative, but matches 1 and 2'],
  ])('is one readable issue (%#)', (schema, value, message) => {
    expect(faults(schema, value)).toEqual([message]);
  });
});

describe('closing', () => {
  const [hasA, hasB] = [object({ a: integer }), object({ b: integer })];

  test('is off unless asked for', () => {
    expect(compileSchema(hasA).validate({ z: 1 })).toEqual([]);
  });

  test.each([
    ['allOf and $ref', { allOf: [hasA, { $ref: '#/$defs/b' }], $defs: { b: hasB } }],
    ['union branches', { anyOf: [hasA, hasB, { type: 'null' }] }],
    ['required', { ...hasA, anyOf: [{ required: ['a'] }, { required: ['b'] }] }],
    ['conditionals', { ...hasA, if: { required: ['c'] }, else: hasB }],
    ['patternProperties', { ...hasA, patternProperties: { '^b': integer } }],
    ['many unions', { ...hasA, allOf: times(30, (at) => ({ anyOf: [hasB, object({ [`k${at}`]: text })] })) }],
  ])('counts the names declared through %s', (_, schema) => {
    expect(faults(schema, { a: 1, b: 1, z: 1 })).toEqual(['/z is not a declared field']);
  });

  test.each([
    ['a field', object({ in: hasA }), { in: { a: 1, z: 1 } }, '/in/z'],
    ['an item', { items: hasA }, [{ z: 1 }], '/0/z'],
    ['a tuple', { prefixItems: [hasA, hasB] }, [{ a: 1 }, { a: 1 }], '/1/a'],
    ['a map', { additionalProperties: hasA }, { any: { z: 1 } }, '/any/z'],
    ['recursion', object({ next: { $ref: '#' } }), { next: { next: { z: 1 } } }, '/next/next/z'],
    ['a merged field', { allOf: [object({ in: hasA }), object({ in: hasB })] }, { in: { a: 1, b: 1, z: 1 } }, '/in/z'],
    ['an empty list of properties', object({}), { z: 1 }, '/z'],
  ])('reaches %s', (_, schema, value, path) => {
    expect(faults(schema, value)).toEqual([`${path} is not a declared field`]);
  });

  test.each([
    {},
    { type: 'object' },
    { ...hasA, additionalProperties: true },
    { allOf: [hasA], unevaluatedProperties: { type: 'object' } },
    { anyOf: [object({ z: hasA }), { type: 'object' }] },
    { anyOf: [object({ z: hasA }), object({ z: {} })] },
    { anyOf: [object({ z: hasA }), object({}, { required: ['z'] })] },
  ])('leaves %j free', (schema) => {
    expect(faults(schema, { z: { y: 1 } })).toEqual([]);
  });
});

describe('hostile input', () => {
  const TOO_COSTLY = ['is nested too deeply, or is too costly to check'];

  test('only own properties count', () => {
    const schema = JSON.parse('{"properties":{"__proto__":{"type":"string"}},"required":["toString"]}');
    expect(faults(schema, JSON.parse('{"__proto__":1,"constructor":1}'))).toEqual([
      '/toString is required',
      '/__proto__ must be a string, not a number',
      '/constructor is not a declared field',
    ]);
  });

  test('a value too deep for the stack is refused', () => {
    const deep = times(100_000, () => 0).reduce<unknown>((inner) => [inner], []);
    expect(faults({ items: { $ref: '#' } }, deep)).toEqual(TOO_COSTLY);
    expect(faults({ uniqueItems: true }, [deep])).toEqual(TOO_COSTLY);
    const faultyAllTheWay = { anyOf: [{ minItems: 2, items: { $ref: '#' } }] };
    expect(faults(faultyAllTheWay, deep)).toEqual(['does not match the schema']);
  });

  test('unions that double at each level are judged in full', () => {
    const branch = (tag: number) => object({ next: { $ref: '#' }, tag: { const: tag } });
    const chain = (end: unknown) => times(60, () => 0).reduce<unknown>((next) => ({ next, tag: 2 }), end);
    expect(faults({ anyOf: [branch(1), branch(2)] }, chain({}))).toEqual([]);
    expect(faults({ anyOf: [branch(1), branch(2)] }, chain(1))).toEqual([expect.stringContaining('must be an object')]);
  });

  test('a long list of unique items is judged in full', () => {
    expect(
      faults(
        { uniqueItems: true },
        times(100_000, (id) => ({ id })),
      ),
    ).toEqual([]);
  });

  test('a pattern with exponentially many states runs out of steps', () => {
    const noise = times(100_000, (at) => (Math.sin(at * at) > 0 ? 'a' : 'b')).join('');
    expect(faults({ pattern: 'a[ab]{200}c' }, noise)).toEqual(TOO_COSTLY);
  });

  test('issues are bounded in number and length', () => {
    const value = Object.fromEntries(times(500, (at) => [`${at}${'k'.repeat(5000)}`, 1]));
    const found = faults(object({}), value);
    expect(found).toHaveLength(20);
    expect(Math.max(...found.map(({ length }) => length))).toBeLessThan(200);
  });
});
