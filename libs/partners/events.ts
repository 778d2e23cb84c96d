import { z } from 'zod';
import { defineEvent, timeSchema } from '#log';
import { contractRefSchema, nameSchema } from '#protocol';

const aboutName = ({ name }: { name: string }): { agent: string } => ({ agent: name });

export const partnerInvited = defineEvent({
  type: 'partner.invited',
  meaning:
    'Whoever has the code with this SHA-256 `codeHash` may enrol one key under these terms, until `expiresAt`. It ' +
    'replaces any earlier invitation of that name.',
  schema: z.strictObject({
    name: nameSchema,
    team: nameSchema,
    codeHash: z.string(),
    expiresAt: timeSchema,
    accessUntil: timeSchema,
    sends: z.array(contractRefSchema),
    reads: z.array(contractRefSchema),
    quota: z.strictObject({
      owner: nameSchema.optional(),
      perMs: z.number(),
      messages: z.number(),
      tokens: z.number().optional(),
      cost: z.number().optional(),
    }),
  }),
  subject: aboutName,
});

export const invitationRevoked = defineEvent({
  type: 'invitation.revoked',
  meaning: 'An unused invitation can no longer be used.',
  schema: z.strictObject({ name: nameSchema }),
  subject: aboutName,
});

export const partnerJoined = defineEvent({
  type: 'partner.joined',
  meaning: 'An invitation was used, by the holder of this key. The events before it register the agent, key and quota.',
  schema: z.strictObject({ name: nameSchema, kid: z.string() }),
  subject: aboutName,
});
