import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { DatabaseUnavailable } from '#database';
import { forgetUsedAssertions } from '#identity';
import { Discontinued, type EventLog, type Head } from '#log';

/** The longest that a lost NOTIFY delays a delivery, and that an expired lease goes unrecorded. */
const INTERVAL_MS = 250;
const TIDY_INTERVAL_MS = 60_000;

/** Background work on one namespace. Sweeps take turns, so one that must wait on anything but the database detaches. */
export interface Sweep {
  /** `signal` aborts when the hub stops. */
  sweep(head: Head, signal: AbortSignal): Promise<void>;
}

/** The hub's background loop. Each round stands alone, so one that fails is simply followed by the next. */
export class Upkeep {
  private readonly stopping = new AbortController();
  private running: Promise<void> | undefined;
  private databaseAnswers = true;
  private isLeaving = false;
  private tidiedAtMs = 0;

  constructor(
    private readonly log: EventLog,
    private readonly sweeps: readonly Sweep[],
    private readonly logger: Logger,
  ) {}

  get ready(): boolean {
    return this.databaseAnswers && !this.isLeaving;
  }

  start(): void {
    // Each piece of detached work listens for the stop, and Node would take more than ten for a leak.
    setMaxListeners(0, this.stopping.signal);
    this.running = this.loop(this.stopping.signal);
  }

  /** The hub is no longer ready, though its work goes on until `stop`. */
  announceStop(): void {
    this.isLeaving = true;
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async loop(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        await this.round(signal);
        if (!this.databaseAnswers) this.logger.info('The database answers again');
        this.databaseAnswers = true;
      } catch (error) {
        this.report(error);
      }
      await sleep(INTERVAL_MS, undefined, { signal }).catch(() => {});
    }
  }

  private async round(signal: AbortSignal): Promise<void> {
    const heads = await this.log.poll();
    const nowMs = this.log.clock.estimateMs();
    const tidy = nowMs - this.tidiedAtMs >= TIDY_INTERVAL_MS;
    for (const head of heads) {
      for (const each of this.sweeps) await this.contain(() => each.sweep(head, signal));
      if (tidy) await this.contain(() => forgetUsedAssertions(this.log.database, head.namespace, nowMs));
    }
    if (tidy) this.tidiedAtMs = nowMs;
  }

  /** A fault in one sweep or one namespace must not stop the others. */
  private async contain(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (error instanceof DatabaseUnavailable) throw error;
      this.report(error);
    }
  }

  private report(error: unknown): void {
    // The hub says why itself, once, as it stops.
    if (error instanceof Discontinued) return;
    if (!(error instanceof DatabaseUnavailable)) return this.logger.error({ err: error }, 'A sweep failed');
    if (this.databaseAnswers) this.logger.error(`Cannot reach ${this.log.database.engine.location}: ${error.reason}`);
    this.databaseAnswers = false;
  }
}
