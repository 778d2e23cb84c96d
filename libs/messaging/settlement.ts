import type { Terms } from '#contracts';
import { type Decision, erasable, isoTime, type Registry } from '#log';
import { deliveries, type Delivery, refOf } from './deliveries.js';
import { type DeadReason, deliveryAcked, deliveryDeadLettered, deliveryDiscarded, deliveryFailed } from './events.js';
import type { Hooks } from './hooks.js';
import { termsFor } from './lease.js';

const MAX_BACKOFF_MS = 3_600_000;

export type Failure = { cause: 'NACK'; reason: string; retry: boolean } | { cause: 'LEASE_EXPIRED' };

/** The wait after a failed attempt: it doubles each time, and a random half of it spreads out a crowd of retries. */
export function backoffMs({ backoffMs: firstMs }: Pick<Terms, 'backoffMs'>, attempt: number, random: number): number {
  const fullMs = Math.min(firstMs * 2 ** (attempt - 1), Math.max(firstMs, MAX_BACKOFF_MS));
  return Math.round((fullMs * (1 + random)) / 2);
}

/** Every way that an attempt or a delivery ends. Going through here is what lets the settle hooks see each one. */
export class Settlement {
  constructor(
    private readonly decision: Decision,
    private readonly registry: Registry,
    private readonly hooks: Hooks,
  ) {}

  ack(delivery: Delivery, outputs: { id: string; position: number }[]): void {
    this.decision.append(deliveryAcked, { ...refOf(delivery), outputs });
    this.settled(delivery);
  }

  fail(delivery: Delivery, failure: Failure): void {
    const { attempts: attempt } = delivery;
    const terms = termsFor(delivery, this.registry);
    const rejected = failure.cause === 'NACK' && !failure.retry;
    const isLast = rejected || attempt >= terms.attempts;
    const retryAt = isLast ? null : isoTime(this.decision.nowMs + backoffMs(terms, attempt, Math.random()));
    const body = failure.cause === 'NACK' ? erasable({ reason: failure.reason }) : undefined;

    const data = { ...refOf(delivery), attempt, cause: failure.cause, retryAt, digest: body?.digest };
    this.decision.append(deliveryFailed, data, body);
    if (isLast) this.deadLetter(delivery, rejected ? 'REJECTED' : 'ATTEMPTS_EXHAUSTED');
  }

  deadLetter(delivery: Delivery, reason: DeadReason): void {
    this.decision.append(deliveryDeadLettered, { ...refOf(delivery), reason });
    this.settled(delivery);
  }

  discard(delivery: Delivery, reason: string): void {
    const body = erasable({ reason });
    this.decision.append(deliveryDiscarded, { ...refOf(delivery), digest: body.digest }, body);
    this.settled(delivery);
  }

  private settled(delivery: Delivery): void {
    for (const hook of this.hooks.settle) hook.settle(this.decision.view.require(deliveries, delivery), this.decision);
  }
}
