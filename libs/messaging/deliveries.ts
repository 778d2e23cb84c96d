import { sql } from 'kysely';
import { type Event, type EventType, on, type Projection, type Reaction, Table } from '#log';
import {
  type DeadReason,
  deliveryAcked,
  deliveryClaimed,
  deliveryDeadLettered,
  deliveryDiscarded,
  deliveryFailed,
  deliveryRedriven,
  type DeliveryRef,
  deliveryReleased,
  holdLifted,
  holdPlaced,
  messagePublished,
} from './events.js';

export type DeliveryState = 'HELD' | 'QUEUED' | 'LEASED' | 'ACKED' | 'DEAD' | 'CANCELLED';

/** The reader in the key of a delivery that has none. */
export const NOBODY = '';

export interface DeliveryKey {
  /** The message's position. */
  message: number;
  reader: string;
}

export interface Delivery extends DeliveryKey {
  /** The message's id. */
  id: string;
  contract: string;
  /** The key that sealed the message. */
  kid: string;
  /** The size of the message's header and body. */
  bytes: number;
  state: DeliveryState;
  holds: string[];
  attempts: number;
  availableAtMs: number;
  /** The current lease, or the one that acked. */
  lease: string | null;
  /** When it was last claimed. Never cleared, since a reader that has seen a message may cite it. */
  claimedAtMs: number | null;
  expiresAtMs: number | null;
  /** What the ack emitted, so that a repeated ack gets the same receipts. */
  outputs: { id: string; position: number }[] | null;
  /** The position of the last failure that gave a reason. */
  failure: number | null;
  deadReason: DeadReason | null;
}

export const queuedFor = (reader: string): string => `queued:${reader}`;
export const settledBy = (reader: string): string => `settled:${reader}`;

export const deliveries = new Table<Delivery, 'message' | 'reader'>({
  name: 'deliveries',
  kind: 'mutable',
  key: ['message', 'reader'],
  columns: {
    message: 'bigint',
    reader: 'text',
    id: 'text',
    contract: 'text',
    kid: 'text',
    bytes: 'integer',
    state: 'text',
    holds: 'json',
    attempts: 'integer',
    availableAtMs: 'bigint',
    lease: 'text',
    claimedAtMs: 'bigint',
    expiresAtMs: 'bigint',
    outputs: 'json',
    failure: 'bigint',
    deadReason: 'text',
  },
  soft: ['expiresAtMs'],
  topics: ({ state, reader }) =>
    state === 'LEASED' ? [] : [state === 'QUEUED' ? queuedFor(reader) : settledBy(reader)],
});

export function isUnsettled({ state }: Delivery): boolean {
  return state === 'QUEUED' || state === 'HELD' || state === 'LEASED';
}

/** The same in SQL. The states are spelt out, so that the planner can use the index of each. */
export const UNSETTLED = sql<boolean>`(state = 'QUEUED' OR state = 'HELD' OR state = 'LEASED')`;

export function refOf({ id, message, reader }: Delivery): DeliveryRef {
  return { id, message, reader: reader === NOBODY ? null : reader };
}

function keyOf({ message, reader }: DeliveryRef): DeliveryKey {
  return { message, reader: reader ?? NOBODY };
}

const NO_LEASE = { lease: null, expiresAtMs: null };

function waiting(holds: string[]): Pick<Delivery, 'state' | 'holds'> {
  return { state: holds.length > 0 ? 'HELD' : 'QUEUED', holds };
}

function withHolds({ state }: Delivery, holds: string[]): Partial<Delivery> {
  // A hold on a leased delivery leaves the running attempt alone, and keeps back the next.
  return state === 'QUEUED' || state === 'HELD' ? waiting(holds) : { holds };
}

function changing<Data extends DeliveryRef>(
  type: EventType<Data>,
  change: (delivery: Delivery, event: Event<Data>) => Partial<Delivery>,
): Reaction<Data> {
  return on(type, {
    needs: ({ data }) => [deliveries.row(keyOf(data))],
    evolve: (view, event) => {
      const delivery = view.require(deliveries, keyOf(event.data));
      view.put(deliveries, { ...delivery, ...change(delivery, event) });
    },
  });
}

export const deliveriesProjection: Projection = {
  tables: [deliveries],
  reactions: [
    on(messagePublished, {
      evolve: (view, { data, position, atMs }) => {
        for (const { reader, holds = [] } of data.deliveries) {
          view.put(deliveries, {
            message: position,
            reader: reader ?? NOBODY,
            id: data.id,
            contract: data.contract,
            kid: data.kid,
            bytes: data.bytes,
            ...waiting(holds),
            attempts: 0,
            availableAtMs: atMs,
            ...NO_LEASE,
            claimedAtMs: null,
            outputs: null,
            failure: null,
            deadReason: null,
          });
        }
      },
    }),
    changing(deliveryClaimed, (_, { data, atMs }) => ({
      state: 'LEASED',
      attempts: data.attempt,
      lease: data.lease,
      claimedAtMs: atMs,
      expiresAtMs: Date.parse(data.expiresAt),
    })),
    changing(deliveryAcked, (_, { data }) => ({ state: 'ACKED', expiresAtMs: null, outputs: data.outputs })),
    changing(deliveryReleased, ({ holds, attempts }) => ({ ...waiting(holds), ...NO_LEASE, attempts: attempts - 1 })),
    changing(deliveryFailed, ({ holds, failure }, { data, position, atMs }) => ({
      ...waiting(holds),
      ...NO_LEASE,
      availableAtMs: data.retryAt === null ? atMs : Date.parse(data.retryAt),
      failure: data.digest === undefined ? failure : position,
    })),
    changing(deliveryDeadLettered, (_, { data }) => ({ state: 'DEAD', ...NO_LEASE, deadReason: data.reason })),
    changing(deliveryDiscarded, () => ({ state: 'CANCELLED' })),
    changing(holdPlaced, (delivery, { data }) => withHolds(delivery, [...new Set([...delivery.holds, data.hold])])),
    changing(holdLifted, (delivery, { data }) =>
      withHolds(
        delivery,
        delivery.holds.filter((hold) => hold !== data.hold),
      ),
    ),
    on(deliveryRedriven, {
      needs: ({ data }) => [deliveries.row(keyOf(data))],
      evolve: (view, { data, atMs }) => {
        const dead = view.require(deliveries, keyOf(data));
        const fresh = {
          ...dead,
          ...waiting(dead.holds),
          attempts: 0,
          availableAtMs: atMs,
          failure: null,
          deadReason: null,
        };
        if (dead.reader === NOBODY) view.delete(deliveries, dead);
        for (const reader of data.readers) view.put(deliveries, { ...fresh, reader });
      },
    }),
  ],
};
