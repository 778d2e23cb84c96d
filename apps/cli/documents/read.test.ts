import { expect, test } from 'vitest';
import { parseDocument } from './read.js';

const json = (text: string) => parseDocument(text, 'f', 'json').value;
const yaml = (text: string) => parseDocument(text, 'f', 'yaml').value;

test.each(['9007199254740991', '-0.5', '1.10', '0.10000000000000001', '5e-324', '1E3', '0.0', '100.0', '1e300'])(
  'the number %s is read as it is',
  (literal) => {
    expect([json(literal), yaml(literal)]).toEqual([Number(literal), Number(literal)]);
  },
);

test.each([
  ['9007199254740993', 'is an integer past ±(2^53 − 1)'],
  ['-9223372036854775808', 'is an integer past ±(2^53 − 1)'],
  ['9007199254740993.0', 'does not fit a double, and would become 9007199254740992'],
  ['0.12345678901234567890123', 'does not fit a double'],
  ['1e-400', 'does not fit a double, and would become 0'],
  ['1e400', 'is not a number that JSON can carry'],
])('the number %s is refused, since it would change', (literal, cause) => {
  expect(() => json(`[\n  ${literal}]`)).toThrow(`f:2:3: ${literal} ${cause}`);
  expect(() => yaml(`#\n- ${literal}`)).toThrow(`f:2:3: ${literal} ${cause}`);
});

test('JSON may have comments, trailing commas and tabs', () => {
  expect(json('// why\r\n{\r\n\t"a": [1, 2,], /* and */ "b": "http://x",\r\n}')).toEqual({ a: [1, 2], b: 'http://x' });
});

test('a member named __proto__ is ordinary data', () => {
  expect(JSON.stringify([json('{"__proto__":{"a":1}}'), yaml('__proto__: {a: 1}')])).toBe(
    '[{"__proto__":{"a":1}},{"__proto__":{"a":1}}]',
  );
});

test.each(['', '%YAML 1.1\n---\n'])('words, dates and keys in YAML stay text, after the prelude %j', (prelude) => {
  expect(yaml(`${prelude}1.10: [NO, on, 2026-01-31, 12:30]`)).toEqual({ '1.10': ['NO', 'on', '2026-01-31', '12:30'] });
});

test.each([
  ['{"a": 1,\n "\\u0061": 2}', 'f:2:2: the key "a" is here twice'],
  ['{"a": 1\n "b": 2}', 'f:2:2: not valid JSON: a comma is missing'],
  ['{“a”: 1}', 'f:1:2: not valid JSON: expected a finite number, true, false, null, or text in straight double quotes'],
  ['{"a": NaN}', 'f:1:7: not valid JSON: expected a finite number'],
  ['{}\n{}', 'f:2:1: not valid JSON: more follows the end of the value'],
  ['```json\n{}\n```', 'f:1:1: this is a Markdown fence'],
  [' \n', 'f: it is empty'],
])('the JSON %j is refused with its place and cause', (text, message) => {
  expect(() => json(text)).toThrow(message);
});

test('JSON too deep to walk is refused in words', () => {
  expect(() => json('['.repeat(100_000))).toThrow('f: it is nested too deeply');
});

test.each([
  ['a: 1\nb: 2\na: 3', 'f:3:1: this key is here twice'],
  ['a:\n\tb: 1', 'f:2:1: this line is indented with a tab'],
  ['a:\n\u00a0\u00a0b: 1', 'f:2:1: this line has a no-break space'],
  ['a:\u00a01\nb: 2', 'f:1:1: this line has a no-break space'],
  ['zip: 01234', 'f:1:6: 01234 has a leading zero'],
  ['a: .inf', 'f:1:4: .inf is not a number that JSON can carry'],
  ['a: *later', 'f:1:4: no anchor &later comes before this'],
  ['a: &a { b: *a }', 'f:1:12: *a is inside its own anchor'],
  ['a: { <<: 1 }', 'f:1:6: << takes a mapping'],
  ['a: !include b.yaml', 'f:1:4: not valid YAML: Unresolved tag: !include'],
  ['a: !!binary aGk=', 'f:1:4: not valid YAML: Unresolved tag'],
  ['a: 1\n---\nb: 2', 'f:3:1: a second document starts here'],
  ['# nothing\n', 'f: it is empty'],
])('the YAML %j is refused with its place and cause', (text, message) => {
  expect(() => yaml(text)).toThrow(message);
});
