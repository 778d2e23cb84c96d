import fc from 'fast-check';
import { expect, test } from 'vitest';
import { duration, visible } from './format.js';
import { memberOf, piecesOf } from './json-text.js';

const shown = (json: string) => [...piecesOf(json)].map(({ text }) => text).join('');

test('any JSON is indented as JSON.stringify does it, and still means the same', () => {
  fc.assert(
    fc.property(fc.json({ stringUnit: 'binary' }), (json) => {
      expect(shown(json)).toBe(visible(JSON.stringify(JSON.parse(json), null, 2)));
      expect(JSON.parse(shown(json))).toEqual(JSON.parse(json));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('numbers and the order of members are shown as they were signed', () => {
  const payload = memberOf('{"key":"payload", "payload": {"b":1.10,"2":1e3,"1":[]}}', 'payload');

  expect(shown(payload!)).toBe('{\n  "b": 1.10,\n  "2": 1e3,\n  "1": []\n}');
});

test('characters that hide or reorder text are spelt out', () => {
  expect(visible('a\u202eb\u2066\u200b\u001b\r\n\tü')).toBe('a\\u202eb\\u2066\\u200b\\u001b\\u000d\n\tü');
  expect(visible('\u{e0041}\u200d\u00ad\u2063\ufe0f\u3164😀')).toBe(
    '\\udb40\\udc41\\u200d\\u00ad\\u2063\\ufe0f\\u3164😀',
  );
});

test('a duration never rounds up into a unit that it has not reached', () => {
  expect([-5, 0.4, 999.9, 1000, 59_999, 90_000, 86_399_999].map(duration)).toEqual([
    '0 ms',
    '0 ms',
    '999 ms',
    '1 s',
    '59 s',
    '1.5 min',
    '23 h',
  ]);
});
