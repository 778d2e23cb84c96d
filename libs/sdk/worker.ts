import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf, type Header, LIMITS, senderOf, SpineError } from '#protocol';
import { Attempt, type Message } from './attempt.js';
import { type Connection, isRetryable } from './connection.js';
import { contextOf, Decline, type Handler, Rejection } from './context.js';
import type { Reading } from './contract.js';
import { claimsFor, type Deployment, type Reported } from './deployment.js';
import { type Grant, HeldLease, type Leases, meansStop } from './leases.js';
import { Outputs, type Sender } from './outputs.js';
import { outlastQuota, retryAfterMs, waitForQuota } from './quota.js';
import { referencesAsGiven } from './references.js';
import { TaskError } from './request.js';
import { Slots } from './slots.js';
import { keepSubscribed } from './subscription.js';
import { endFailed, startProcess, within } from './tracing.js';
import type { Received, Verifier } from './verifier.js';

/** A release has no backoff, so a message that could not be checked would come straight back. */
const RECHECK_DELAY_MS = 2000;

const DELIVERIES = `subscription Deliveries($max: Int!, $contracts: [String!], $revision: String, $holding: [ID!]) {
  deliveries(maxInFlight: $max, contracts: $contracts, revision: $revision, holding: $holding) {
    deliveries { lease attempt leaseMs leaseExpiresAt deadline priority message { position admittedAt header body salt sealId } }
    seals { id token }
    lost
  }
}`;

interface Delivery extends Grant {
  attempt: number;
  deadline: string | null;
  priority: number;
  message: Received & { sealId: string };
}

interface Batch {
  deliveries: Delivery[];
  seals: { id: string; token: string }[];
  lost: string[];
}

/** A delivery, from its arrival until it is settled or handed back. */
interface InHand {
  lease: HeldLease;
  attempt?: Attempt;
  isHandedBack: boolean;
  done: Promise<void>;
  finish: () => void;
}

/** A delivery that has passed every check. */
interface Opened {
  header: Header;
  message: Message;
  payload: unknown;
}

/** One handler of an agent, with what it reads. */
export interface Job<Input = unknown> {
  reading: Reading<Input>;
  handle(...args: Parameters<Handler<Input>>): unknown;
  concurrency: number;
}

export interface Workplace extends Sender {
  connection: Connection;
  deployment: Deployment;
  leases: Leases;
  verifier: Verifier;
  report(error: Error): void;
}

/** Feeds one handler. The hub sends no more than can start at once, not counting the handlers that wait. */
export class Worker {
  private readonly inHand = new Map<string, InHand>();
  private readonly slots: Slots;

  constructor(
    private readonly job: Job,
    private readonly workplace: Workplace,
    private readonly stopping: AbortSignal,
  ) {
    this.slots = new Slots(job.concurrency);
  }

  /**
   * Takes deliveries until `stopping` aborts. Handlers may still be running when it resolves. The hub completes the
   * subscription when what the agent receives changes, and the next one claims what a new report allows.
   */
  take(): Promise<void> {
    const { connection, deployment } = this.workplace;
    const { reading, concurrency } = this.job;
    let reported: Reported | undefined;
    return keepSubscribed<{ deliveries: Batch }>(
      connection,
      {
        query: DELIVERIES,
        variables: async () => {
          reported = await deployment.reported();
          return {
            max: concurrency,
            contracts: claimsFor(reported, reading.contract.ref),
            revision: reported.revision,
            holding: [...this.inHand.values()]
              .flatMap(({ lease }) => (lease.isLost ? [] : lease.id))
              .slice(-LIMITS.leasesPerCall.max),
          };
        },
        onData: ({ deliveries }) => this.accept(deliveries),
        onCompleted: () => deployment.forget(reported),
        onInterrupted: (error) => this.workplace.report(error),
      },
      this.stopping,
    );
  }

  /** Resolves once every message has been settled or handed back. */
  async idle(): Promise<void> {
    await Promise.all([...this.inHand.values()].map(({ done }) => done));
  }

  /** For a stop. A wait may last for days, and another process can take it up where it is. */
  handBackIdle(): void {
    for (const held of this.inHand.values()) if (held.attempt?.isIdle) this.handBack(held);
  }

  /** Gives up on the handlers that are still running. */
  abandon(): Promise<void> {
    for (const held of this.inHand.values()) this.handBack(held);
    return this.idle();
  }

  /** It uses no attempt. */
  private handBack(held: InHand): void {
    if (held.isHandedBack) return;
    held.isHandedBack = true;
    held.lease.lose(new SpineError('LEASE_LOST', 'The agent is stopping, and has handed this message back.'));
    // One that cannot be handed back expires.
    this.workplace.leases.release(held.lease.id).then(held.finish, held.finish);
  }

  private accept({ deliveries, seals, lost }: Batch): void {
    for (const id of lost) {
      const why = 'The hub has ended this lease: its message was cancelled, reassigned or ran out of time.';
      this.inHand.get(id)?.lease.lose(new SpineError('LEASE_LOST', why));
    }
    const tokens = new Map(seals.map(({ id, token }) => [id, token]));
    for (const delivery of deliveries) {
      const held = this.hold(new HeldLease(delivery, this.workplace.leases));
      if (this.stopping.aborted) this.handBack(held);
      else void this.see(held, this.process(delivery, tokens.get(delivery.message.sealId) ?? '', held));
    }
  }

  private hold(lease: HeldLease): InHand {
    let resolve: () => void;
    const done = new Promise<void>((settle) => (resolve = settle));
    const finish = (): void => {
      lease.letGo();
      this.inHand.delete(lease.id);
      resolve();
    };
    const held = { lease, isHandedBack: false, done, finish };
    this.inHand.set(lease.id, held);
    return held;
  }

  private async see(held: InHand, work: Promise<void>): Promise<void> {
    try {
      await work;
    } catch (error) {
      if (!meansStop(error)) this.report('Could not settle a message, so the hub will deliver it again', error);
    } finally {
      if (!held.isHandedBack) held.finish();
    }
  }

  private async process(delivery: Delivery, seal: string, held: InHand): Promise<void> {
    const { lease } = held;
    let opened: Opened;
    try {
      opened = await this.open(delivery, seal);
    } catch (error) {
      return lease.isLost ? undefined : this.turnDown(delivery, lease, error);
    }

    const { connection } = this.workplace;
    const span = startProcess(opened.header, connection.name, delivery.attempt);
    const attempt = new Attempt(opened.message, delivery.attempt, lease, span, {
      connection,
      slots: this.slots,
      onIdle: () => (this.stopping.aborted ? this.handBack(held) : undefined),
    });
    held.attempt = attempt;
    const outputs = new Outputs(attempt, this.workplace);
    try {
      await this.run(attempt, outputs, opened.payload);
      outputs.sent();
      span.end();
    } catch (error) {
      const why: unknown = lease.isLost ? lease.signal.reason : error;
      outputs.dropped(why);
      endFailed(span, why);
      if (!held.isHandedBack) await this.fail(attempt, error);
    }
  }

  private async run(attempt: Attempt, outputs: Outputs, payload: unknown): Promise<void> {
    const { lease } = attempt;
    const { reply } = this.job.reading.contract;
    let returned: unknown;
    try {
      await attempt.begin();
      returned = await within(attempt.span, () =>
        this.job.handle(payload, contextOf(attempt, outputs, this.workplace)),
      );
    } finally {
      await attempt.close();
    }
    if (lease.isLost) throw lease.signal.reason;
    if (reply) outputs.reply(reply, returned);
    const writes = outputs.hasWrites ? await outputs.uploadWrites() : undefined;
    const ack = (): Promise<void> => this.workplace.outbox.ack(lease.id, outputs.messages, writes);
    await outlastQuota(ack, Infinity, () => this.patienceWith(lease));
  }

  private async fail({ lease, message, number }: Attempt, error: unknown): Promise<void> {
    const { leases } = this.workplace;
    if (lease.isLost || meansStop(error))
      return this.report(`Attempt ${number} at ${message.id} was stopped`, lease.isLost ? lease.signal.reason : error);
    if (error instanceof Decline && this.job.reading.contract.reply)
      return leases.decline(lease.id, error.message.trim() || 'Its holder gave no reason.');
    if (error instanceof SpineError && error.code === 'SUSPECT') {
      // The hub holds it, so it comes back only once a person has cleared it.
      this.report(`Attempt ${number} at ${message.id} was stopped`, error);
      return leases.release(lease.id);
    }
    const waitMs = error instanceof Rejection ? undefined : retryAfterMs(error);
    if (waitMs !== undefined) {
      // A quota says nothing against the message. A release has no backoff, so the wait comes first.
      this.report(`A quota keeps back ${message.id}, which will be handed back`, error);
      await waitForQuota(waitMs, this.patienceWith(lease));
      return leases.release(lease.id);
    }
    this.report(`Attempt ${number} at ${message.id} failed`, error);
    await leases.nack(lease.id, reasonFor(error), isWorthRetrying(error));
  }

  private patienceWith(lease: HeldLease): AbortSignal {
    return AbortSignal.any([lease.runningOut, this.stopping]);
  }

  private async turnDown({ message }: Delivery, lease: HeldLease, error: unknown): Promise<void> {
    const { leases } = this.workplace;
    if (!isRetryable(error)) {
      this.report(`Refused the message at position ${message.position}`, error);
      return leases.nack(lease.id, reasonFor(error), false);
    }
    // Not being able to check a message says nothing against it.
    this.report(`Could not check the message at position ${message.position}, and will hand it back`, error);
    await sleep(RECHECK_DELAY_MS, undefined, { signal: this.stopping }).catch(() => {});
    await leases.release(lease.id);
  }

  private async open({ message, deadline, priority }: Delivery, seal: string): Promise<Opened> {
    const { reading } = this.job;
    const { header, body, attestedBy } = await this.workplace.verifier.verify(message, seal, reading.contract.name);
    const { id, contract, parents = [] } = header;
    return {
      header,
      message: {
        id,
        sender: senderOf(id),
        attestedBy,
        contract,
        parents,
        key: body.key,
        objective: body.objective,
        references: referencesAsGiven(body.references),
        confidence: header.confidence,
        deadline: deadline === null ? undefined : new Date(deadline),
        priority,
      },
      payload: reading.parse(body.payload),
    };
  }

  private report(what: string, cause: unknown): void {
    this.workplace.report(new Error(`${what}: ${reasonFor(cause)}`, { cause }));
  }
}

function reasonFor(error: unknown): string {
  return error instanceof SpineError ? `${error.code}: ${error.message}` : causeOf(error);
}

/** A retry resets no budget, changes no rule, and finds a task ended as before. It may, though, reach a worker that applies the pinned version. */
function isWorthRetrying(error: unknown): boolean {
  if (error instanceof SpineError) {
    return error.code === 'POLICY_DENIED' ? error.details.rule === 'spine.version' : error.code !== 'BUDGET_EXCEEDED';
  }
  return !(error instanceof Rejection || error instanceof Decline || error instanceof TaskError);
}
