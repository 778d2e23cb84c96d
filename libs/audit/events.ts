import { z } from 'zod';
import { defineEvent, positionSchema } from '#log';

export const epochStarted = defineEvent({
  type: 'epoch.started',
  meaning:
    'An operator recovered from a restore, and delivery is paused. Positions from `lostFrom` meant other events before it, ' +
    "up to `lostUntil` as far as is known. `checkpoint` is the new epoch's first, and shows that the hub's key agreed. " +
    '`digest` commits to the reason, which is erasable.',
  schema: z.strictObject({
    epoch: z.int().min(2),
    lostFrom: positionSchema,
    lostUntil: positionSchema.nullable(),
    checkpoint: z.string(),
    digest: z.string(),
  }),
});

export const epochResumed = defineEvent({
  type: 'epoch.resumed',
  meaning: 'Delivery goes on after a recovery. `digest` commits to the reason, which is erasable.',
  schema: z.strictObject({ epoch: z.int().min(2), digest: z.string() }),
});

export const hubKeyRotated = defineEvent({
  type: 'hub-key.rotated',
  meaning:
    "The hub's key is `kid` from here on. `checkpoint` has a last line that names it as the successor. The new key has " +
    'signed that, and so has the old unless it was lost or revoked.',
  schema: z.strictObject({ kid: z.string(), checkpoint: z.string() }),
});
