import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { Leftovers } from './leftovers.js';
import type { Payload } from './payload.js';
import type { Queue, Sender, System } from './system.js';
import { Tally } from './tally.js';

const PATIENCE_MS = 60_000;
const ACK_POLL_MS = 2;

/** One system, set up for one workload, with the means to tell when its work is really done. */
export class Rig<Opened extends Queue = Queue> {
  private constructor(
    readonly queue: Opened,
    private readonly tally: Tally,
    private readonly database: pg.Client,
  ) {}

  static async open<Opened extends Queue>(
    system: System<Opened>,
    setup: { databaseUrl: string; senders: number; leftovers: Leftovers },
  ): Promise<Rig<Opened>> {
    const tally = new Tally();
    const fail = (error: Error): void => tally.fail(error);
    const queue = await system.open({ ...setup, fail, handle: (payload) => tally.handle(payload) });
    const database = new pg.Client(setup.databaseUrl).on('error', fail);
    await database.connect();
    return new Rig(queue, tally, database);
  }

  get senders(): readonly Sender[] {
    return this.queue.senders;
  }

  /** The one for a workload that needs no more. */
  get sender(): Sender {
    const [first] = this.senders;
    if (!first) throw new Error('The system has no sender.');
    return first;
  }

  /** How many messages have been taken from `next`. */
  get issued(): number {
    return this.tally.issued;
  }

  /** A new message. From here on it must be sent, handled and acked, or the benchmark fails. */
  next(): Payload {
    return this.tally.issue();
  }

  allHandled(): Promise<void> {
    return this.tally.allHandled(PATIENCE_MS);
  }

  /** Asks the system's store, since a handler that has returned says nothing about whether its ack has committed. */
  async allAcked(): Promise<void> {
    const untilMs = performance.now() + PATIENCE_MS;
    for (;;) {
      await this.allHandled();
      if (!(await this.queue.hasUnacked(this.database))) return;
      if (performance.now() > untilMs) throw new Error('Some messages were handled, and never acked.');
      await sleep(ACK_POLL_MS);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.queue.close(), this.database.end()]);
  }
}
