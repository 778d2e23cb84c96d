import type { Entry } from '#log';
import { deliveryId, type DeliveryRef, keyOf } from '#messaging';

export interface Attempt {
  messageId: string;
  reader: string | null;
  attempt: number;
  /** Of the claim. */
  position: number;
  claimedAt: string;
  endedAt: string | null;
  outcome: string | null;
  /** The event that ended it, which has the reason. */
  ending: Entry | undefined;
}

/** The events that end a lease. One that names a `cause` in words is known by that. */
const OUTCOMES = new Map([
  ['delivery.acked', 'ACKED'],
  ['delivery.released', 'RELEASED'],
  ['delivery.failed', 'FAILED'],
  ['delivery.declined', 'DECLINED'],
  ['delivery.escalated', 'ESCALATED'],
  ['delivery.reassigned', 'REASSIGNED'],
  ['delivery.dead-lettered', 'DEAD_LETTERED'],
  ['delivery.cancelled', 'CANCELLED'],
]);

/** Each claim with the event that ended it, oldest first. */
export function attemptsIn(entries: readonly Entry[]): Attempt[] {
  const attempts: Attempt[] = [];
  const open = new Map<string, Attempt>();
  for (const entry of entries) {
    const { type, position, at } = entry;
    const outcome = OUTCOMES.get(type);
    if (outcome === undefined && type !== 'delivery.claimed') continue;
    const data = entry.data as DeliveryRef & { attempt: number; cause?: unknown };
    const delivery = deliveryId(keyOf(data));
    if (outcome === undefined) {
      const claim = { messageId: data.id, reader: data.reader, attempt: data.attempt, position, claimedAt: at };
      const attempt: Attempt = { ...claim, endedAt: null, outcome: null, ending: undefined };
      attempts.push(attempt);
      open.set(delivery, attempt);
      continue;
    }
    const ended = { endedAt: at, outcome: typeof data.cause === 'string' ? data.cause : outcome, ending: entry };
    Object.assign(open.get(delivery) ?? {}, ended);
    open.delete(delivery);
  }
  return attempts;
}
