import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf, senderOf, SpineError } from '#protocol';
import { type Connection, isRetryable } from './connection.js';
import { type Handler, type Message, openContext, Rejection, type Sender } from './context.js';
import type { Reading } from './contract.js';
import { claimsFor, type Deployment, type Standing } from './deployment.js';
import { type Grant, HeldLease, type Leases } from './leases.js';
import { outlastQuota, retryAfterMs, waitForQuota } from './quota.js';
import { keepSubscribed } from './subscription.js';
import type { Received, Verifier } from './verifier.js';

/** A release has no backoff, so a message that could not be checked would come straight back. */
const RECHECK_DELAY_MS = 2000;

const DELIVERIES = `subscription Deliveries($max: Int!, $contracts: [String!], $revision: String, $holding: [ID!]) {
  deliveries(maxInFlight: $max, contracts: $contracts, revision: $revision, holding: $holding) {
    deliveries { lease attempt leaseMs leaseExpiresAt message { position admittedAt header body salt sealId } }
    seals { id token }
  }
}`;

interface Delivery extends Grant {
  attempt: number;
  message: Received & { sealId: string };
}

interface Batch {
  deliveries: Delivery[];
  seals: { id: string; token: string }[];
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

/** Feeds one handler. It claims no more than it can start at once, so no message waits here on a running lease. */
export class Worker {
  private readonly running = new Map<HeldLease, Promise<unknown>>();

  constructor(
    private readonly job: Job,
    private readonly workplace: Workplace,
    private readonly stopping: AbortSignal,
  ) {}

  /**
   * Takes deliveries until `stopping` aborts. Handlers may still be running when it resolves. The hub completes the
   * subscription when what the agent receives changes, and the next one claims what a new report allows.
   */
  take(): Promise<void> {
    const { connection, deployment } = this.workplace;
    const { reading, concurrency } = this.job;
    let standing: Standing | undefined;
    return keepSubscribed<{ deliveries: Batch }>(
      connection,
      {
        query: DELIVERIES,
        variables: async () => {
          standing = await deployment.standing();
          return {
            max: concurrency,
            contracts: claimsFor(standing, reading.contract.ref),
            revision: standing.revision,
            holding: [...this.running.keys()].map(({ id }) => id).slice(-concurrency),
          };
        },
        onData: ({ deliveries }) => this.accept(deliveries),
        onCompleted: () => deployment.forget(standing),
        onInterrupted: (error) => this.workplace.report(error),
      },
      this.stopping,
    );
  }

  /** Resolves once every handler has ended and been settled. */
  async idle(): Promise<void> {
    await Promise.all(this.running.values());
  }

  /** Gives up on the handlers that are still running, and hands their messages back without using an attempt. */
  async abandon(): Promise<void> {
    const abandoned = [...this.running.keys()];
    this.running.clear();
    for (const lease of abandoned) {
      lease.letGo();
      lease.abort(new SpineError('LEASE_LOST', 'The agent is stopping, and has handed this message back.'));
    }
    // One that cannot be handed back expires.
    await Promise.allSettled(abandoned.map(({ id }) => this.workplace.leases.release(id)));
  }

  private accept({ deliveries, seals }: Batch): void {
    const { leases } = this.workplace;
    const tokens = new Map(seals.map(({ id, token }) => [id, token]));
    for (const delivery of deliveries) {
      const lease = new HeldLease(delivery, leases);
      const seal = tokens.get(delivery.message.sealId) ?? '';
      this.track(lease, this.stopping.aborted ? leases.release(lease.id) : this.process(delivery, seal, lease));
    }
  }

  private track(lease: HeldLease, work: Promise<void>): void {
    const settled = work
      .catch((error: unknown) => this.report('Could not settle a message, so the hub will deliver it again', error))
      .finally(() => {
        lease.letGo();
        this.running.delete(lease);
      });
    this.running.set(lease, settled);
  }

  private async process(delivery: Delivery, seal: string, lease: HeldLease): Promise<void> {
    const { leases, outbox } = this.workplace;
    let opened: { message: Message; payload: unknown };
    try {
      opened = await this.open(delivery, seal);
    } catch (error) {
      return this.running.has(lease) ? this.turnDown(delivery, lease, error) : undefined;
    }
    // It may have been abandoned while it was being checked.
    if (!this.running.has(lease)) return;

    const { message, payload } = opened;
    const attempt = openContext({ message, attempt: delivery.attempt, lease }, this.workplace);
    const patience = (): AbortSignal => AbortSignal.any([lease.runningOut, this.stopping]);
    try {
      await this.job.handle(payload, attempt.context);
      const outputs = attempt.close();
      if (this.running.has(lease)) await outlastQuota(() => outbox.ack(lease.id, outputs), Infinity, patience);
    } catch (error) {
      attempt.close();
      if (!this.running.has(lease)) return;
      const waitMs = error instanceof Rejection ? undefined : retryAfterMs(error);
      if (waitMs !== undefined) {
        // A quota says nothing against the message. A release has no backoff, so the wait comes first.
        this.report(`A quota keeps back ${message.id}, which will be handed back`, error);
        await waitForQuota(waitMs, patience());
        return leases.release(lease.id).catch(unlessLeaseLost);
      }
      this.report(`Attempt ${delivery.attempt} at ${message.id} failed`, error);
      await leases.nack(lease.id, reasonFor(error), !(error instanceof Rejection)).catch(unlessLeaseLost);
    }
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
    await leases.release(lease.id).catch(unlessLeaseLost);
  }

  private async open({ message }: Delivery, seal: string): Promise<{ message: Message; payload: unknown }> {
    const { reading } = this.job;
    const { header, body } = await this.workplace.verifier.verify(message, seal, reading.contract.name);
    const { id, contract, parents = [] } = header;
    return {
      message: { id, sender: senderOf(id), contract, parents, key: body.key },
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

/** A lease that is already lost needs no settling: the hub has counted the attempt. */
function unlessLeaseLost(error: unknown): void {
  if (!(error instanceof SpineError && error.code === 'LEASE_LOST')) throw error;
}
