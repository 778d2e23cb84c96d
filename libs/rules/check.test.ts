import { expect, test } from 'vitest';
import type { JsonSchema } from '#compat';
import { compileRule, RuleError } from './index.js';

const text = { type: 'string' };
const strict = (properties: object) => ({ type: 'object', properties, additionalProperties: false });
const p: JsonSchema = {
  $defs: { step: { $anchor: 'step', type: 'object', properties: { id: text, next: { $ref: '#/$defs/step' } } } },
  type: 'object',
  allOf: [{ properties: { amountCents: { type: 'integer' } } }],
  properties: {
    status: { anyOf: [{ enum: ['open', 'closed'] }, { type: 'null' }] },
    tags: { type: 'array', items: { enum: ['red', 'blue'] } },
    steps: { type: 'array', items: { $ref: '#step' } },
    scores: { type: 'object', additionalProperties: { type: 'number' } },
    pair: { type: 'array', prefixItems: [text, { type: 'number' }] },
    method: {
      oneOf: [strict({ kind: { const: 'card' }, last4: text }), strict({ kind: { const: 'bank' }, iban: text })],
    },
    either: { type: ['string', 'number'] },
    free: { type: 'object' },
  },
};

test.each([
  ['pp.status == "open"', 'Unknown variable "pp" at column 1 (did you mean "p"?).'],
  ['p.amount_cents > 1', 'Unknown field "amount_cents" at column 3 (did you mean "amountCents"?).'],
  ['true &&\n   has(p.stauts)', 'Unknown field "stauts" at line 2, column 4 (did you mean "status"?).'],
  ['p["tag"] == []', 'Unknown field "tag" at column 3 (did you mean "tags"?).'],
  ['p.steps.all(s, s.next.next.name == "")', 'Unknown field "name" at column 28 (expected "id" or "next").'],
  ['p.method.ibn == ""', 'Unknown field "ibn" at column 10 (did you mean "iban"?).'],
  ['p.steps.all(s, true) && s.id == ""', 'Unknown variable "s" at column 25 (did you mean "p"?).'],
  ['p.status.startWith("o")', 'Unknown function "startWith" at column 10 (did you mean "startsWith"?).'],
  ['now() > 1', 'Unknown function "now" at column 1.'],
  ['sum([1]) > 1', 'Wrong use of "sum" at column 1 (write it like value.sum(…)).'],
  ['p.tags.all(true)', 'Wrong use of "all" at column 8 (write it like list.all(x, …)).'],
  ['p.amountCents > "5"', 'Cannot apply ">" to a number and a string at column 15.'],
  ['p.scores.any == "5"', 'Cannot compare a number with a string at column 14.'],
  ['p.pair[0] == 1', 'Cannot compare a string with a number at column 11.'],
  ['1 in p.steps.map(s, s.id)', 'Cannot compare a number with a string at column 3.'],
  ['p.tags.sum() > 1', 'Each item for "sum" must be a number but is a string at column 8.'],
  ['p.status != "opne"', 'The schema does not allow the value "opne" at column 13 (did you mean "open"?).'],
  [
    'p.method.kind in ["card", "wire"]',
    'The schema does not allow the value "wire" at column 27 (expected "card" or "bank").',
  ],
  ['"Red" in p.tags', 'The schema does not allow the value "Red" at column 1 (did you mean "red"?).'],
  ['p.amountCents', 'The result must be a bool but is a number at column 3.'],
  ['p.steps.exists(s, s.id)', 'The condition of "exists" must be a bool but is a string at column 21.'],
  ['p.steps.id == ""', 'The value before "id" must be a map but is a list at column 3.'],
  ['p.status.matches("(")', 'Invalid pattern at column 18 (missing closing ): `(`).'],
  ['p.status.matches(p.status)', 'The pattern must be a string literal at column 20.'],
  ['type(p.either) == int', 'Unknown variable "int" at column 19 (the type of every number is "double").'],
  [
    'timestamp("2030-02-30T00:00:00Z") > timestamp(0)',
    'The text is not a timestamp at column 11 (write it like "2030-01-31T09:00:00Z").',
  ],
  ['p.amountCents > 9007199254740993', 'The number is too large to be exact at column 17.'],
  ['p.status = "open"', 'Unknown operator "=" at column 10 (did you mean "=="?).'],
  ['p.tags.all(t, size(t) > 1', 'Unclosed "(" at column 11.'],
  ['p.status == "open', 'Unclosed string at column 13.'],
  ['true    and false', 'Cannot read "and false" at column 9.'],
  [' // nothing', 'Expected a condition at column 1.'],
])('%j is refused', (expression, message) => {
  expect(() => compileRule(expression, { p })).toThrow(new RuleError(message));
});

test.each([
  'p.status == null || p.status == "open" || p.status.startsWith("x")',
  'p.amountCents != null && p.amountCents == 0.5 + 0.5',
  'p.either == 1 || p.either == "one" || p.either > 2 || size(p.either) > 2',
  'p.free.any.thing[0].all(x, x.y) && p.scores.all(k, p.scores[k] > 0)',
  'p.method.kind == "card" ? p.method.last4 == "" : p.method.iban == ""',
  'p.pair[1] > 0 && p.pair[2].any',
  '(p.tags + ["green"]).exists(t, t == "green") && !("a" in []) && [].all(x, x.y)',
  'dyn(p.status) != "archived"',
])('%j is accepted', (expression) => {
  expect(() => compileRule(expression, { p })).not.toThrow();
});

test('a reference is resolved against the nearest $id', () => {
  const inner = {
    $id: 'https://example.com/inner',
    $defs: { v: { type: 'number' } },
    properties: { n: { $ref: '#/$defs/v' } },
  };
  const schema = { $defs: { v: text, inner }, $ref: 'https://example.com/inner' };
  expect(compileRule('p.n > 1', { p: schema }).evaluate({ p: { n: 2 } })).toBe(true);
  expect(() => compileRule('p.n > ""', { p: schema })).toThrow('Cannot apply');
});

test('unions that share their branches are checked once each', () => {
  const level = (n: number) =>
    n === 30 ? strict({ a: text }) : { anyOf: [1, 2, 3].map(() => ({ $ref: `#/$defs/${n + 1}` })) };
  const $defs = Object.fromEntries(Array.from({ length: 31 }, (_, n) => [n, level(n)]));
  expect(() => compileRule('p.a == 1', { p: { $defs, $ref: '#/$defs/0' } })).toThrow('Cannot compare');
});

test.each([
  ['passes 4096 characters', 'true || '.repeat(600) + 'true'],
  ['Brackets are nested more than 32 deep', '('.repeat(2000)],
  ['Operations are nested more than 100 deep', '1+'.repeat(2000) + '1>0'],
  ['too costly to compile', `"".matches(r"(?i)${'[B-\\x{1e942}]'.repeat(25)}")`],
  ['repeats too much', `"".matches("${'a{999}'.repeat(6)}")`],
])('a rule is bounded: %s', (message, expression) => {
  expect(() => compileRule(expression, {})).toThrow(message);
});
