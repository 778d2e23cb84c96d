import type { Decision } from '#log';
import { deliveryPrioritised, refOf } from '#messaging';
import { StoredWaits } from './stored-waits.js';
import { edgesFrom } from './wait-graph.js';

/** Raises a delivery, and all that it waits for, to at least this priority. */
export function passPriority(decision: Decision, start: string, priority: number): void {
  if (priority === 0) return;
  const waits = new StoredWaits(decision.view);
  const reached = new Set([start]);
  for (const node of reached) {
    const delivery = waits.delivery(node);
    if (delivery.priority < priority) decision.append(deliveryPrioritised, { ...refOf(delivery), priority });
    // One that had this priority passed it on when its own waits began.
    else if (node !== start) continue;
    for (const { to } of edgesFrom(waits, node)) reached.add(to);
  }
}
