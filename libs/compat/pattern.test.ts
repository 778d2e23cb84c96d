import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Budget } from './budget.js';
import { Pattern } from './pattern.js';

const matches = (source: string, text: string) => new Pattern(source).test(text, new Budget(1_000_000));

function sources(depth: number): fc.Arbitrary<string> {
  const atom = fc.constantFrom('a', 'b', '.', '[^a]', '\\b', '\\B', '^', '$', '\\d', '\\s', '\\W', '😀', '');
  if (depth === 0) return atom;
  const part = sources(depth - 1);
  const quantifier = fc.constantFrom('*', '+', '?', '{2}', '{2,3}', '{0,2}', '{3,}', '*?');
  return fc.oneof(
    atom,
    fc.tuple(part, part).map(([a, b]) => a + b),
    fc.tuple(part, part).map(([a, b]) => `(${a}|${b})`),
    fc.tuple(part, quantifier).map(([a, times]) => `(?:${a})${times}`),
    fc.tuple(fc.constantFrom('=', '!'), part, part).map(([sign, a, b]) => `(?${sign}${a})${b}`),
  );
}

test('a pattern matches what the runtime matches', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '1', ' ', '\n', '😀'), maxLength: 5 });
  fc.assert(
    fc.property(sources(4), fc.array(text, { minLength: 10 }), (source, texts) => {
      // Left to find a start by itself, V8 also tries the middle of a surrogate pair.
      const native = new RegExp(`^[^]*?(?:${source})`, 'u');
      expect(texts.map((each) => matches(source, each))).toEqual(texts.map((each) => native.test(each)));
    }),
    { seed: 7, numRuns: 1000 },
  );
});

test.each(['^(a+)+$', '^(a|aa)*$', '^(?:(?=a*$)a)*$', '^(\\w+\\s?)*$'])('%s takes linear work', (source) => {
  expect(matches(source, `${'a'.repeat(1_000_000)}!`)).toBe(false);
});

test.each([
  ['^\\p{Lu}\\P{L}$', 'É1', 'é1'],
  ['^[\\w-.]+\\_$', 'a-._', 'a+_'],
  ['^(?P<year>\\d{4})$', '2030', '30'],
  ['^[(?P<]$', 'P', 'Q'],
])('%s accepts %s and refuses %s', (source, good, bad) => {
  expect([matches(source, good), matches(source, bad)]).toEqual([true, false]);
});

test.each([
  ['(a)\\1', 'backreference'],
  ['(?<=a)b', 'lookbehind'],
  ['\\Aa\\Z', '\\A has no meaning'],
  ['(a', 'unterminated group'],
  ['('.repeat(2000) + ')'.repeat(2000), 'nests groups'],
])('a pattern that cannot be used says why (%#)', (source, reason) => {
  expect(() => new Pattern(source)).toThrow(reason);
});
