// The requester's side of a task.
import { z } from 'zod';
import type { Delegate } from '#gateway';
import { messageIdSchema, SpineError } from '#protocol';
import type { Declarations } from './declarations.js';
import { type Message, messageFields, opened } from './message.js';
import { defineTool, type Tool, waitSchema } from './tool.js';

const PAGE_SIZE = 100;
const OPEN_STATES = ['SUBMITTED', 'WORKING', 'INPUT_REQUIRED'];

const ANSWER = `mutation ($id: ID!, $question: ID!, $text: String!) { answer(task: $id, question: $question, text: $text) }`;
const CANCEL = `mutation ($id: ID!, $reason: String!) { cancel(id: $id, reason: $reason) }`;

export const TASK_WAIT = waitSchema(30_000, 'the task to end, or to have a question');
const id = messageIdSchema.describe("The task's id.");

interface Polled {
  state: string;
  deadline: string;
  reason: string | null;
  reply: Message | null;
  updates: { position: string; kind: 'PROGRESS' | 'QUESTION' | 'ANSWER'; id: string; text: string | null }[];
}

const TOOLS = [
  defineTool({
    name: 'task',
    description: 'Waits for a task that you sent, and returns its state with its reply or its open questions.',
    annotations: { readOnlyHint: true },
    args: { id, waitMs: TASK_WAIT },
    run: (args, delegate) => awaitTask(delegate, args.id, args.waitMs),
  }),
  defineTool({
    name: 'answer',
    description: 'Answers a question that the holder of your task has asked. The first answer stands.',
    annotations: { idempotentHint: true },
    args: { id, question: z.string().describe("The question's id."), text: z.string() },
    run: (args, delegate) => delegate.request(ANSWER, args).then(() => ({ answered: true })),
  }),
  defineTool({
    name: 'cancel',
    description: 'Cancels a task that you sent, and all the work that has come of it.',
    args: { id, reason: z.string() },
    run: (args, delegate) => delegate.request(CANCEL, args).then(() => ({ cancelled: true })),
  }),
];

export function taskTools({ sends }: Declarations): Tool[] {
  return sends.some(({ reply }) => reply !== null) ? TOOLS : [];
}

/** Returns once the model has something to do, or the wait is over. Of the notes on the way it gets the latest. */
export async function awaitTask(delegate: Delegate, task: string, waitMs: number): Promise<object> {
  const query = `query ($task: ID!, $waitMs: Int!, $after: Position!) {
    task(id: $task, waitMs: $waitMs, after: $after) {
      state deadline reason reply { ${messageFields(delegate)} }
      updates(after: $after, first: ${PAGE_SIZE}) { position kind id text }
    }
  }`;
  const untilMs = performance.now() + waitMs;
  const unanswered = new Map<string, string | null>();
  let progress: string | null = null;
  for (let variables = { task, waitMs: 0, after: '0' }; ;) {
    const { task: found } = await delegate.request<{ task: Polled | null }>(query, variables);
    if (!found) throw new SpineError('NOT_FOUND', `No task that this token may see has the id ${task}.`);
    const { updates, reply, ...facts } = found;
    for (const update of updates) {
      if (update.kind === 'PROGRESS') progress = update.text;
      else if (update.kind === 'QUESTION') unanswered.set(update.id, update.text);
      else unanswered.delete(update.id);
    }

    const isCurrent = updates.length < PAGE_SIZE;
    const leftMs = delegate.signal.aborted ? 0 : Math.ceil(untilMs - performance.now());
    if (isCurrent && !OPEN_STATES.includes(facts.state)) return { id: task, ...facts, reply: reply && opened(reply) };
    if (isCurrent && (unanswered.size > 0 || leftMs <= 0)) {
      const questions = [...unanswered].map(([question, text]) => ({ question, text }));
      const next = `${questions.length > 0 ? 'Call answer for each question, and then' : 'It has not ended. Call'} task with this id.`;
      return { id: task, ...facts, progress, questions, next };
    }
    variables = { task, waitMs: isCurrent ? leftMs : 0, after: updates.at(-1)?.position ?? variables.after };
  }
}
