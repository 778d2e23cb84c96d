import { z } from 'zod';
import { defineEvent, positionSchema } from '#log';
import { aboutDelivery, deliveryRefSchema } from '#messaging';
import { messageIdSchema, nameSchema } from '#protocol';

/** Names a run through one of its messages. */
const inRunSchema = z.strictObject({ id: messageIdSchema, message: positionSchema, run: positionSchema });
const aboutMessage = ({ message }: { message: number }): { message: number } => ({ message });
const aboutAgent = ({ name }: { name: string }): { agent: string } => ({ agent: name });
const REASON = '`digest` commits to the reason, which is erasable.';

export const usageReported = defineEvent({
  type: 'usage.reported',
  meaning:
    'A handler reported what it spent, in tokens and in millionths of money. With `newSources` it is a round of ' +
    'research, and `digest` commits to its sources, which are erasable.',
  schema: deliveryRefSchema.extend({
    run: positionSchema,
    report: z.string(),
    tokens: z.int().nonnegative(),
    costMicros: z.int().nonnegative(),
    newSources: z.int().nonnegative().optional(),
    digest: z.string().optional(),
  }),
  subject: aboutDelivery,
});

export const runExhausted = defineEvent({
  type: 'run.exhausted',
  meaning:
    'A run first reached a `limit` of its budget. The message is its first, and `loop` has the agents that were going round.',
  schema: inRunSchema.extend({
    limit: z.enum(['hops', 'messages', 'timeMs', 'tokens', 'cost', 'staleRounds']),
    max: z.number(),
    loop: z.array(nameSchema),
  }),
  subject: aboutMessage,
});

export const messageCancelled = defineEvent({
  type: 'message.cancelled',
  meaning: `Nothing more may descend from this message by first parents, and all that does is being cancelled. ${REASON}`,
  schema: inRunSchema.extend({ digest: z.string() }),
  subject: aboutMessage,
});

export const cancellationCompleted = defineEvent({
  type: 'cancellation.completed',
  meaning: 'Every delivery below a cancelled message has ended.',
  schema: z.strictObject({ id: messageIdSchema, message: positionSchema }),
  subject: aboutMessage,
});

export const runPaused = defineEvent({
  type: 'run.paused',
  meaning: `No message of this run is delivered until it is resumed. ${REASON}`,
  schema: inRunSchema.extend({ digest: z.string() }),
  subject: aboutMessage,
});

export const runResumed = defineEvent({
  type: 'run.resumed',
  meaning: `A paused run goes on. ${REASON}`,
  schema: inRunSchema.extend({ digest: z.string() }),
  subject: aboutMessage,
});

export const agentPaused = defineEvent({
  type: 'agent.paused',
  meaning: `Nothing is delivered to this agent, or from it, until it is resumed. ${REASON}`,
  schema: z.strictObject({ name: nameSchema, digest: z.string() }),
  subject: aboutAgent,
});

export const agentResumed = defineEvent({
  type: 'agent.resumed',
  meaning: `A paused agent goes on. ${REASON}`,
  schema: z.strictObject({ name: nameSchema, digest: z.string() }),
  subject: aboutAgent,
});
