// Signed notes with Ed25519, as c2sp.org/signed-note specifies them.
import { hash, sign, verify } from 'node:crypto';
import { type PublicJwk, type SigningKey, verifyingKey } from '#protocol';
import { decodeBase64 } from './base64.js';

const ED25519 = 0x01;
const ID_BYTES = 4;
const KEY_BYTES = 32;
const MAX_SIGNATURES = 100;

/** A public key under a name. A log's keys are named after its namespace's origin. */
export interface VerifierKey {
  readonly name: string;
  readonly jwk: PublicJwk;
}

export interface Note {
  /** With its last newline. Nothing in it can be trusted until `isSignedBy` has passed. */
  readonly text: string;
  readonly signatures: readonly { name: string; id: Buffer; signature: Buffer }[];
}

function encodedKey({ jwk }: VerifierKey): Buffer {
  return Buffer.concat([Buffer.of(ED25519), Buffer.from(jwk.x, 'base64url')]);
}

function idOf(key: VerifierKey): Buffer {
  return hash('sha256', Buffer.concat([Buffer.from(`${key.name}\n`), encodedKey(key)]), 'buffer').subarray(0, ID_BYTES);
}

export function formatVerifierKey(key: VerifierKey): string {
  return `${key.name}+${idOf(key).toString('hex')}+${encodedKey(key).toString('base64')}`;
}

export function parseVerifierKey(text: string): VerifierKey {
  const [, name = '', id, encoded = ''] = /^([^\s+]+)\+([0-9a-f]{8})\+(\S+)$/.exec(text) ?? [];
  const bytes = decodeBase64(encoded);
  if (bytes?.length !== 1 + KEY_BYTES || bytes[0] !== ED25519) {
    throw new Error('it is not a name, an id and an Ed25519 key with + between them');
  }
  const key: VerifierKey = { name, jwk: { kty: 'OKP', crv: 'Ed25519', x: bytes.toString('base64url', 1) } };
  if (idOf(key).toString('hex') !== id) throw new Error('its id does not fit its name and key, so it is mistyped');
  return key;
}

export function signNote(text: string, name: string, ...keys: SigningKey[]): string {
  const lines = keys.map(({ publicJwk: jwk, privateKey }) => {
    const signature = Buffer.concat([idOf({ name, jwk }), sign(null, Buffer.from(text), privateKey)]);
    return `— ${name} ${signature.toString('base64')}\n`;
  });
  return `${text}\n${lines.join('')}`;
}

export function parseNote(note: string): Note {
  // oxlint-disable-next-line no-control-regex -- these are what the format forbids
  if (/[\0-\x09\x0b-\x1f]/.test(note) || !note.isWellFormed()) throw new Error('it has a control character');
  const split = note.lastIndexOf('\n\n');
  if (split === -1 || !note.endsWith('\n')) throw new Error('it is not text, an empty line, and lines of signatures');
  const lines = note.slice(split + 2, -1).split('\n');
  if (lines.length > MAX_SIGNATURES) throw new Error(`it has more than ${MAX_SIGNATURES} signatures`);
  const signatures = lines.map((line) => {
    const [, name = '', encoded = ''] = /^— ([^\s+]+) (\S+)$/.exec(line) ?? [];
    const bytes = decodeBase64(encoded);
    if (!bytes || bytes.length <= ID_BYTES) throw new Error('it has a malformed signature');
    return { name, id: bytes.subarray(0, ID_BYTES), signature: bytes.subarray(ID_BYTES) };
  });
  return { text: note.slice(0, split + 1), signatures };
}

/** Signatures by other keys, such as a witness's, are passed over. */
export function isSignedBy({ text, signatures }: Note, key: VerifierKey): boolean {
  const own = signatures.filter(({ name, id }) => name === key.name && id.equals(idOf(key)));
  return (
    own.length > 0 && own.every(({ signature }) => verify(null, Buffer.from(text), verifyingKey(key.jwk), signature))
  );
}
