import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Context, TaskError } from 'shared-spine/sdk';
import { nameIn, type Recorder } from '../history.js';
import type { Price, Work, WorkContract } from './contracts.js';

/** One run of a handler, which writes all that it sends and learns into its worker's history. */
export class Execution {
  readonly outputs: string[] = [];
  private readonly word = randomBytes(6).toString('base64url');

  constructor(
    private readonly input: Work,
    private readonly ctx: Context,
    private readonly record: Recorder,
  ) {}

  /** A payload that leaves with the ack. */
  output(step: string): Work {
    const label = this.labelFor(step);
    this.outputs.push(label);
    return { label };
  }

  emit(step: string, contract: WorkContract): void {
    this.ctx.emit(contract, this.output(step));
  }

  async publish(step: string, contract: WorkContract): Promise<void> {
    const label = this.labelFor(step);
    this.record({ type: 'sending', label });
    const { id, position } = await this.ctx.publish(step, contract, { label });
    this.record({ type: 'receipt', name: nameIn(label), id, position: Number(position) });
  }

  async request(step: string, task: typeof Price): Promise<void> {
    const label = this.labelFor(step);
    this.record({ type: 'sending', label });
    const asked = this.ctx.request(step, task, { label, workMs: this.input.workMs });
    const failure = await recordEnding(nameIn(label), asked, this.record);
    if (failure) throw failure;
  }

  private labelFor(step: string): string {
    return `${nameIn(this.input.label)}/${step}#${this.word}`;
  }
}

/** Resolves with the error of a task that ended without completing. */
export async function recordEnding(
  name: string,
  reply: Promise<Work>,
  record: Recorder,
): Promise<TaskError | undefined> {
  try {
    record({ type: 'task-ended', name, state: 'COMPLETED', reply: (await reply).label });
    return undefined;
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
    record({ type: 'task-ended', name, state: error.state });
    return error;
  }
}

export function recorded<Reply>(
  reader: string,
  record: Recorder,
  work: (execution: Execution) => Reply | Promise<Reply>,
): (input: Work, ctx: Context) => Promise<Reply> {
  return async (input, ctx) => {
    const { attempt, message } = ctx;
    const { label, workMs, failures = 0 } = input;
    record({ type: 'started', id: message.id, reader, attempt, label });
    // It ignores `ctx.signal`, so that it goes on to send after its lease has ended.
    if (workMs) await sleep(workMs);
    if (attempt <= failures) throw new Error('This attempt is meant to fail.');
    const execution = new Execution(input, ctx, record);
    const reply = await work(execution);
    record({ type: 'returning', id: message.id, reader, attempt, outputs: execution.outputs });
    return reply;
  };
}
