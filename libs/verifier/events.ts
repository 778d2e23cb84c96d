// The little that verification knows of events. It reads past every other type and member, so that it can check the
// log of a later hub.
import { z } from 'zod';
import { publicJwkSchema } from '#protocol';

const position = z.int().positive();

export const entrySchema = z.object({
  v: z.literal(1),
  position,
  type: z.string(),
  at: z.iso.datetime(),
  data: z.looseObject({ digest: z.string().optional() }),
});
export type Entry = z.infer<typeof entrySchema>;

export const namespaceSchema = z.object({ name: z.string(), origin: z.string() });
export const keyAddedSchema = z.object({ principal: z.string(), kid: z.string(), jwk: publicJwkSchema });
export const keyEndedSchema = z.object({ kid: z.string() });
export const rotationSchema = z.object({ checkpoint: z.string() });
export const sealSchema = z.object({ token: z.string() });
export const messageSchema = z.object({
  id: z.string(),
  contract: z.string(),
  header: z.string(),
  seal: position,
  callerKid: z.string().optional(),
});
export const headerSchema = z.object({ id: z.string(), contract: z.string(), digest: z.string() });
export const epochSchema = z.object({ epoch: position });
/** `positions` are those of the earlier events whose bodies are gone. */
export const erasureSchema = z.object({ positions: z.array(position) });
