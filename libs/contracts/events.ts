import { z } from 'zod';
import { defineEvent, timeSchema } from '#log';
import { CLASSES, contractRef, contractRefSchema, nameSchema } from '#protocol';
import { circleSchema } from './circle.js';

const versionSchema = z.strictObject({ name: nameSchema, version: z.int().positive() });
const termsSchema = z.strictObject({
  owner: nameSchema,
  leaseMs: z.int(),
  timeoutMs: z.int(),
  attempts: z.int(),
  backoffMs: z.int(),
  requireReader: z.boolean(),
  readers: circleSchema.optional(),
  citations: z.array(z.string()).optional(),
  evaluators: circleSchema.optional(),
  requireVerdict: z.literal(true).optional(),
  confirmations: z.int().positive().optional(),
  deadlineMs: z.int().optional(),
  escalate: z.strictObject({ agent: nameSchema.optional(), team: nameSchema.optional() }).optional(),
  class: z.enum(CLASSES).optional(),
  ordered: z.literal(true).optional(),
  retentionMs: z.int().optional(),
  budget: z
    .strictObject({
      hops: z.int().optional(),
      messages: z.int().optional(),
      timeMs: z.int().optional(),
      tokens: z.int().optional(),
      cost: z.number().optional(),
      staleRounds: z.int().optional(),
    })
    .optional(),
  deprecation: z.strictObject({ sunset: timeSchema, replacement: contractRefSchema.optional() }).optional(),
});

const aboutVersion = (version: z.infer<typeof versionSchema>): { contract: string } => ({
  contract: contractRef(version),
});

export const contractRegistered = defineEvent({
  type: 'contract.registered',
  meaning: 'A new version of a contract. Its schema, reply and conditions never change.',
  schema: versionSchema.extend({
    schema: z.union([z.boolean(), z.record(z.string(), z.unknown())]),
    reply: contractRefSchema.optional(),
    conditions: z.record(nameSchema, z.string()).optional(),
    terms: termsSchema,
  }),
  subject: aboutVersion,
});

export const contractAmended = defineEvent({
  type: 'contract.amended',
  meaning: "A version's terms for the messages admitted from here on. A retired version is in use again.",
  schema: versionSchema.extend({ terms: termsSchema }),
  subject: aboutVersion,
});

export const contractRetired = defineEvent({
  type: 'contract.retired',
  meaning: 'This version is no longer sent or delivered.',
  schema: versionSchema,
  subject: aboutVersion,
});

export const versionsAccepted = defineEvent({
  type: 'versions.accepted',
  meaning:
    'All the versions that an agent receives beyond those it names, each read `as` one that it does name. ' +
    'Each was proved compatible, unless it has `waivedUntil`.',
  schema: z.strictObject({
    agent: nameSchema,
    versions: z.array(
      z.strictObject({ contract: contractRefSchema, as: contractRefSchema, waivedUntil: timeSchema.optional() }),
    ),
  }),
  subject: ({ agent }) => ({ agent }),
});
