import { z } from 'zod';
import { defineEvent } from '#log';
import { nameSchema } from '#protocol';

export const quotaSet = defineEvent({
  type: 'quota.set',
  meaning:
    'What an `agent`, or all agents of a `team` together, may send and spend in each window of `perMs`. It replaces ' +
    'any quota of its name. With no `owner`, only an admin of all teams may change it.',
  schema: z.strictObject({
    name: nameSchema,
    agent: nameSchema.nullable(),
    team: nameSchema.nullable(),
    owner: nameSchema.nullable(),
    perMs: z.int().positive(),
    messages: z.int().positive().nullable(),
    tokens: z.int().positive().nullable(),
    costMicros: z.int().positive().nullable(),
  }),
  subject: ({ agent }) => ({ agent }),
});

export const quotaRetired = defineEvent({
  type: 'quota.retired',
  meaning: 'A quota no longer applies, and its count is dropped.',
  schema: z.strictObject({ name: nameSchema, agent: nameSchema.nullable() }),
  subject: ({ agent }) => ({ agent }),
});
