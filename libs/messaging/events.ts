import { z } from 'zod';
import { defineEvent, positionSchema, timeSchema } from '#log';
import { contractRefSchema, messageIdSchema, nameSchema } from '#protocol';

export const sealRecorded = defineEvent({
  type: 'seal.recorded',
  meaning: 'A seal, logged once before the first message that it signs.',
  schema: z.strictObject({ token: z.string() }),
});

export const messagePublished = defineEvent({
  type: 'message.published',
  meaning:
    'A message was admitted. `header` is the signed text, and `bytes` its size with the body. `seal`, `parents` and `run` are positions. ' +
    'A delivery with a null reader is about to become a dead letter.',
  schema: z.strictObject({
    id: messageIdSchema,
    contract: contractRefSchema,
    header: z.string(),
    seal: positionSchema,
    kid: z.string(),
    bytes: z.int().positive(),
    parents: z.array(positionSchema),
    run: positionSchema,
    hop: z.int().positive(),
    to: nameSchema.optional(),
    marks: z.array(z.string()).optional(),
    deliveries: z.array(z.strictObject({ reader: nameSchema.nullable(), holds: z.array(z.string()).optional() })),
  }),
  subject: (_, position) => ({ message: position }),
});

export const publishRefused = defineEvent({
  type: 'publish.refused',
  meaning:
    "An agent's message was refused. `contract` is null unless it names a registered version. " +
    '`capped` marks the last one that is recorded for this agent in this minute.',
  schema: z.strictObject({
    code: z.string(),
    contract: contractRefSchema.nullable(),
    capped: z.literal(true).optional(),
  }),
});

/** Names a delivery: the message's id and position, and the reader. */
const deliverySchema = z.strictObject({ id: messageIdSchema, message: positionSchema, reader: nameSchema.nullable() });
export type DeliveryRef = z.infer<typeof deliverySchema>;

const aboutDelivery = ({ message, reader }: DeliveryRef): { message: number; agent: string | null } => ({
  message,
  agent: reader,
});

export const deliveryClaimed = defineEvent({
  type: 'delivery.claimed',
  meaning: 'A reader took a lease. Renewals are not events.',
  schema: deliverySchema.extend({ attempt: z.int().positive(), lease: z.string(), expiresAt: timeSchema }),
  subject: aboutDelivery,
});

export const deliveryAcked = defineEvent({
  type: 'delivery.acked',
  meaning: 'A reader finished. Its outputs were admitted in the same transaction.',
  schema: deliverySchema.extend({
    outputs: z.array(z.strictObject({ id: messageIdSchema, position: positionSchema })),
  }),
  subject: aboutDelivery,
});

export const deliveryReleased = defineEvent({
  type: 'delivery.released',
  meaning: 'A reader handed a delivery back, and the attempt does not count.',
  schema: deliverySchema,
  subject: aboutDelivery,
});

export const deliveryFailed = defineEvent({
  type: 'delivery.failed',
  meaning:
    'An attempt ended in a nack or an expired lease. `retryAt` is null where no attempt follows. ' +
    "`digest` commits to a nack's reason, which is erasable.",
  schema: deliverySchema.extend({
    attempt: z.int().positive(),
    cause: z.enum(['NACK', 'LEASE_EXPIRED']),
    retryAt: timeSchema.nullable(),
    digest: z.string().optional(),
  }),
  subject: aboutDelivery,
});

const deadReasonSchema = z.enum([
  'NO_READER',
  'ATTEMPTS_EXHAUSTED',
  'REJECTED',
  'READER_RETIRED',
  'INCOMPATIBLE',
  'KEY_REVOKED',
]);
export type DeadReason = z.infer<typeof deadReasonSchema>;

export const deliveryDeadLettered = defineEvent({
  type: 'delivery.dead-lettered',
  meaning: 'A delivery became a dead letter, and waits for a person.',
  schema: deliverySchema.extend({ reason: deadReasonSchema }),
  subject: aboutDelivery,
});

export const deliveryRedriven = defineEvent({
  type: 'delivery.redriven',
  meaning: 'A dead letter was queued again for `readers`, with a fresh count of attempts.',
  schema: deliverySchema.extend({ contract: contractRefSchema, readers: z.array(nameSchema).min(1) }),
  subject: aboutDelivery,
});

export const deliveryDiscarded = defineEvent({
  type: 'delivery.discarded',
  meaning: 'A dead letter was cancelled. `digest` commits to the reason, which is erasable.',
  schema: deliverySchema.extend({ digest: z.string() }),
  subject: aboutDelivery,
});

export const holdPlaced = defineEvent({
  type: 'hold.placed',
  meaning: 'A delivery may not be claimed until this hold is lifted.',
  schema: deliverySchema.extend({ hold: z.string() }),
  subject: aboutDelivery,
});

export const holdLifted = defineEvent({
  type: 'hold.lifted',
  meaning: 'A hold ended. A delivery with none left is queued.',
  schema: deliverySchema.extend({ hold: z.string() }),
  subject: aboutDelivery,
});
