import { createHash, hash, randomFillSync } from 'node:crypto';

export const SALT_BYTES = 16;

/** base64url(SHA-256(text as UTF-8)). */
export function sha256(text: string): string {
  return hash('sha256', text, 'base64url');
}

/** Ties erasable text to the log. Once the salt is gone, the digest says nothing about the text. */
export function saltedDigest(salt: Uint8Array, content: string | Uint8Array): string {
  return createHash('sha256').update(salt).update(content).digest('base64url');
}

// One call to the system's generator costs as much as hashing a body, so salts are drawn a few hundred at a time.
const pool = Buffer.alloc(SALT_BYTES * 256);
let drawn = pool.length;

export function randomSalt(): Buffer {
  if (drawn === pool.length) {
    randomFillSync(pool);
    drawn = 0;
  }
  return Buffer.from(pool.subarray(drawn, (drawn += SALT_BYTES)));
}

/** Decodes unpadded base64url. Spare bits must be zero, so that the same bytes have only one spelling. */
export function decodeBase64url(text: string, byteLength: number): Buffer | undefined {
  const bytes = Buffer.from(text, 'base64url');
  return bytes.length === byteLength && bytes.toString('base64url') === text ? bytes : undefined;
}
