import type { View } from '#log';
import {
  deliveries,
  deliveriesOfMessage,
  type Delivery,
  deliveryId,
  HEAD_START_MS,
  NOBODY,
  parseDeliveryId,
  waitsOf,
} from '#messaging';
import { lineOf } from './lines.js';
import { claimsOf, claimsOnLock, type LockClaim } from './lock-claims.js';
import type { Edge, LockRequest, Waits } from './wait-graph.js';

/** The wait-for graph as a decision's view has it. Rows are loaded as a walk reaches them. */
export class StoredWaits implements Waits {
  constructor(private readonly view: View) {}

  delivery(node: string): Delivery {
    const key = parseDeliveryId(node);
    if (!key) throw new Error(`${node} is not the id of a delivery.`);
    return this.view.require(deliveries, key);
  }

  awaitedBy(from: string): Edge[] {
    const delivery = this.delivery(from);
    const tasks = waitsOf(delivery).flatMap(({ kind, on }) => (kind === 'task' ? on : []));
    // One round trip for a whole fan-out.
    this.view.ensure(...tasks.map((message) => deliveriesOfMessage.need(message)));
    const edges = tasks.map((message): Edge => ({ from, to: deliveryId({ message, slot: NOBODY }), kind: 'task' }));

    // Those between have never run, so they wait for nothing but the front. Skipping them keeps a long line cheap.
    const line = lineOf(this.view, delivery);
    if (!line || line.front === delivery.message) return edges;
    return [...edges, { from, to: deliveryId({ message: line.front, slot: line.slot }), kind: 'order' }];
  }

  requestsBy(node: string): LockRequest[] {
    const requests = requestsAmong(claimsOf(this.view, this.delivery(node)));
    this.view.ensure(...requests.flatMap(({ locks }) => locks.map((lock) => claimsOnLock.need(lock))));
    return requests;
  }

  requestsFor(lock: string): LockRequest[] {
    return requestsAmong(claimsOnLock.rows(this.view, lock));
  }

  holderOf(lock: string): string | undefined {
    return claimsOnLock.rows(this.view, lock).find(({ token }) => token !== null)?.claimant;
  }
}

/** Each request lists only those of its locks that are among `claims`. */
function requestsAmong(claims: readonly LockClaim[]): LockRequest[] {
  const requests = new Map<number, LockRequest>();
  for (const { request: position, claimant: node, lock, askedAtMs, priority, token } of claims) {
    if (token !== null) continue;
    const locks = [...(requests.get(position)?.locks ?? []), lock];
    requests.set(position, { position, node, locks, rankMs: askedAtMs - priority * HEAD_START_MS });
  }
  return [...requests.values()];
}
