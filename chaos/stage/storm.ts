import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '../random.js';
import { Dispatcher } from './dispatcher.js';
import { type FaultKind, FAULTS } from './faults.js';
import { Gauge } from './gauge.js';
import type { Stage } from './stage.js';

export const FAULT_KINDS = Object.keys(FAULTS) as FaultKind[];

/** No new job is handed out while this many deliveries are open. */
const BACKLOG = 150;
/** Each outlasts a timeout: of a frozen hub's lock, of a statement, and of a client's call. */
const LONG_FAULTS_MS = [17_000, 35_000, 70_000];
/** Longer than any fault, and than any timeout that ends one. */
const PATIENCE_MS = 120_000;

export interface Plan {
  seed: number;
  /** The least that the log must hold. The load goes on until the last fault is over. */
  messages: number;
  faults: number;
}

export interface Struck {
  kind: FaultKind;
  target: string;
  at: string;
  /** How many the log held by then. */
  messages: number;
}

/** The load and the faults, from the first job until every delivery has ended and the clients have stopped. */
export class Storm {
  private readonly struck: Struck[] = [];
  private readonly gauge = new Gauge();
  private readonly dispatcher: Dispatcher;
  private isLoading = true;

  constructor(
    private readonly plan: Plan,
    private readonly stage: Stage,
    private readonly onStrike: (struck: Struck) => void,
  ) {
    this.dispatcher = new Dispatcher(plan.seed, stage.producers);
  }

  async run(stopping: AbortSignal): Promise<Struck[]> {
    const over = new AbortController();
    const signal = AbortSignal.any([stopping, over.signal]);
    const topUp = (): void => (this.isLoading && this.gauge.open < BACKLOG ? this.dispatcher.topUp() : undefined);
    const watching = this.gauge.watch(this.stage.database.cluster.url, topUp, signal);
    try {
      await Promise.race([this.blow(signal), this.failIfStuck(signal)]);
      return this.struck;
    } finally {
      over.abort();
      await watching;
    }
  }

  private async blow(signal: AbortSignal): Promise<void> {
    const { gauge, dispatcher, plan, stage } = this;
    await this.strikeAll(signal);
    // Whatever the last fault hit must work again, too.
    await this.advance(signal);
    await gauge.until(() => gauge.messages >= plan.messages, signal);
    this.isLoading = false;
    await gauge.until(() => dispatcher.unfinished.length === 0, signal);
    await gauge.until(() => gauge.open === 0, signal);
    await Promise.all([...stage.producers, ...stage.workers].map((client) => client.stop()));
  }

  /** A fault waits for progress and not for the one before it, so they overlap wherever work goes on through one. */
  private async strikeAll(signal: AbortSignal): Promise<void> {
    const { stage, plan } = this;
    const failed = new AbortController();
    const either = AbortSignal.any([signal, failed.signal]);
    const lasting: Promise<unknown>[] = [];
    for (const [index, kind] of scheduleOf(plan).entries()) {
      await this.advance(either);
      const random = new Random(plan.seed, `fault ${index}`);
      // The first of each kind is short, which keeps the default run so.
      const durationMs =
        index >= FAULT_KINDS.length && random.oneIn(10) ? random.pick(LONG_FAULTS_MS) : 300 + random.below(1200);
      const { target, over } = await FAULTS[kind]({
        stage,
        random,
        signal,
        lasting: (atLeastMs = 0) => sleep(atLeastMs + durationMs, undefined, { signal }),
      });
      lasting.push(over.catch((error: unknown) => failed.abort(error)));
      const struck = { kind, target, at: new Date().toISOString(), messages: this.gauge.messages };
      this.struck.push(struck);
      this.onStrike(struck);
    }
    await Promise.all(lasting);
    either.throwIfAborted();
  }

  /** Waits for one fault's share of the messages. */
  private advance(signal: AbortSignal): Promise<void> {
    const { gauge, plan } = this;
    const goal = gauge.messages + plan.messages / (plan.faults + 1);
    return gauge.until(() => gauge.messages >= goal, signal);
  }

  private async failIfStuck(signal: AbortSignal): Promise<never> {
    const { gauge, dispatcher } = this;
    for (let before = -1; gauge.messages > before; await sleep(PATIENCE_MS, undefined, { signal })) {
      before = gauge.messages;
    }
    throw new Error(
      `No message was added for ${PATIENCE_MS / 1000} s, with ${gauge.open} deliveries open and these jobs unfinished: ` +
        JSON.stringify(dispatcher.unfinished),
    );
  }
}

/** Every kind comes once before any comes again. */
export function scheduleOf({ seed, faults }: Pick<Plan, 'seed' | 'faults'>): FaultKind[] {
  const random = new Random(seed, 'schedule');
  const rounds = Array.from({ length: Math.ceil(faults / FAULT_KINDS.length) }, () => random.shuffled(FAULT_KINDS));
  return rounds.flat().slice(0, faults);
}
