import { z } from 'zod';
import { defineEvent, positionSchema, timeSchema } from '#log';
import { deadReasonSchema, deliveryRefSchema } from '#messaging';
import { messageIdSchema } from '#protocol';

const taskRefSchema = z.strictObject({ id: messageIdSchema, message: positionSchema });
const aboutTask = ({ message }: { message: number }): { message: number } => ({ message });

export const taskOpened = defineEvent({
  type: 'task.opened',
  meaning: 'The message just admitted is a task. `waiter` is the delivery whose handler asked for it, and now waits.',
  schema: taskRefSchema.extend({ deadline: timeSchema, waiter: deliveryRefSchema.optional() }),
  subject: aboutTask,
});

const updateKindSchema = z.enum(['PROGRESS', 'QUESTION', 'ANSWER']);
export type UpdateKind = z.infer<typeof updateKindSchema>;

export const taskUpdated = defineEvent({
  type: 'task.updated',
  meaning:
    'The holder reported progress or asked a question, or the question with the same `update` was answered. ' +
    '`digest` commits to the text, which is erasable. `answer` is the id that an answer was given under.',
  schema: taskRefSchema.extend({
    kind: updateKindSchema,
    update: z.string(),
    answer: z.string().optional(),
    digest: z.string(),
  }),
  subject: aboutTask,
});

const answerSchema = z.strictObject({
  reply: positionSchema,
  unmet: z.string().optional(),
  marks: z.array(z.string()).optional(),
});
export type Answered = z.infer<typeof answerSchema>;

export const replyHeld = defineEvent({
  type: 'reply.held',
  meaning: 'A task has its reply, which the requester does not get until its holds are lifted.',
  schema: taskRefSchema.extend(answerSchema.shape),
  subject: aboutTask,
});

const endStateSchema = z.enum(['COMPLETED', 'FAILED', 'DECLINED', 'TIMED_OUT', 'CANCELLED']);
export type EndState = z.infer<typeof endStateSchema>;

export const taskEnded = defineEvent({
  type: 'task.ended',
  meaning:
    'A task reached its one end state. `reply` and `reason` are the positions of its reply and of the event that says ' +
    'why there is none. A declined task has a reply if its run stopped, and that reply left the condition `unmet`. ' +
    "The handler that waits for it inherits the reply's `marks`.",
  schema: taskRefSchema.extend({
    state: endStateSchema,
    ...answerSchema.partial().shape,
    cause: deadReasonSchema.optional(),
    reason: positionSchema.optional(),
  }),
  subject: aboutTask,
});
