import { z } from 'zod';
import { defineEvent } from '#log';
import { nameSchema } from '#protocol';

const versionSchema = z.strictObject({ name: nameSchema, version: z.int().positive() });
const termsSchema = z.strictObject({
  owner: nameSchema,
  leaseMs: z.int(),
  timeoutMs: z.int(),
  attempts: z.int(),
  backoffMs: z.int(),
  requireReader: z.boolean(),
});

export const contractRegistered = defineEvent({
  type: 'contract.registered',
  meaning: 'A new version of a contract. Its schema never changes.',
  schema: versionSchema.extend({
    schema: z.union([z.boolean(), z.record(z.string(), z.unknown())]),
    terms: termsSchema,
  }),
});

export const contractAmended = defineEvent({
  type: 'contract.amended',
  meaning: "A version's terms for the messages admitted from here on. A retired version is in use again.",
  schema: versionSchema.extend({ terms: termsSchema }),
});

export const contractRetired = defineEvent({
  type: 'contract.retired',
  meaning: 'No agent may declare this version any more.',
  schema: versionSchema,
});
