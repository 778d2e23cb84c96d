import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseStrictJson } from './strict-json.js';

const parse = (text: string) => parseStrictJson(text, 'body', 'MESSAGE_MALFORMED');

const tricky = fc.string({ unit: fc.constantFrom('"', '\\', '{', '}', '[', ',', ':', '\0', '\ud800', '😀', '9') });
const { value: jsonValue } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    tricky,
    fc.maxSafeInteger(),
    fc.double({ min: -1e15, max: 1e15, noNaN: true }),
    fc.constantFrom(null, true, false),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.dictionary(tricky, tie('value'), { maxKeys: 4 }),
  ),
}));

test('whatever JSON.stringify writes is read as JSON.parse reads it, however it is spaced', () => {
  fc.assert(
    fc.property(jsonValue, fc.nat(2), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      expect(parse(text)).toEqual(JSON.parse(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a repeated key is found, whatever stands between the two', () => {
  fc.assert(
    fc.property(tricky, jsonValue, (key, value) => {
      const [k, v] = [JSON.stringify(key), JSON.stringify(value)];
      expect(() => parse(`[{${k}:${v},"other":${v},${k}:1}]`)).toThrow(/twice/);
    }),
    { seed: 2, numRuns: 300 },
  );
});

test.each([
  ['{"a":1,"\\u0061":2}', /the key "a" twice/],
  ['[9007199254740992]', /integer past/],
  ['{"n":-9007199254740992}', /integer past/],
  ['1e999', /too large/],
  ['"\ud800"', /lone surrogate/],
  ['{"a":', /not valid JSON/],
  ['\ufeff{}', /not valid JSON/],
])('%j is refused', (text, cause) => {
  expect(() => parse(text)).toThrow(cause);
});

test.each(['9007199254740991', '9007199254740992.0', '1e300', '"9007199254740992"', '{"a":{"a":1},"b":["a","a"]}'])(
  '%s is accepted',
  (text) => {
    expect(parse(text)).toEqual(JSON.parse(text));
  },
);

test('64 levels are accepted, and 65 are past the limit', () => {
  const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
  expect(JSON.stringify(parse(nested(64)))).toBe(nested(64));
  expect(() => parse(nested(65))).toThrow(
    expect.objectContaining({ code: 'LIMIT_EXCEEDED', details: { limit: 'depth', max: 64 } }),
  );
});

test('a syntax error does not quote the text', () => {
  expect(() => parse('{"name": secret}')).toThrow(/^The body is not valid JSON( at character \d+)?\.$/);
});
