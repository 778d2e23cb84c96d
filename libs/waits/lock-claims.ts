import { bodies, lookup, type Need, on, parseBody, type Projection, Table, type View } from '#log';
import {
  beginWait,
  deliveries,
  type Delivery,
  deliveryId,
  type DeliveryKey,
  deliveryPrioritised,
  endWait,
  keyOf,
  tagged,
} from '#messaging';
import { sha256 } from '#protocol';
import { lockGranted, lockReleased, lockRequested } from './events.js';

const TAG = 'locks';

/** One lock that one delivery holds or waits for. The row lasts only as long as that does. */
export interface LockClaim extends DeliveryKey {
  /** The position of the event whose erasable text has the name. */
  request: number;
  /** The name's index there. */
  item: number;
  /** The name's hash. */
  lock: string;
  /** The delivery's id. */
  claimant: string;
  askedAtMs: number;
  /** That of the delivery, so that ranking a crowd of waiters loads none of them. */
  priority: number;
  /** Null while it waits. */
  token: number | null;
}

/** As JSON, so that two lone surrogates are two locks. */
export const lockNamed = (name: string): string => sha256(JSON.stringify(name));
export const changeOf = (lock: string): string => `lock:${lock}`;

export const lockClaims = new Table<LockClaim, 'request' | 'item'>({
  name: 'lock_claims',
  kind: 'mutable',
  key: ['request', 'item'],
  columns: {
    request: 'bigint',
    item: 'integer',
    lock: 'text',
    claimant: 'text',
    message: 'bigint',
    slot: 'text',
    askedAtMs: 'bigint',
    priority: 'integer',
    token: 'bigint',
  },
  topics: ({ lock }) => [changeOf(lock)],
});

export const claimsOnLock = lookup(lockClaims, 'lock');
const claimsOfClaimant = lookup(lockClaims, 'claimant');

/** Loads nothing for a delivery that has none. */
export function claimsOf(view: View, delivery: Delivery): LockClaim[] {
  return delivery.tags?.includes(TAG) ? claimsOfClaimant.rows(view, deliveryId(delivery)) : [];
}

export function needClaimsOf(delivery: Delivery): Need[] {
  return delivery.tags?.includes(TAG) ? [claimsOfClaimant.need(deliveryId(delivery))] : [];
}

/** The names that a request asked for. Empty once they have been erased. */
export function namesAt(view: View, position: number): string[] {
  return parseBody<{ names: string[] }>(view.get(bodies, { position }))?.names ?? [];
}

function claimantWithClaims(key: DeliveryKey): Need[] {
  return [deliveries.row(key), claimsOfClaimant.need(deliveryId(key))];
}

export const lockClaimsProjection: Projection = {
  tables: [lockClaims],
  reactions: [
    on(lockRequested, {
      needs: ({ data, position }) => [deliveries.row(keyOf(data)), bodies.row({ position })],
      evolve: (view, { data, position: request, actor, atMs }) => {
        const key = keyOf(data);
        const delivery = view.require(deliveries, key);
        const names = namesAt(view, request);
        const shared = { ...key, request, claimant: deliveryId(key), askedAtMs: atMs, priority: delivery.priority };
        for (let item = 0; item < data.count; item++) {
          const name = names[item];
          // One whose name is erased is a lock that nobody else can ask for. Later events still find its row.
          const lock = name === undefined ? `${request}:${item}` : lockNamed(name);
          view.put(lockClaims, { ...shared, item, lock, token: null });
        }
        view.put(deliveries, tagged(delivery, TAG, true));
        beginWait(view, key, { kind: 'lock', on: request, by: actor }, atMs);
      },
    }),
    on(lockGranted, {
      needs: ({ data }) => claimantWithClaims(keyOf(data)),
      evolve: (view, { data, position, atMs }) => {
        for (const claim of claimsOf(view, view.require(deliveries, keyOf(data)))) {
          if (claim.request === data.request) view.put(lockClaims, { ...claim, token: position });
        }
        endWait(view, keyOf(data), data.request, atMs);
      },
    }),
    on(lockReleased, {
      needs: ({ data }) => claimantWithClaims(keyOf(data)),
      evolve: (view, { data, atMs }) => {
        const key = keyOf(data);
        const count = claimsOf(view, view.require(deliveries, key)).length;
        for (const lock of data.locks) {
          if (view.require(lockClaims, lock).token === null) endWait(view, key, lock.request, atMs);
          view.delete(lockClaims, lock);
        }
        view.put(deliveries, tagged(view.require(deliveries, key), TAG, count > data.locks.length));
      },
    }),
    on(deliveryPrioritised, {
      evolve: (view, { data }) => {
        for (const claim of claimsOf(view, view.require(deliveries, keyOf(data)))) {
          view.put(lockClaims, { ...claim, priority: data.priority });
        }
      },
    }),
  ],
};
