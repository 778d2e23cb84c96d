import { expect, test } from 'vitest';
import { generateKeyFile, signingKey } from '#protocol';
import { parseCheckpoint, signCheckpoint } from './checkpoint.js';
import { formatVerifierKey, isSignedBy, parseNote, parseVerifierKey } from './note.js';

// The example in c2sp.org/signed-note.
const KEY = 'example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k';
const NOTE =
  'This is an example message.\n\n' +
  '— example.com/foo Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM=\n';

test("the specification's example verifies, also beside a stranger's signature, and not once it is changed", () => {
  const key = parseVerifierKey(KEY);

  expect(formatVerifierKey(key)).toBe(KEY);
  expect(isSignedBy(parseNote(NOTE), key)).toBe(true);
  expect(isSignedBy(parseNote(`${NOTE}— witness AAAAAAAA\n`), key)).toBe(true);
  expect(isSignedBy(parseNote(NOTE.replace('an ex', 'no ex')), key)).toBe(false);
  expect(() => parseNote(NOTE.replace('aQM=', 'aQN='))).toThrow('malformed signature');
  expect(() => parseVerifierKey(KEY.replace('foo', 'fox'))).toThrow('mistyped');
});

test('a later epoch has an origin line of its own, under the same key', () => {
  const key = signingKey(generateKeyFile('spine'), 'key');
  const checkpoint = { origin: 'spine/a/b', size: 2 ** 32 + 1, root: Buffer.alloc(32, 7) };

  const notes = [1, 2].map((epoch) => signCheckpoint({ ...checkpoint, epoch }, key));

  expect(notes.map((note) => note.split('\n').slice(0, 2))).toEqual([
    ['spine/a/b', '4294967297'],
    ['spine/a/b/epoch/2', '4294967297'],
  ]);
  expect(notes.map(parseCheckpoint)).toMatchObject([1, 2].map((epoch) => ({ ...checkpoint, epoch })));
  for (const note of notes) expect(isSignedBy(parseNote(note), { name: 'spine/a/b', jwk: key.publicJwk })).toBe(true);
});
