import { z } from 'zod';
import { defineEvent, positionSchema, timeSchema } from '#log';
import { contractRefSchema, MAX_PRIORITY, messageIdSchema, nameSchema } from '#protocol';
import { aboutDelivery, deadReasonSchema, deliveryRefSchema } from './delivery-ref.js';

const prioritySchema = z.int().min(1).max(MAX_PRIORITY);

export const sealRecorded = defineEvent({
  type: 'seal.recorded',
  meaning: 'A seal, logged once before the first message that it signs.',
  schema: z.strictObject({ token: z.string() }),
});

export const messagePublished = defineEvent({
  type: 'message.published',
  meaning:
    'A message was admitted. `header` is the signed text, and `bytes` its size with the body, which has a business key if it is `keyed`. `seal`, `parents`, `run` and `replyTo` are positions, and so is `grant`: that of the message which issued the grant that it carries. ' +
    "`kid` is the key that sealed it. Only a gateway-attested message has `callerKid`: the sender's key behind the token that the gateway was shown. " +
    '`sources` are the positions of all else that it rests on, and `references` is how many its body has. ' +
    '`policy` is the version that it was judged under. A reply is `to` its requester, and has a delivery only if it is held. The one delivery of a `task` has a null reader if any may claim it. ' +
    'Any other with a null reader is about to become a dead letter.',
  schema: z.strictObject({
    id: messageIdSchema,
    contract: contractRefSchema,
    header: z.string(),
    seal: positionSchema,
    kid: z.string(),
    callerKid: z.string().optional(),
    bytes: z.int().positive(),
    parents: z.array(positionSchema),
    sources: z.array(positionSchema).optional(),
    references: z.int().positive().optional(),
    run: positionSchema,
    hop: z.int().positive(),
    to: nameSchema.optional(),
    keyed: z.literal(true).optional(),
    task: z.literal(true).optional(),
    replyTo: positionSchema.optional(),
    priority: prioritySchema.optional(),
    deadline: timeSchema.optional(),
    marks: z.array(z.string()).optional(),
    grant: positionSchema.optional(),
    policy: z.int().positive().optional(),
    deliveries: z.array(z.strictObject({ reader: nameSchema.nullable(), holds: z.array(z.string()).optional() })),
  }),
  subject: (_, position) => ({ message: position }),
});

export const publishRefused = defineEvent({
  type: 'publish.refused',
  meaning:
    "An agent's message was refused. `contract` is null unless it names a registered version. " +
    'A denial has its `rule` and the `policy` version. ' +
    '`capped` marks the last one that is recorded for this agent in this minute.',
  schema: z.strictObject({
    code: z.string(),
    contract: contractRefSchema.nullable(),
    rule: nameSchema.optional(),
    policy: z.int().nonnegative().optional(),
    capped: z.literal(true).optional(),
  }),
});

export const deliveryClaimed = defineEvent({
  type: 'delivery.claimed',
  meaning: 'A reader took a lease. Renewals are not events.',
  schema: deliveryRefSchema.extend({ attempt: z.int().positive(), lease: z.string(), expiresAt: timeSchema }),
  subject: aboutDelivery,
});

export const deliveryAcked = defineEvent({
  type: 'delivery.acked',
  meaning: 'A reader finished. Its outputs were admitted in the same transaction.',
  schema: deliveryRefSchema.extend({
    outputs: z.array(z.strictObject({ id: messageIdSchema, position: positionSchema })),
  }),
  subject: aboutDelivery,
});

export const deliveryReleased = defineEvent({
  type: 'delivery.released',
  meaning: 'A reader handed a delivery back, and the attempt does not count.',
  schema: deliveryRefSchema,
  subject: aboutDelivery,
});

export const deliveryFailed = defineEvent({
  type: 'delivery.failed',
  meaning:
    'An attempt ended with no result. `retryAt` is null where its reader gets no other. ' +
    "`digest` commits to the reader's reason, which is erasable.",
  schema: deliveryRefSchema.extend({
    attempt: z.int().positive(),
    cause: z.enum(['NACK', 'DECLINED', 'LEASE_EXPIRED']),
    retryAt: timeSchema.nullable(),
    digest: z.string().optional(),
  }),
  subject: aboutDelivery,
});

export const deliveryDeadLettered = defineEvent({
  type: 'delivery.dead-lettered',
  meaning: 'A delivery became a dead letter, and waits for a person.',
  schema: deliveryRefSchema.extend({ reason: deadReasonSchema }),
  subject: aboutDelivery,
});

export const deliveryRedriven = defineEvent({
  type: 'delivery.redriven',
  meaning: 'A dead letter was queued again for `readers`, with a fresh count of attempts.',
  schema: deliveryRefSchema.extend({ contract: contractRefSchema, readers: z.array(nameSchema).min(1) }),
  subject: aboutDelivery,
});

export const deliveryDiscarded = defineEvent({
  type: 'delivery.discarded',
  meaning: 'A dead letter was cancelled. `digest` commits to the reason, which is erasable.',
  schema: deliveryRefSchema.extend({ digest: z.string() }),
  subject: aboutDelivery,
});

export const deliveryDeclined = defineEvent({
  type: 'delivery.declined',
  meaning: 'The holder of a task cannot answer it, and it has nobody to be escalated to. That ends its delivery.',
  schema: deliveryRefSchema,
  subject: aboutDelivery,
});

export const deliveryEscalated = defineEvent({
  type: 'delivery.escalated',
  meaning: "A task that its holder gave up went to another `agent`, or is held for a `team`'s people.",
  schema: deliveryRefSchema.extend({ agent: nameSchema.optional(), team: nameSchema.optional() }),
  subject: aboutDelivery,
});

export const deliveryReassigned = defineEvent({
  type: 'delivery.reassigned',
  meaning:
    'A person gave a task `to` an agent, or with null to any, with a fresh count of attempts. ' +
    '`digest` commits to the reason, which is erasable.',
  schema: deliveryRefSchema.extend({ to: nameSchema.nullable(), digest: z.string() }),
  subject: aboutDelivery,
});

export const deliveryPrioritised = defineEvent({
  type: 'delivery.prioritised',
  meaning: 'A delivery inherited the priority of one that waits for it.',
  schema: deliveryRefSchema.extend({ priority: prioritySchema }),
  subject: aboutDelivery,
});

export const deliveryCancelled = defineEvent({
  type: 'delivery.cancelled',
  meaning: 'A delivery ended because of the cancellation at the position `cause`.',
  schema: deliveryRefSchema.extend({ cause: positionSchema }),
  subject: aboutDelivery,
});

export const holdPlaced = defineEvent({
  type: 'hold.placed',
  meaning: 'A delivery may not be claimed until this hold is lifted.',
  schema: deliveryRefSchema.extend({ hold: z.string() }),
  subject: aboutDelivery,
});

export const holdLifted = defineEvent({
  type: 'hold.lifted',
  meaning: 'A hold ended. A delivery with none left is queued.',
  schema: deliveryRefSchema.extend({ hold: z.string() }),
  subject: aboutDelivery,
});

export const bodiesErased = defineEvent({
  type: 'bodies.erased',
  meaning:
    'The erasable texts of the events at `positions` are gone, with their salts. Any that concern a message concern ' +
    'this `message`. `request` is the position of the request for it, and is absent where a retention period ran out.',
  schema: z.strictObject({
    id: messageIdSchema.optional(),
    message: positionSchema.optional(),
    positions: z.array(positionSchema).min(1),
    request: positionSchema.optional(),
  }),
  subject: ({ message }) => (message === undefined ? {} : { message }),
});
