import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Duty } from './duties.js';
import { type Job, Worker, type Workplace } from './worker.js';

/** How long after the drain the hub has to take messages back. What it has not taken by then expires. */
const HAND_BACK_MS = 3000;

/** One stretch of an agent's work, from its start to the end of its drain. It closes the workplace's connection. */
export class Shift {
  /** Resolves once the agent works, or was stopped before it could. */
  readonly started: Promise<unknown>;
  /** Rejects if the hub turned a working agent away, but only once it has drained. */
  readonly ended: Promise<void>;
  private readonly stopping = new AbortController();
  private readonly stopped = once(this.stopping.signal, 'abort');
  private readonly workers: readonly Worker[];

  constructor(
    jobs: readonly Job[],
    private readonly duties: readonly Duty[],
    private readonly workplace: Workplace,
    private readonly drainForMs: number,
  ) {
    this.workers = jobs.map((job) => new Worker(job, workplace, this.stopping.signal));
    this.started = Promise.race([workplace.deployment.requireCompatible(), this.stopped]);
    this.ended = this.started
      .then(
        () => this.work(),
        () => {},
      )
      // Otherwise calls that are still being retried would keep the process alive.
      .finally(() => workplace.connection.close());
  }

  stop(): void {
    this.stopping.abort();
  }

  private async work(): Promise<void> {
    const failures: unknown[] = [];
    const fail = (error: unknown): void => {
      failures.push(error);
      this.stop();
    };
    // With no handlers, nothing else would keep a running agent's process alive.
    const keepAlive = setInterval(() => {}, 3_600_000);
    const taking = Promise.all([
      ...this.workers.map((worker) => worker.take().catch(fail)),
      ...this.duties.map((duty) => duty(this.workplace, this.stopping.signal).catch(fail)),
    ]);
    await this.stopped;
    clearInterval(keepAlive);

    await this.drain(taking);
    if (failures.length > 0) throw failures[0];
  }

  /** Each step may wait for the hub, so each has a limit. */
  private async drain(taking: Promise<unknown>): Promise<void> {
    const settled = (): Promise<unknown> => taking.then(() => Promise.all(this.workers.map((worker) => worker.idle())));
    for (const worker of this.workers) worker.handBackIdle();
    await atMost(this.drainForMs, settled());
    await atMost(HAND_BACK_MS, Promise.all([...this.workers.map((worker) => worker.abandon()), settled()]));
  }
}

async function atMost(limitMs: number, work: Promise<unknown>): Promise<void> {
  const done = new AbortController();
  await Promise.race([work, sleep(limitMs, undefined, { signal: done.signal }).catch(() => {})]);
  done.abort();
}
