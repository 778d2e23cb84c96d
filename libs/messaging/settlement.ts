import { readersOf, type Terms } from '#contracts';
import { type Decision, erasable, isoTime, type Registry } from '#log';
import { deliveries, type Delivery, isHeldReply, isUnsettled, refOf } from './deliveries.js';
import type { DeadReason } from './delivery-ref.js';
import {
  deliveryAcked,
  deliveryCancelled,
  deliveryDeadLettered,
  deliveryDeclined,
  deliveryDiscarded,
  deliveryEscalated,
  deliveryFailed,
  deliveryReassigned,
  deliveryReleased,
  holdLifted,
} from './events.js';
import type { Hooks } from './hooks.js';
import { termsFor } from './lease.js';
import { obstacleTo } from './routing.js';

const MAX_BACKOFF_MS = 3_600_000;

export interface Failure {
  cause: 'NACK' | 'DECLINED' | 'LEASE_EXPIRED';
  reason?: string;
  /** False where another attempt cannot help. */
  retry: boolean;
}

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
    this.decision.append(deliveryAcked, Object.assign(refOf(delivery), { outputs }));
    this.runHooks(delivery);
  }

  release(delivery: Delivery): void {
    this.decision.append(deliveryReleased, refOf(delivery));
    this.runHooks(delivery);
  }

  fail(delivery: Delivery, { cause, reason, retry }: Failure): void {
    const { decision } = this;
    const { attempts: attempt } = delivery;
    const ref = refOf(delivery);
    const terms = termsFor(delivery, this.registry);
    const isLast = !retry || attempt >= terms.attempts;
    const retryAt = isLast ? null : isoTime(decision.nowMs + backoffMs(terms, attempt, Math.random()));
    const body = reason === undefined ? undefined : erasable({ reason });
    decision.append(deliveryFailed, { ...ref, attempt, cause, retryAt, digest: body?.digest }, body);

    if (isLast) {
      const next = this.nextInLine(delivery, terms);
      if (next) decision.append(deliveryEscalated, { ...ref, ...next });
      else if (cause === 'DECLINED') decision.append(deliveryDeclined, ref);
      else decision.append(deliveryDeadLettered, { ...ref, reason: retry ? 'ATTEMPTS_EXHAUSTED' : 'REJECTED' });
    }
    this.runHooks(delivery);
  }

  lift(delivery: Delivery, hold: string): void {
    this.decision.append(holdLifted, { ...refOf(delivery), hold });
    const freed = this.decision.view.require(deliveries, delivery);
    if (!isHeldReply(freed) || freed.state !== 'QUEUED') return;
    // A deadline or a revocation counts from its moment, even if the sweep has yet to come.
    const obstacle = obstacleTo(freed, this.registry, this.decision.nowMs);
    if (obstacle) this.deadLetter(freed, obstacle);
    else this.ack(freed, []);
  }

  reassign(task: Delivery, to: string | null, reason: string): void {
    const body = erasable({ reason });
    this.decision.append(deliveryReassigned, { ...refOf(task), to, digest: body.digest }, body);
    this.runHooks(task);
  }

  deadLetter(delivery: Delivery, reason: DeadReason): void {
    this.decision.append(deliveryDeadLettered, { ...refOf(delivery), reason });
    this.runHooks(delivery);
  }

  discard(delivery: Delivery, reason: string): void {
    const body = erasable({ reason });
    this.decision.append(deliveryDiscarded, { ...refOf(delivery), digest: body.digest }, body);
    this.runHooks(delivery);
  }

  /** `cause` is the position of the event that has the reason. */
  cancel(delivery: Delivery, cause: number): void {
    this.decision.append(deliveryCancelled, { ...refOf(delivery), cause });
    this.runHooks(delivery);
  }

  /** Who a task is escalated to. The agent gets it only once, so that a task cannot go round for ever. */
  private nextInLine(task: Delivery, { escalate = {} }: Terms): { agent: string } | { team: string } | undefined {
    const { agent, team } = escalate;
    const isUntried = agent !== undefined && agent !== task.reader && !task.formerReaders?.includes(agent);
    if (isUntried && readersOf(this.registry, task.contract).has(agent)) return { agent };
    return team === undefined ? undefined : { team };
  }

  private runHooks(before: Delivery): void {
    const { decision } = this;
    // Read anew for each, since a hook may have changed it.
    const current = (): Delivery => decision.view.require(deliveries, before);
    if (before.state === 'LEASED') for (const hook of this.hooks.settle) hook.attemptEnded?.(current(), decision);
    if (!isUnsettled(current())) for (const hook of this.hooks.settle) hook.settle?.(current(), decision);
  }
}
