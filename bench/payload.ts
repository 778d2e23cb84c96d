import { randomBytes } from 'node:crypto';
import { z } from 'zod';

export const PAYLOAD_BYTES = 1024;

export const payloadSchema = z.object({
  serial: z.int().nonnegative(),
  kind: z.enum(['water', 'fire']),
  amountCents: z.int().positive(),
  text: z.string(),
});
export type Payload = z.infer<typeof payloadSchema>;

// Random, so that PostgreSQL cannot compress it away. It is made once, so that making it is not measured.
const NOISE = randomBytes(3 * 2 ** 20).toString('base64url');

/** Exactly PAYLOAD_BYTES of JSON. The same serial always gives the same payload. */
export function payloadFor(serial: number): Payload {
  const payload: Payload = { serial, kind: serial % 2 === 0 ? 'water' : 'fire', amountCents: 100 + serial, text: '' };
  const start = (serial * PAYLOAD_BYTES) % NOISE.length;
  return { ...payload, text: NOISE.slice(start, start + PAYLOAD_BYTES - JSON.stringify(payload).length) };
}
