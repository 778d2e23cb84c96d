import { z } from 'zod';
import { defineEvent, timeSchema } from '#log';
import { contractRefSchema, nameSchema } from '#protocol';

export const waiverRecorded = defineEvent({
  type: 'waiver.recorded',
  meaning:
    "A reader's team agrees, until a time, to receive a version that may break it. `digest` commits to the reason, which is erasable.",
  schema: z.strictObject({ reader: nameSchema, contract: contractRefSchema, until: timeSchema, digest: z.string() }),
  subject: ({ reader }) => ({ agent: reader }),
});

export const breaksOverridden = defineEvent({
  type: 'breaks.overridden',
  meaning: 'The changes just before were applied in spite of these. `digest` commits to the reason, which is erasable.',
  schema: z.strictObject({
    breaks: z.array(
      z.strictObject({ kind: z.string(), agent: nameSchema, contract: contractRefSchema, queued: z.int() }),
    ),
    digest: z.string(),
  }),
});

export const deploymentReported = defineEvent({
  type: 'deployment.reported',
  meaning:
    "What the actor's running code sends and reads has changed. `schema` is there only where it is not the registered one.",
  schema: z.strictObject({
    uses: z.array(
      z.strictObject({
        side: z.enum(['SENDS', 'READS']),
        contract: contractRefSchema,
        schema: z.union([z.boolean(), z.record(z.string(), z.unknown())]).optional(),
        fields: z.array(z.string()).optional(),
      }),
    ),
  }),
});
