import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { z } from 'zod';
import {
  LIMITS,
  type ManifestInput,
  NAME_PATTERN,
  parseDuration,
  printable,
  type Receipt,
  SpineError,
} from '#protocol';
import { Connection, type ConnectOptions } from './connection.js';
import type { Handler } from './context.js';
import type { Contract, Payload, Reading } from './contract.js';
import { DECLARES, type Declaration, isCollecting, manifestOf } from './declaration.js';
import { Leases } from './leases.js';
import { Outbox, type PublishOptions } from './outbox.js';
import { type PinnedKeys, Verifier } from './verifier.js';
import { type Job, Worker, type Workplace } from './worker.js';

const REGISTERED = `query Registered($name: String!) { agent(name: $name) { sends reads { contract } } }`;
const STOP_SIGNALS = ['SIGTERM', 'SIGINT'] as const;

export interface AgentOptions extends ConnectOptions {
  team: string;
  /** Every contract that it may send. What it reads follows from its handlers. */
  sends?: readonly Contract[];
  /** How long a stop waits for running handlers before it hands their messages back. By default `25s`. */
  drainFor?: string;
  pinnedKeys?: PinnedKeys;
  /** Told of failed attempts, refused messages and outages, all of which the agent survives. By default it prints them. */
  onError?: (error: Error) => void;
}

export class Agent implements Declaration {
  private readonly jobs = new Map<string, Job>();
  private readonly drainForMs: number;
  private workplace: Workplace | undefined;
  private shift: { stopping: AbortController; ended: Promise<void> } | undefined;

  constructor(
    readonly name: string,
    private readonly options: AgentOptions,
  ) {
    if (!NAME_PATTERN.test(name)) throw new Error(`${JSON.stringify(name)} cannot be an agent's name.`);
    const drainForMs = parseDuration(options.drainFor ?? '25s');
    if (drainForMs === undefined)
      throw new Error(`\`drainFor\` must be a duration such as 25s, not ${JSON.stringify(options.drainFor)}.`);
    this.drainForMs = drainForMs;
  }

  /** Handles a contract. Returning acks the message; throwing fails the attempt. `concurrency` is 1 by default. */
  on<Input>(reading: Reading<Input>, handle: Handler<Input>, { concurrency = 1 }: { concurrency?: number } = {}): this {
    const { ref } = reading.contract;
    const { max } = LIMITS.leasesPerCall;
    if (this.shift) throw new Error(`${this.name} is running. Add its handlers before it starts.`);
    if (this.jobs.has(ref)) throw new Error(`${this.name} already has a handler for ${ref}.`);
    if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > max) {
      throw new Error(`\`concurrency\` must be a whole number from 1 to ${max}, not ${concurrency}.`);
    }
    const job: Job<Input> = { reading, handle, concurrency };
    this.jobs.set(ref, job);
    return this;
  }

  /** Sends a message from outside a handler. It is durable once this resolves. The agent need not be running. */
  async publish<Schema extends z.ZodType, const Given extends z.input<Schema>>(
    contract: Contract<Schema>,
    payload: Payload<Schema, Given>,
    options: PublishOptions = {},
  ): Promise<Receipt> {
    this.check(contract, payload);
    if (isCollecting())
      throw new Error(`${this.name} publishes as its module loads, so that module cannot be used as a manifest.`);
    return (this.workplace ??= this.connect({})).outbox.publish(contract.ref, payload, options);
  }

  /** Works until SIGTERM, SIGINT or `stop`, then drains. It outlasts outages, and rejects if the hub turns it away. */
  async run(options: ConnectOptions = {}): Promise<void> {
    if (isCollecting()) return;
    await this.start(options);
    const stop = (): void => this.shift?.stopping.abort();
    // Once each, so that a second Ctrl-C ends the process at once.
    for (const signal of STOP_SIGNALS) process.once(signal, stop);
    try {
      await this.shift?.ended;
    } finally {
      for (const signal of STOP_SIGNALS) process.off(signal, stop);
    }
  }

  /** Like `run`, for a process that has a life of its own: it resolves once the agent works, and leaves signals alone. */
  async start(options: ConnectOptions = {}): Promise<void> {
    if (isCollecting()) return;
    const workplace = this.connect(options);
    await this.requireRegistered(workplace.connection);
    if (this.shift) throw new Error(`${this.name} is running already.`);

    this.workplace = workplace;
    const stopping = new AbortController();
    const ended = this.work(workplace, stopping).finally(() => (this.shift = undefined));
    this.shift = { stopping, ended };
    ended.catch((error: unknown) => workplace.report(new Error(`Stopped: ${String(error)}`, { cause: error })));
  }

  /** Takes no more messages, and resolves once those in hand are settled or handed back. */
  async stop(): Promise<void> {
    this.shift?.stopping.abort();
    // A failure has been reported by now.
    await this.shift?.ended.catch(() => {});
  }

  [DECLARES](): ManifestInput {
    const { team, sends = [] } = this.options;
    const readings = [...this.jobs.values()].map(({ reading }) => reading);
    const reads = readings.map(({ contract, fields }) =>
      fields ? { contract: contract.ref, fields: [...fields] } : contract.ref,
    );
    return {
      contracts: manifestOf(...sends, ...readings.map(({ contract }) => contract)).contracts,
      agents: [{ name: this.name, team, sends: sends.map(({ ref }) => ref), reads }],
    };
  }

  private async work(workplace: Workplace, stopping: AbortController): Promise<void> {
    const workers = [...this.jobs.values()].map((job) => new Worker(job, workplace));
    // With no handlers, nothing else would keep a running agent's process alive.
    const keepAlive = workers.length === 0 ? setInterval(() => {}, 3_600_000) : undefined;
    const stopped = once(stopping.signal, 'abort');
    const results = await Promise.allSettled(
      workers.map((worker) => worker.take(stopping.signal).finally(() => stopping.abort())),
    );
    await stopped;
    clearInterval(keepAlive);

    const drained = new AbortController();
    const patience = sleep(this.drainForMs, undefined, { signal: drained.signal }).catch(() => {});
    await Promise.race([Promise.all(workers.map((worker) => worker.idle())), patience]);
    drained.abort();
    await Promise.all(workers.map((worker) => worker.abandon()));

    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
  }

  private connect(overrides: ConnectOptions): Workplace {
    const connection = new Connection({ ...this.options, ...overrides });
    if (connection.name !== this.name) {
      throw new Error(
        `This agent is ${this.name}, and its key is ${connection.name}'s. Point SPINE_KEY at ${this.name}'s key file.`,
      );
    }
    return {
      connection,
      outbox: new Outbox(connection),
      leases: new Leases(connection),
      verifier: new Verifier(connection, this.options.pinnedKeys),
      check: (contract, payload) => this.check(contract, payload),
      report: this.options.onError ?? ((error) => console.error(`${this.name}: ${printable(error.message)}`)),
    };
  }

  private check(contract: Contract, payload: unknown): void {
    if (!this.options.sends?.some(({ ref }) => ref === contract.ref)) {
      throw new SpineError('FORBIDDEN', `${this.name} does not list ${contract.ref} under \`sends\`.`);
    }
    contract.parse(payload);
  }

  /** A declaration that the registry lacks would otherwise show only when the first message fails. */
  private async requireRegistered(connection: Connection): Promise<void> {
    const { agent: registered } = await connection.query<{
      agent: { sends: string[]; reads: { contract: string }[] } | null;
    }>(REGISTERED, { name: this.name });
    const missing = [
      ...(this.options.sends ?? []).flatMap(({ ref }) => (registered?.sends.includes(ref) ? [] : `send ${ref}`)),
      ...[...this.jobs.keys()].flatMap((ref) =>
        registered?.reads.some(({ contract }) => contract === ref) ? [] : `read ${ref}`,
      ),
    ];
    if (missing.length > 0) {
      throw new SpineError(
        'FORBIDDEN',
        `${this.name} is not registered to ${missing.join(' or ')}. Register it with spine apply.`,
      );
    }
  }
}

/** Declares an agent. It connects when it first publishes or starts. */
export function agent(name: string, options: AgentOptions): Agent {
  return new Agent(name, options);
}
