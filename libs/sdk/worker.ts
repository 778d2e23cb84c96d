import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf, senderOf, SpineError } from '#protocol';
import { type Connection, isRetryable } from './connection.js';
import { type Handler, type Message, openContext, Rejection, type Sender } from './context.js';
import type { Reading } from './contract.js';
import type { Deployment } from './deployment.js';
import { type Grant, HeldLease, type Leases } from './leases.js';
import { keepSubscribed } from './subscription.js';
import type { Received, Verifier } from './verifier.js';

const UNREGISTERED_RECHECK_MS = 5000;

const DELIVERIES = `subscription Deliveries($max: Int!, $contracts: [String!], $holding: [ID!]) {
  deliveries(maxInFlight: $max, contracts: $contracts, holding: $holding) {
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
  ) {}

  /** Takes deliveries until `stopping` aborts. Handlers may still be running when it resolves. */
  async take(stopping: AbortSignal): Promise<void> {
    const { deployment } = this.workplace;
    const { ref } = this.job.reading.contract;
    while (!stopping.aborted) {
      const claims = deployment.claimsFor(ref);
      try {
        // A handler of a version that is not registered, or no longer, waits in case that changes.
        if (claims.length === 0) await sleep(UNREGISTERED_RECHECK_MS, undefined, { signal: stopping }).catch(() => {});
        else await this.subscribe(claims, stopping);
        if (!stopping.aborted) await deployment.report();
      } catch (error) {
        if (isRetryable(error)) continue;
        if (claims.length === 0 || !(error instanceof SpineError) || error.code !== 'FORBIDDEN') throw error;
        // The registry has moved on to other versions. This code may be able to read those too.
        await deployment.report();
        if (deployment.claimsFor(ref).join() === claims.join()) throw error;
      }
    }
  }

  private subscribe(contracts: readonly string[], stopping: AbortSignal): Promise<void> {
    const { connection, leases } = this.workplace;
    const { concurrency } = this.job;
    return keepSubscribed<{ deliveries: Batch }>(
      connection,
      {
        query: DELIVERIES,
        variables: () => ({
          max: concurrency,
          contracts,
          holding: [...this.running.keys()].map(({ id }) => id).slice(-concurrency),
        }),
        onData: ({ deliveries: { deliveries, seals } }) => {
          const tokens = new Map(seals.map(({ id, token }) => [id, token]));
          for (const delivery of deliveries) {
            const lease = new HeldLease(delivery, leases);
            const seal = tokens.get(delivery.message.sealId) ?? '';
            this.track(lease, stopping.aborted ? leases.release(lease.id) : this.process(delivery, seal, lease));
          }
        },
        onInterrupted: (error) => this.workplace.report(error),
      },
      stopping,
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
      // Not being able to check a message says nothing against it.
      if (isRetryable(error) || (error instanceof SpineError && error.code === 'UNAUTHENTICATED'))
        return leases.release(lease.id);
      this.report(`Refused the message at position ${delivery.message.position}`, error);
      return leases.nack(lease.id, reasonFor(error), false);
    }

    const { message, payload } = opened;
    const attempt = openContext({ message, attempt: delivery.attempt, lease }, this.workplace);
    try {
      await this.job.handle(payload, attempt.context);
      const outputs = attempt.close();
      if (this.running.has(lease)) await outbox.ack(lease.id, outputs);
    } catch (error) {
      attempt.close();
      if (!this.running.has(lease)) return;
      this.report(`Attempt ${delivery.attempt} at ${message.id} failed`, error);
      await leases.nack(lease.id, reasonFor(error), !(error instanceof Rejection)).catch(unlessLeaseLost);
    }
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

/** A lease that is already lost needs no nack: the hub has counted the attempt. */
function unlessLeaseLost(error: unknown): void {
  if (!(error instanceof SpineError && error.code === 'LEASE_LOST')) throw error;
}
