import { z } from 'zod';
import { defineEvent, positionSchema } from '#log';

const scopeSchema = z.enum(['MESSAGE', 'RUN', 'BUSINESS_KEY', 'EVENT', 'PERSON', 'WEBHOOK', 'RECORD']);
export type Scope = z.infer<typeof scopeSchema>;

export const erasureRequested = defineEvent({
  type: 'erasure.requested',
  meaning:
    'An admin asked for an erasure, or a hub key was revoked. A business key is not recorded in any form. `digest` commits to the reason, which is erasable.',
  schema: z.strictObject({ scope: scopeSchema, digest: z.string() }),
});

export const erasureScheduled = defineEvent({
  type: 'erasure.scheduled',
  meaning:
    'For the request at the position `request`, these `messages` of one run are being erased, or without them all of it.',
  schema: z.strictObject({
    request: positionSchema,
    run: positionSchema,
    messages: z.array(positionSchema).min(1).optional(),
  }),
});

export const erasureCompleted = defineEvent({
  type: 'erasure.completed',
  meaning: 'All that the event at the position `scheduled` names has been erased.',
  schema: z.strictObject({ scheduled: positionSchema }),
});
