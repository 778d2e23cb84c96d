// The requester's side of a task, from the receipt to the verified reply.
import { type Receipt, SpineError } from '#protocol';
import type { Contract } from './contract.js';
import type { SendOptions } from './outbox.js';
import { linkedTo, unlessAborted } from './signals.js';
import { type Ending, persisting, type Watcher, watchTask } from './task-watch.js';
import { rememberSpanOf } from './tracing.js';
import type { Verifier } from './verifier.js';

const ANSWER = `mutation Answer($task: ID!, $question: ID!, $text: String!) { answer(task: $task, question: $question, text: $text) }`;
const CANCEL = `mutation Cancel($id: ID!, $reason: String!) { cancel(id: $id, reason: $reason) }`;
const MAX_QUOTED_LENGTH = 1000;

export interface RequestOptions extends SendOptions {
  /** Gets each note of progress, in order. After a crash it gets them again from the first. */
  onProgress?: ((text: string) => unknown) | undefined;
  /** Answers a question of the holder's. Without it, a question cancels the task. */
  onQuestion?: ((question: string) => string | Promise<string>) | undefined;
}

/** A task that ended without completing. */
export class TaskError<Reply = unknown> extends Error {
  override readonly name = 'TaskError';
  /** The task's id. */
  readonly task: string;
  /**
   * REFUSED is for a branch of a join whose request or reply was refused. Its `cause` is the `SpineError`.
   * ERASED is for a task that completed, and whose reply has been erased since.
   */
  readonly state: Exclude<Ending['state'], 'COMPLETED'> | 'REFUSED' | 'ERASED';
  readonly reason: string;
  /** What the holder had when the run's budget ran out. It fits the schema, and fails a condition. */
  readonly reply: Reply | undefined;

  constructor(
    contract: string,
    { task, state, reason, reply }: Pick<TaskError<Reply>, 'task' | 'state' | 'reason'> & { reply?: Reply },
    options?: ErrorOptions,
  ) {
    super(`The task ${task} (${contract}) ended as ${state}: ${reason}`, options);
    this.task = task;
    this.state = state;
    this.reason = reason;
    this.reply = reply;
  }
}

export interface Requester extends Watcher {
  verifier: Verifier;
  /** Told the id of a reply that has passed every check. */
  onReply?(id: string): void;
}

export function replyOf({ ref, reply }: Contract): Contract {
  if (reply) return reply;
  throw new SpineError('BAD_REQUEST', `${ref} names no \`reply\`, so it cannot be requested. Publish it instead.`);
}

/** Resolves with the payload of the task's reply, or rejects with a TaskError. */
export async function awaitReply(
  requester: Requester,
  contract: Contract,
  receipt: Receipt,
  options: RequestOptions,
): Promise<unknown> {
  const { id: task } = receipt;
  const { state, reason, reply: sent } = await awaitEnding(requester, receipt, options);
  if (state === 'COMPLETED' && sent?.erased)
    throw new TaskError(contract.ref, { task, state: 'ERASED', reason: 'Its reply has been erased.' });
  const reply = sent && !sent.erased ? await openReply(requester, replyOf(contract), task, sent) : undefined;
  if (state !== 'COMPLETED')
    throw new TaskError(contract.ref, { task, state, reason: reason ?? 'No reason is on record.', reply });
  if (!sent) throw new SpineError('REPLY_REQUIRED', `The hub calls ${task} complete, and shows no reply to it.`);
  return reply;
}

async function awaitEnding(requester: Requester, { id, position }: Receipt, options: RequestOptions): Promise<Ending> {
  using failure = linkedTo(requester.signal);
  const watcher = { ...requester, signal: failure.signal };
  const news = watchTask(watcher, id, position);
  const unanswered = new Map<string, string>();
  for (;;) {
    const { updates, isCurrent, ending } = (await unlessAborted(news.next(), failure.signal)).value;
    for (const { kind, id: update, text } of updates) {
      if (kind === 'ANSWER') unanswered.delete(update);
      else if (kind === 'QUESTION') unanswered.set(update, text ?? '');
      else if (text !== null) await options.onProgress?.(text);
    }
    if (ending) return ending;
    // An earlier attempt's answer may be on the next page.
    if (!isCurrent) continue;
    // Not awaited: the deadline has to end this wait even if the answer never comes.
    for (const [question, text] of unanswered)
      respond(watcher, { task: id, question, text }, options).catch((error: unknown) => failure.abort(error));
    unanswered.clear();
  }
}

async function respond(
  watcher: Watcher,
  { task, question, text }: { task: string; question: string; text: string },
  { onQuestion }: RequestOptions,
): Promise<void> {
  const send = (query: string, variables: object): Promise<unknown> =>
    persisting(watcher, () => watcher.connection.query(query, variables)).catch((error: unknown) => {
      // The poll is about to say how it ended.
      if (!(error instanceof SpineError && error.code === 'TASK_CLOSED')) throw error;
    });
  if (!onQuestion) {
    const quoted = JSON.stringify(text.slice(0, MAX_QUOTED_LENGTH));
    await send(CANCEL, { id: task, reason: `Its holder asked ${quoted}, and the request has no \`onQuestion\`.` });
    return;
  }
  const answer: unknown = await onQuestion(text);
  if (typeof answer !== 'string')
    throw new SpineError('BAD_REQUEST', `\`onQuestion\` must return a string, not ${typeof answer}.`);
  await send(ANSWER, { task, question, text: answer });
}

async function openReply(
  requester: Requester,
  contract: Contract,
  task: string,
  sent: NonNullable<Ending['reply']>,
): Promise<unknown> {
  const { header, body } = await persisting(requester, () => requester.verifier.verify(sent, sent.seal, contract.name));
  if (header.replyTo !== task)
    throw new SpineError('FORBIDDEN', `${header.id} answers ${header.replyTo ?? 'no task'}, and not ${task}.`);
  const payload = contract.parse(body.payload);
  rememberSpanOf(header);
  requester.onReply?.(header.id);
  return payload;
}
