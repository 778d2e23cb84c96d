import { effectsOfMessage } from '#effects';
import type { Decision, View } from '#log';
import { deliveries, deliveriesOfMessage, type Delivery, isTask, type Message, messageAt } from '#messaging';
import { authorityOf } from '#policy';
import { taskRows } from '#tasks';

/** Whether an agent or a person may still need a message's text to finish some work. Retention passes over it. */
export function isInUse(message: Message, decision: Decision): boolean {
  const { view } = decision;
  const { position, replyTo, grant } = message;
  const own = deliveriesOfMessage.rows(view, position);
  if (own.some(isOpen)) return true;
  if (own.some(isTask) && isAwaited(view, message)) return true;
  if (replyTo !== null && isAwaited(view, messageAt(view, replyTo))) return true;
  const hasEffects = own.some(({ tags }) => tags !== null);
  if (hasEffects && effectsOfMessage.rows(view, position).some(({ state }) => state === 'UNKNOWN')) return true;
  const authority = grant === position ? authorityOf(decision, grant) : undefined;
  return authority !== undefined && !('fault' in authority);
}

/** A dead letter counts, since nobody has dealt with it yet. */
function isOpen({ state }: Delivery): boolean {
  return state !== 'ACKED' && state !== 'CANCELLED';
}

/** Each attempt of the handler that asked for a task reads its updates and its reply again. */
function isAwaited(view: View, { id }: Message): boolean {
  const { ending, waiter } = view.require(taskRows, { id });
  return ending === null || (waiter !== null && isOpen(view.require(deliveries, waiter)));
}
