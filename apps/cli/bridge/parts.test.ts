import { Part } from '@a2a-js/sdk';
import { expect, test } from 'vitest';
import { compileSchema } from '#compat';
import { replyIn } from './parts.js';
import type { Version } from './versions.js';

const TEXT = { type: 'string' };
const NOTE = { type: 'object', properties: { note: TEXT }, required: ['note'] };
const SCORE = { type: 'object', properties: { score: { type: 'number' } }, required: ['score'] };

function reply(schema: object, ...outputs: object[][]): unknown {
  const validator = compileSchema(schema, { closed: true });
  const version = { ref: 'reply@1', schema, validate: (value: unknown) => validator.validate(value) } as Version;
  return replyIn(
    outputs.map((parts) => parts.map((part) => Part.fromJSON(part))),
    version,
  );
}

test.each([
  [
    'data among other outputs',
    SCORE,
    [[{ data: { steps: 3 } }], [{ text: 'Done' }, { data: { score: 0 } }]],
    { score: 0 },
  ],
  ['JSON that was streamed as text', SCORE, [[{ text: '{"sco' }, { text: 're":1}' }]], { score: 1 }],
  ['text that looks like JSON, for a string', TEXT, [[{ text: '"007"' }]], '"007"'],
  ['text that looks like a number, for one field', NOTE, [[{ text: '007' }], []], { note: '007' }],
  ['text that is a number, for one field', NOTE, [[{ text: '1.0' }]], { note: '1.0' }],
])('the reply is found in %s', (_, schema, outputs, expected) => {
  expect(reply(schema, ...outputs)).toEqual(expected);
});

test.each([
  [SCORE, [[{ data: { score: 1 } }, { data: { score: 2 } }]], 'holds 2 values that satisfy reply@1'],
  [SCORE, [[{ data: { score: 1, why: 'luck' } }]], 'does not satisfy reply@1: /why'],
  [SCORE, [[{ text: 'Quite high' }]], 'is text, and reply@1 takes JSON: "Quite high"'],
  [NOTE, [[{ text: 'See the data' }, { data: { note: 5 } }]], 'does not satisfy reply@1: /note'],
  [NOTE, [[{ text: '{"nota":"typo"}' }]], 'does not satisfy reply@1'],
  [SCORE, [[{ raw: 'AAAA' }]], 'holds neither data nor text'],
])('a result outside the contract is refused: %#', (schema, outputs, fault) => {
  expect(() => reply(schema, ...outputs)).toThrow(fault);
});
