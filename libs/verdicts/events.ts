import { z } from 'zod';
import { defineEvent, positionSchema } from '#log';
import { contractRefSchema, messageIdSchema } from '#protocol';

const findingSchema = z.enum(['PASS', 'FAIL']);
export type Finding = z.infer<typeof findingSchema>;

export const verdictRecorded = defineEvent({
  type: 'verdict.recorded',
  meaning:
    "The actor judged a message, in place of any verdict of its own before. It counts toward its sender's track record " +
    "under `contract`, which for a reply is its task's. `digest` commits to the reason, which is erasable.",
  schema: z.strictObject({
    id: messageIdSchema,
    message: positionSchema,
    contract: contractRefSchema,
    outcome: findingSchema.optional(),
    process: findingSchema.optional(),
    safety: findingSchema.optional(),
    digest: z.string(),
  }),
  subject: ({ message }) => ({ message }),
});
