import { z } from 'zod';
import { defineEvent, positionSchema } from '#log';
import { nameSchema, parseSourceId, sourceIdSchema } from '#protocol';

/** A message, a version of a record or an outside read, with its position and the agent whose it is. */
const nodeSchema = z.strictObject({ id: sourceIdSchema, source: positionSchema, agent: nameSchema });
export type Node = z.infer<typeof nodeSchema>;

function aboutNode({ id, source, agent }: Node): { message: number } | { agent: string } {
  return parseSourceId(id) ? { agent } : { message: source };
}

const REASON = '`digest` commits to the reason, which is erasable.';

export const standingRetracted = defineEvent({
  type: 'standing.retracted',
  meaning: `What \`agent\` sent, wrote or read at \`source\` is wrong, and all that rests on it is being marked. ${REASON}`,
  schema: nodeSchema.extend({ digest: z.string() }),
  subject: aboutNode,
});

export const standingCleared = defineEvent({
  type: 'standing.cleared',
  meaning: `A person found that this stands, whatever was retracted so far. So does all that was suspect only through it. ${REASON}`,
  schema: nodeSchema.extend({ digest: z.string() }),
  subject: aboutNode,
});

export const standingChanged = defineEvent({
  type: 'standing.changed',
  meaning:
    'The latest retraction that this rests on is the one at `cause`, or with null there is none any more. `consumers` are ' +
    'the agents that are told. For a reply, `waiter` is the delivery whose handler asked for it.',
  schema: nodeSchema.extend({
    cause: positionSchema.nullable(),
    consumers: z.array(nameSchema),
    waiter: z.string().optional(),
  }),
  subject: aboutNode,
});

export const standingSpread = defineEvent({
  type: 'standing.spread',
  meaning: 'The retraction or clearing at the position `change` has reached all that rests on it.',
  schema: z.strictObject({ change: positionSchema }),
});

export const noticesDismissed = defineEvent({
  type: 'notices.dismissed',
  meaning: 'An agent has dealt with its notices of the events at these `positions`.',
  schema: z.strictObject({ positions: z.array(positionSchema).min(1) }),
});
