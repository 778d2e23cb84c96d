import type { z } from 'zod';
import {
  causeOf,
  type Deprecation,
  LIMITS,
  type ManifestInput,
  NAME_PATTERN,
  parseDuration,
  printable,
  type Receipt,
  SpineError,
} from '#protocol';
import { type Approval, awaitApproval } from './authority.js';
import { Connection, type ConnectOptions } from './connection.js';
import type { Handler } from './context.js';
import { type Contract, type Exactly, type Payload, type Reading, requireSendable, type Task } from './contract.js';
import { DECLARES, type Declaration, isCollecting, manifestOf } from './declaration.js';
import { Deployment } from './deployment.js';
import { type Duty, hearNotices, judgeReplies, type Notice, type Submission } from './duties.js';
import { Leases } from './leases.js';
import { Outbox, type PublishOptions } from './outbox.js';
import { Records } from './records.js';
import { awaitReply, replyOf, type RequestOptions } from './request.js';
import { Shift } from './shift.js';
import { linkedTo, unlessAborted } from './signals.js';
import { judge, retract, type Verdict, type Verification } from './trust.js';
import { type SealPolicy, Verifier } from './verifier.js';
import type { Job, Workplace } from './worker.js';

const STOP_SIGNALS = ['SIGTERM', 'SIGINT'] as const;

export interface AgentOptions extends ConnectOptions, SealPolicy {
  team: string;
  /** Every contract that it may send. What it reads follows from its handlers. */
  sends?: readonly Contract[];
  /** With `false`, it can send only from a handler, so all that it does is charged to a run that another began. */
  startsRuns?: boolean;
  /** Publishes an agent card that names its tasks, and lets A2A clients with a token send them. */
  a2a?: boolean;
  /** The classes of action that it needs no approval for, such as `write` or `write:claims.payout`. */
  allow?: readonly string[];
  /** The actions that it may hand on in a grant, such as `send:claims.*` or `effect:bank.pay`. */
  delegates?: readonly string[];
  /** Set it where the agent takes input from outside, such as the web or mail. All that it sends is then marked. */
  untrusted?: boolean;
  /** The contracts whose messages from this agent lose that mark. */
  sanitises?: readonly Contract[];
  /** `sunset` is a date, and `replacement` is another agent's name. */
  deprecated?: Deprecation;
  /** How long a stop waits for running handlers before it hands their messages back. By default `25s`. */
  drainFor?: string;
  /** Told of failed attempts, refused messages and outages, all of which the agent survives. By default it prints them. */
  onError?: (error: Error) => void;
}

/** A handler that returns just what the reply declares. Where no reply is known, any handler will do. */
type Replying<Input, Reply extends z.ZodType, Given> = [Reply] extends [never]
  ? unknown
  : unknown extends z.input<Reply>
    ? unknown
    : Handler<Input, z.input<Reply> & Exactly<Given, z.input<Reply>>>;

/** For sending and asking from outside a handler. */
interface Line {
  connection: Connection;
  outbox: Outbox;
  verifier: Verifier;
}

export class Agent implements Declaration {
  private readonly jobs = new Map<string, Job>();
  private readonly duties = new Map<string, Duty>();
  private readonly drainForMs: number;
  private readonly report: (error: Error) => void;
  /** It has a connection of its own, since a shift closes the one that it works on. */
  private line: Line | undefined;
  /** For calls that come before any send. */
  private spare: Connection | undefined;
  private mentioned: Promise<void> | undefined;
  private shift: Shift | undefined;

  constructor(
    readonly name: string,
    private readonly options: AgentOptions,
  ) {
    if (!NAME_PATTERN.test(name)) throw new Error(`${JSON.stringify(name)} cannot be an agent's name.`);
    const drainForMs = parseDuration(options.drainFor ?? '25s');
    if (drainForMs === undefined)
      throw new Error(`\`drainFor\` must be a duration such as 25s, not ${JSON.stringify(options.drainFor)}.`);
    this.drainForMs = drainForMs;
    this.report = options.onError ?? ((error) => console.error(`${name}: ${printable(error.message)}`));
  }

  /**
   * Handles a contract. Returning acks the message, and for a task gives the reply; throwing fails the attempt.
   * `concurrency` is 1 by default.
   */
  on<Input, Reply extends z.ZodType = z.ZodType, Given = unknown>(
    reading: Reading<Input, Reply>,
    handle: Handler<Input, Given> & NoInfer<Replying<Input, Reply, Given>>,
    { concurrency = 1 }: { concurrency?: number } = {},
  ): this {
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

  /**
   * Is told, at least once, of each message or record that this agent consumed and that was then retracted or became
   * suspect. The hub keeps a notice until `handle` has returned.
   */
  onSuspect(handle: (notice: Notice) => unknown): this {
    return this.take('notices', hearNotices(handle));
  }

  /** Judges each reply that a task's contract holds for a verdict. The contract lists this agent under `evaluators`. */
  evaluate<Schema extends z.ZodType, Reply extends z.ZodType>(
    task: Task<Schema, Reply>,
    evaluate: (submission: Submission<z.output<Schema>, z.output<Reply>>) => Verdict | Promise<Verdict>,
  ): this {
    return this.take(`the replies to ${task.ref}`, judgeReplies(task, evaluate));
  }

  /** Records and memory, from outside a handler. */
  get records(): Records {
    return new Records(this.connection);
  }

  /** Records a verdict on another agent's message, and resolves with what all its verdicts come to. */
  judge(id: string, verdict: Verdict): Promise<Verification> {
    return judge(this.connection, id, verdict);
  }

  /** Takes back a message, a version of a record or an outside read of this agent's, and marks all that rests on it. */
  retract(id: string, reason: string): Promise<void> {
    return retract(this.connection, id, reason);
  }

  /** Sends a message from outside a handler. It is durable once this resolves. The agent need not be running. */
  async publish<Schema extends z.ZodType, const Given extends z.input<Schema>>(
    contract: Contract<Schema>,
    payload: Payload<Schema, Given>,
    options: PublishOptions = {},
  ): Promise<Receipt> {
    return this.send(this.lineFor(contract, payload), contract, payload, options);
  }

  /**
   * Asks for a task from outside a handler, and resolves with its reply. Any other end is a `TaskError`. `signal` ends
   * the wait and not the task, which a call with the same `idempotencyKey` takes up again.
   */
  async request<Schema extends z.ZodType, Reply extends z.ZodType, const Given extends z.input<Schema>>(
    task: Task<Schema, Reply>,
    payload: Payload<Schema, Given>,
    options: RequestOptions & PublishOptions & { signal?: AbortSignal | undefined } = {},
  ): Promise<z.output<Reply>> {
    replyOf(task);
    const line = this.lineFor(task, payload);
    using wait = linkedTo(options.signal);
    const { signal } = wait;
    signal.throwIfAborted();
    const reply = this.send(line, task, payload, options).then((receipt) =>
      awaitReply({ ...line, signal, isPatient: false }, task, receipt, options),
    );
    return (await unlessAborted(reply, signal)) as z.output<Reply>;
  }

  /** Resolves once a message that this agent sent no longer waits for approval, or with undefined if it never did. */
  async approvalOf(id: string, options: { signal?: AbortSignal | undefined } = {}): Promise<Approval | undefined> {
    using wait = linkedTo(options.signal);
    const { connection } = this;
    // A person may take days, so this outlasts any outage.
    return await unlessAborted(awaitApproval({ connection, signal: wait.signal, isPatient: true }, id), wait.signal);
  }

  /** Works until SIGTERM, SIGINT or `stop`, then drains. It outlasts outages, and rejects if the hub turns it away. */
  async run(options: ConnectOptions = {}): Promise<void> {
    if (isCollecting()) return;
    const { shift, started } = this.begin(options);
    const stop = (): void => shift.stop();
    // Once each, so that a second Ctrl-C ends the process at once.
    for (const signal of STOP_SIGNALS) process.once(signal, stop);
    try {
      await started;
      await shift.ended;
    } finally {
      for (const signal of STOP_SIGNALS) process.off(signal, stop);
    }
  }

  /** Like `run`, for a process that has a life of its own: it resolves once the agent works, and leaves signals alone. */
  async start(options: ConnectOptions = {}): Promise<void> {
    if (!isCollecting()) await this.begin(options).started;
  }

  /** Takes no more messages, and resolves once those in hand are settled or handed back. It also ends a pending start. */
  async stop(): Promise<void> {
    this.shift?.stop();
    // A failure has been reported by now.
    await this.shift?.ended.catch(() => {});
  }

  [DECLARES](): ManifestInput {
    const { team, sends = [], deprecated, startsRuns, a2a, allow, delegates, untrusted, sanitises } = this.options;
    const reads = this.readings.map(({ contract, fields }) =>
      fields ? { contract: contract.ref, fields: [...fields] } : contract.ref,
    );
    const { contracts } = manifestOf(...sends, ...this.readings.map(({ contract }) => contract));
    return {
      // This agent's copy of another team's contract may be old, and must not undo that team's terms or deprecation.
      contracts: contracts?.map((entry) => (entry.owner === team ? entry : { ...entry, ifAbsent: true })),
      agents: [
        {
          name: this.name,
          team,
          sends: sends.map(({ ref }) => ref),
          reads,
          ...(deprecated && { deprecated }),
          ...(startsRuns !== undefined && { startsRuns }),
          ...(a2a && { a2a }),
          ...(allow && { allow: [...allow] }),
          ...(delegates && { delegates: [...delegates] }),
          ...(untrusted && { untrusted }),
          ...(sanitises && { sanitises: sanitises.map(({ name }) => name) }),
        },
      ],
    };
  }

  private begin(options: ConnectOptions): { shift: Shift; started: Promise<void> } {
    if (this.shift) throw new Error(`${this.name} is running already.`);
    const line = this.lineOn(this.connect(options));
    const shift = new Shift(
      [...this.jobs.values()],
      [...this.duties.values()],
      this.workplaceOn(this.connect(options)),
      this.drainForMs,
    );
    this.shift = shift;
    const over = shift.ended.then(
      () => (this.shift = undefined),
      (error: unknown) => {
        this.shift = undefined;
        this.report(new Error(`Stopped: ${causeOf(error)}`, { cause: error }));
      },
    );
    const started = shift.started.then(
      () => void (this.line = line),
      async (error: unknown) => {
        // So that the caller can start again at once.
        await over;
        throw error;
      },
    );
    return { shift, started };
  }

  private take(what: string, duty: Duty): this {
    if (this.shift) throw new Error(`${this.name} is running. Add its handlers before it starts.`);
    if (this.duties.has(what)) throw new Error(`${this.name} already has a handler for ${what}.`);
    this.duties.set(what, duty);
    return this;
  }

  private get connection(): Connection {
    return this.line?.connection ?? (this.spare ??= this.connect({}));
  }

  private get readings(): Reading<unknown>[] {
    return [...this.jobs.values()].map(({ reading }) => reading);
  }

  private connect(overrides: ConnectOptions): Connection {
    const connection = new Connection({ ...this.options, ...overrides });
    if (connection.name !== this.name) {
      throw new Error(
        `This agent is ${this.name}, and its key is ${connection.name}'s. Point SPINE_KEY at ${this.name}'s key file.`,
      );
    }
    return connection;
  }

  private lineFor(contract: Contract, payload: unknown): Line {
    this.check(contract, payload);
    if (isCollecting())
      throw new Error(`${this.name} publishes as its module loads, so that module cannot be used as a manifest.`);
    if (!this.line) {
      this.line = this.lineOn(this.connect({}));
      this.mentioned = new Deployment(this.line.connection, this.options.sends ?? [], [], this.report).mention();
    }
    return this.line;
  }

  private async send({ outbox }: Line, { ref }: Contract, payload: unknown, options: PublishOptions): Promise<Receipt> {
    const [receipt] = await Promise.all([outbox.publish(ref, payload, options), this.mentioned]);
    return receipt;
  }

  private lineOn(connection: Connection): Line {
    return { connection, outbox: new Outbox(connection), verifier: new Verifier(connection, this.options) };
  }

  private workplaceOn(connection: Connection): Workplace {
    return {
      ...this.lineOn(connection),
      deployment: new Deployment(connection, this.options.sends ?? [], this.readings, this.report),
      leases: new Leases(connection),
      check: (contract, payload) => this.check(contract, payload),
      report: this.report,
    };
  }

  private check(contract: Contract, payload: unknown): void {
    if (!this.options.sends?.some(({ ref }) => ref === contract.ref)) {
      throw new SpineError('FORBIDDEN', `${this.name} does not list ${contract.ref} under \`sends\`.`);
    }
    requireSendable(contract, payload);
  }
}

/** Declares an agent. It connects when it first publishes or starts. */
export function agent(name: string, options: AgentOptions): Agent {
  return new Agent(name, options);
}
