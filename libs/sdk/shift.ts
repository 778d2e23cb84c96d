import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from './worker.js';

/** One stretch of an agent's work, from its start to the end of its drain. */
export class Shift {
  /** Rejects if the hub turned the agent away, but only once it has drained. */
  readonly ended: Promise<void>;
  private readonly stopping = new AbortController();

  constructor(
    private readonly workers: readonly Worker[],
    private readonly drainForMs: number,
  ) {
    this.ended = this.work();
  }

  stop(): void {
    this.stopping.abort();
  }

  private async work(): Promise<void> {
    const { signal } = this.stopping;
    // With no handlers, nothing else would keep a running agent's process alive.
    const keepAlive = this.workers.length === 0 ? setInterval(() => {}, 3_600_000) : undefined;
    const stopped = once(signal, 'abort');
    const results = await Promise.allSettled(
      this.workers.map((worker) => worker.take(signal).finally(() => this.stop())),
    );
    await stopped;
    clearInterval(keepAlive);

    await this.drain();
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
  }

  private async drain(): Promise<void> {
    const drained = new AbortController();
    const patience = sleep(this.drainForMs, undefined, { signal: drained.signal }).catch(() => {});
    await Promise.race([Promise.all(this.workers.map((worker) => worker.idle())), patience]);
    drained.abort();
    await Promise.all(this.workers.map((worker) => worker.abandon()));
  }
}
