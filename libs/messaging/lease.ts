import { requireContract, type Terms, termsOf } from '#contracts';
import type { Access } from '#identity';
import { type Decision, isoTime, type Need, type Registry } from '#log';
import { randomSalt, SpineError } from '#protocol';
import { deliveries, type Delivery, isTask, isUnsettled, refOf, wasClaimedBy } from './deliveries.js';
import { deliveryId, type DeliveryKey, NOBODY, parseDeliveryId } from './delivery-ref.js';
import { deliveryClaimed } from './events.js';
import { isInReadScope } from './read-scope.js';
import { obstacleTo } from './routing.js';

export function termsFor({ contract, message }: Delivery, registry: Registry): Terms {
  return termsOf(requireContract(registry, contract), message);
}

/** Starts an attempt, and returns the delivery under its new lease. The lease's id ends in that of the delivery. */
export function grantLease(decision: Decision, delivery: Delivery, reader: string, registry: Registry): Delivery {
  const { id, message, task } = refOf(delivery);
  decision.append(deliveryClaimed, {
    id,
    message,
    reader,
    task,
    attempt: delivery.attempts + 1,
    lease: `${randomSalt().toString('base64url', 0, 9)}@${deliveryId(delivery)}`,
    expiresAt: isoTime(decision.nowMs + termsFor(delivery, registry).leaseMs),
  });
  return decision.view.require(deliveries, delivery);
}

/** When a lease ends. One that was open during an outage gets one lease length from the outage's end. */
export function expiryOf(delivery: Delivery, { resumedAtMs }: Decision, registry: Registry): number {
  const expiresAtMs = delivery.expiresAtMs ?? 0;
  const interrupted = (delivery.claimedAtMs ?? 0) < resumedAtMs;
  return interrupted ? Math.max(expiresAtMs, resumedAtMs + termsFor(delivery, registry).leaseMs) : expiresAtMs;
}

/** A lease as an agent presents it: perhaps current, perhaps stale, perhaps never real. */
export class PresentedLease {
  /** Undefined where it cannot be one of this agent's. */
  private readonly key: DeliveryKey | undefined;

  constructor(
    readonly id: string,
    private readonly access: Access,
  ) {
    const key = parseDeliveryId(id.slice(id.indexOf('@') + 1));
    const { name } = access.requireAgent();
    this.key = key?.slot === name || key?.slot === NOBODY ? key : undefined;
  }

  needs(next?: (delivery: Delivery) => readonly Need[]): Need[] {
    return this.key ? [deliveries.row(this.key, next)] : [];
  }

  /** The delivery that this lease holds or has acked. */
  delivery({ view }: Decision): Delivery | undefined {
    const delivery = this.key && view.get(deliveries, this.key);
    if (delivery?.lease !== this.id || delivery.reader !== this.access.caller.name) return undefined;
    if (isInReadScope(this.access, delivery.contract)) return delivery;
    throw new SpineError('FORBIDDEN', `This token's scope does not include read:${delivery.contract}.`);
  }

  /** The delivery, if this lease is still its current one. */
  require(decision: Decision): Delivery {
    const delivery = this.delivery(decision);
    if (delivery?.state !== 'LEASED') throw lost("is not a current lease of this agent's");
    // The clock decides, not the sweep, so that a late sweep cannot widen the window.
    if (decision.nowMs >= expiryOf(delivery, decision, this.access.registry)) throw lost('has expired');
    const obstacle = obstacleTo(delivery, this.access.registry, decision.nowMs);
    if (obstacle) throw lost(`is void, since its delivery is becoming a dead letter (${obstacle})`);
    return delivery;
  }

  /** Whether it is for a task that this agent has held, and that has ended since. */
  isForClosedTask({ view, nowMs }: Decision): boolean {
    const task = this.key && view.get(deliveries, this.key);
    if (!task || !isTask(task) || !wasClaimedBy(task, this.access.caller.name)) return false;
    return !isUnsettled(task) || nowMs >= (task.deadlineAtMs ?? Infinity);
  }
}

function lost(fault: string): SpineError {
  return new SpineError('LEASE_LOST', `This lease ${fault}. Stop working on its message.`);
}
