import { setTimeout as sleep } from 'node:timers/promises';
import { type Part, Task, TaskState, type TaskStatus } from '@a2a-js/sdk';
import { TaskNotFoundError } from '@a2a-js/sdk/errors';
import { v5 as nameBasedUuid } from 'uuid';
import { causeOf, LIMITS, outcomeOf, quote, SpineError } from '#protocol';
import { Decline, Rejection } from '#sdk';
import { partsOf, replyIn, textPart, userMessage, wordsOf } from './parts.js';
import { type Events, isRefusal } from './remote.js';
import { fitsInReceipt, start, type Starting } from './start.js';
import type { Version } from './versions.js';

const FIRST_POLL_MS = 100;
const LONGEST_POLL_MS = 5000;
/** An agent may report every token, and the task must keep room for questions. */
const MAX_NOTES = 1000;
/** Even in 3-byte characters this fits a note or a question. */
const MAX_TEXT_LENGTH = Math.floor(LIMITS.reasonBytes.max / 3) - 1;

const ENDS = [
  TaskState.TASK_STATE_COMPLETED,
  TaskState.TASK_STATE_FAILED,
  TaskState.TASK_STATE_REJECTED,
  TaskState.TASK_STATE_CANCELED,
];

interface Terms extends Starting {
  reply: Version;
  warn: (text: string) => void;
}

/** One attempt at one task. It starts the A2A agent's task or takes it up, and follows it to its end. */
export class Errand {
  /** The id of the A2A agent's task, from when it is known until it is seen to have ended. */
  openTask: string | undefined;
  private readonly over = new AbortController();
  private readonly noted = new Set<string>();
  /** The ids of the answers that the agent has taken. */
  private readonly answers = new Set<string>();

  constructor(private readonly terms: Terms) {}

  /** Resolves with the reply's payload. */
  async run(payload: unknown): Promise<unknown> {
    const { ctx, remote } = this.terms;
    try {
      const parts = partsOf(payload, ctx.message.objective, remote.takesJson);
      const started = await start(this.terms, parts, this.over.signal);
      if ('message' in started) return this.replyFrom([started.message.parts]);

      this.openTask = started.taskId;
      // Only now, since a start that was cut short would leave a task whose id nobody knows.
      ctx.signal.addEventListener('abort', () => this.over.abort());
      const task = await this.follow(started.taskId, started.events);
      this.openTask = undefined;
      return await this.conclude(task);
    } finally {
      this.over.abort();
    }
  }

  /** Events only bring notes, and say when to look. What the task holds is taken from the task, so none can be missed. */
  private async follow(id: string, first: Events | undefined): Promise<Task> {
    const { ctx, remote } = this.terms;
    for (let events = first, looks = 0; ; looks++) {
      ctx.signal.throwIfAborted();
      if (events) await this.listen(events);
      const task = await this.look(id);
      if (task && hasEnded(task.status)) return task;
      this.note(task?.status);
      events = task?.status?.state === TaskState.TASK_STATE_INPUT_REQUIRED ? await this.relay(task) : undefined;
      if (events) {
        looks = 0;
      } else {
        const pauseMs = Math.min(FIRST_POLL_MS * 2 ** looks, LONGEST_POLL_MS);
        await sleep(pauseMs, undefined, { signal: ctx.signal }).catch(() => {});
        events = remote.subscribe(id, this.over.signal);
      }
    }
  }

  private async listen(events: Events): Promise<void> {
    try {
      for await (const { payload } of events) {
        if (payload?.$case !== 'task' && payload?.$case !== 'statusUpdate') continue;
        const { status } = payload.value;
        if (hasEnded(status) || status?.state === TaskState.TASK_STATE_INPUT_REQUIRED) return;
        this.note(status);
      }
    } catch {
      // A stream may break, or be refused because the task has just ended. The look that follows tells which.
    }
  }

  /** Undefined while the agent is out of reach. Its task goes on, so that is waited out, and costs no attempt. */
  private async look(id: string): Promise<Task | undefined> {
    try {
      return await this.terms.remote.get(id);
    } catch (error) {
      if (error instanceof TaskNotFoundError) throw new Rejection(`The A2A agent no longer has its task ${quote(id)}.`);
      this.warn(`Cannot read the A2A agent's task ${quote(id)}`, error);
      return undefined;
    }
  }

  private note(status: TaskStatus | undefined): void {
    if (!status || status.state === TaskState.TASK_STATE_INPUT_REQUIRED) return;
    const said = wordsOf(status.message?.parts ?? []);
    const isBlocked = status.state === TaskState.TASK_STATE_AUTH_REQUIRED;
    const text = isBlocked ? `The A2A agent waits for an authorisation. ${said}`.trim() : said;
    const id = JSON.stringify([status.message?.messageId, text]);
    if (text === '' || this.noted.has(id) || this.noted.size >= MAX_NOTES) return;
    this.noted.add(id);
    // The SDK reports a note that fails.
    this.terms.ctx.progress(shortened(text)).catch(() => {});
  }

  /** Puts the agent's question to the requester, and sends the answer. Undefined where nothing was sent. */
  private async relay(task: Task): Promise<Events | undefined> {
    const { ctx, remote } = this.terms;
    const { message, timestamp } = task.status ?? {};
    const question = wordsOf(message?.parts ?? []) || 'The A2A agent needs more input, and does not say what.';
    const id = nameBasedUuid(JSON.stringify([task.id, message?.messageId || timestamp, question]), nameBasedUuid.URL);
    // An agent may still show its question for a while after it has the answer.
    if (this.answers.has(id) || task.history.some(({ messageId }) => messageId === id)) return undefined;

    const answer = await ctx.ask(id, shortened(question));
    const events = remote.send(userMessage(id, [textPart(answer)], task), this.over.signal);
    try {
      const { value: first } = await events.next();
      if (first?.payload?.$case === 'statusUpdate') this.note(first.payload.value.status);
      this.answers.add(id);
      return events;
    } catch (error) {
      // The task may have ended while its question waited.
      const isStuck = isRefusal(error) && !hasEnded((await this.look(task.id))?.status);
      if (isStuck) throw new Rejection(`The A2A agent refused the answer to its question: ${error.message}`);
      this.warn('Cannot give the A2A agent an answer', error);
      return undefined;
    }
  }

  private async conclude(task: Task): Promise<unknown> {
    const { ctx, hub } = this.terms;
    const { status, artifacts } = task;
    const said = wordsOf(status?.message?.parts ?? []);
    const why = said ? `: ${said}` : ', and gave no reason.';
    if (status?.state === TaskState.TASK_STATE_REJECTED) throw new Decline(`The A2A agent rejected the task${why}`);

    // The reply takes only what its contract has a place for, and may yet fail a condition.
    const result = Task.toJSON({ ...task, history: [] });
    const kept = fitsInReceipt(result) ? result : { id: task.id, tooLarge: true };
    await ctx.effect(`${hub.name} result`, () => kept, { idempotent: true });

    if (status?.state === TaskState.TASK_STATE_FAILED) throw new Rejection(`The A2A agent failed${why}`);
    if (status?.state === TaskState.TASK_STATE_CANCELED) throw new Rejection(`The A2A agent cancelled the task${why}`);
    return this.replyFrom(artifacts.length > 0 ? artifacts.map(({ parts }) => parts) : [status?.message?.parts ?? []]);
  }

  /** The agent has finished, so another attempt would find the same result. */
  private replyFrom(outputs: Part[][]): unknown {
    const reply = outcomeOf(() => replyIn(outputs, this.terms.reply));
    if (!(reply instanceof SpineError)) return reply;
    throw new Rejection(`${reply.code}: ${reply.message} See spine effects list ${this.terms.ctx.message.id}`);
  }

  private warn(what: string, error: unknown): void {
    if (!this.over.signal.aborted) this.terms.warn(`${what}, and will try again: ${causeOf(error)}`);
  }
}

function hasEnded(status: TaskStatus | undefined): boolean {
  return status !== undefined && ENDS.includes(status.state);
}

function shortened(text: string): string {
  return text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH).toWellFormed()}…` : text;
}
