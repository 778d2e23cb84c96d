// How each event moves a delivery.
import { type Event, type EventType, on, type Projection, type Reaction } from '#log';
import { deliveries, type Delivery, HELD_REPLY } from './deliveries.js';
import { type DeliveryRef, keyOf, NOBODY } from './delivery-ref.js';
import {
  deliveryAcked,
  deliveryCancelled,
  deliveryClaimed,
  deliveryDeadLettered,
  deliveryDeclined,
  deliveryDiscarded,
  deliveryEscalated,
  deliveryFailed,
  deliveryPrioritised,
  deliveryReassigned,
  deliveryRedriven,
  deliveryReleased,
  holdLifted,
  holdPlaced,
  messagePublished,
} from './events.js';

/** Each level of priority is a head start in a queue. So whatever has waited this much longer goes first anyway. */
export const HEAD_START_MS = 60_000;

/** The hold on a task that waits for a person. */
const ESCALATION = 'escalation';

const NO_LEASE = { lease: null, expiresAtMs: null };
const SETTLED = { ...NO_LEASE, deadlineAtMs: null };

function waiting(holds: string[]): Pick<Delivery, 'state' | 'holds'> {
  return { state: holds.length > 0 ? 'HELD' : 'QUEUED', holds };
}

function withHolds({ state }: Delivery, holds: string[]): Partial<Delivery> {
  // A hold on a leased delivery leaves the running attempt alone, and keeps back the next.
  return state === 'QUEUED' || state === 'HELD' ? waiting(holds) : { holds };
}

function dueAt(atMs: number, priority: number): number {
  return atMs - priority * HEAD_START_MS;
}

/** Puts a task into another reader's queue. Any other delivery stays with its own. */
function handedTo({ reader, claimedAtMs, formerReaders }: Delivery, next: string | null): Partial<Delivery> {
  if (next === null || next === reader) return {};
  const former = claimedAtMs === null ? formerReaders : [...new Set([...(formerReaders ?? []), reader])];
  return { reader: next, claimedAtMs: null, formerReaders: former };
}

function assignedTo(delivery: Delivery, assignee: string, atMs: number): Partial<Delivery> {
  return {
    ...handedTo(delivery, assignee),
    ...waiting(delivery.holds.filter((hold) => hold !== ESCALATION)),
    ...NO_LEASE,
    assignee,
    attempts: 0,
    lapsed: false,
    availableAtMs: dueAt(atMs, delivery.priority),
  };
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
        const { id, contract, run, kid, bytes, task, priority = 0, deadline } = data;
        for (const { reader, holds = [] } of data.deliveries) {
          // Spelt out, since this runs for every message and V8 is slow to add this many properties after a spread.
          view.put(deliveries, {
            message: position,
            slot: keyOf({ message: position, reader, task }).slot,
            id,
            contract,
            run,
            kid,
            callerKid: data.callerKid ?? null,
            bytes,
            reader: reader ?? NOBODY,
            assignee: task ? (reader ?? NOBODY) : null,
            formerReaders: null,
            state: waiting(holds).state,
            holds,
            attempts: 0,
            lapsed: false,
            priority,
            availableAtMs: dueAt(atMs, priority),
            deadlineAtMs: deadline === undefined ? null : Date.parse(deadline),
            lease: null,
            claimedAtMs: null,
            expiresAtMs: null,
            marks: data.marks ?? null,
            waiting: null,
            tags: data.replyTo === undefined ? null : [HELD_REPLY],
            outputs: null,
            failure: null,
            deadReason: null,
          });
        }
      },
    }),
    changing(deliveryClaimed, (delivery, { data, atMs }) => ({
      state: 'LEASED',
      reader: data.reader ?? NOBODY,
      attempts: data.attempt,
      lease: data.lease,
      claimedAtMs: atMs,
      expiresAtMs: Date.parse(data.expiresAt),
      waiting: delivery.waiting && { ...delivery.waiting, atMs, waitedMs: 0 },
    })),
    changing(deliveryAcked, (_, { data }) => ({
      state: 'ACKED',
      expiresAtMs: null,
      deadlineAtMs: null,
      outputs: data.outputs,
    })),
    changing(deliveryDeclined, () => ({ state: 'ACKED', ...SETTLED })),
    changing(deliveryReleased, (delivery) => ({
      ...handedTo(delivery, delivery.assignee),
      ...waiting(delivery.holds),
      ...NO_LEASE,
      attempts: delivery.attempts - 1,
    })),
    changing(deliveryFailed, (delivery, { data, position, atMs }) => ({
      // After the last attempt it stays, so that a dead letter names who failed.
      ...(data.retryAt !== null && handedTo(delivery, delivery.assignee)),
      ...waiting(delivery.holds),
      ...NO_LEASE,
      lapsed: data.cause === 'LEASE_EXPIRED',
      availableAtMs: data.retryAt === null ? atMs : Date.parse(data.retryAt),
      failure: data.digest === undefined ? delivery.failure : position,
    })),
    changing(deliveryEscalated, (delivery, { data: { agent }, atMs }) =>
      agent === undefined ? waiting([...delivery.holds, ESCALATION]) : assignedTo(delivery, agent, atMs),
    ),
    changing(deliveryReassigned, (delivery, { data, atMs }) => assignedTo(delivery, data.to ?? NOBODY, atMs)),
    changing(deliveryPrioritised, ({ availableAtMs, priority }, { data, atMs }) => ({
      priority: data.priority,
      // One that is backing off keeps its time.
      availableAtMs: availableAtMs > atMs ? availableAtMs : dueAt(availableAtMs, data.priority - priority),
    })),
    changing(deliveryDeadLettered, (_, { data }) => ({ state: 'DEAD', ...SETTLED, deadReason: data.reason })),
    changing(deliveryDiscarded, () => ({ state: 'CANCELLED' })),
    changing(deliveryCancelled, (_, { data }) => ({ state: 'CANCELLED', ...SETTLED, failure: data.cause })),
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
          lapsed: false,
          availableAtMs: dueAt(atMs, dead.priority),
          failure: null,
          deadReason: null,
        };
        if (dead.reader === NOBODY) view.delete(deliveries, dead);
        for (const reader of data.readers) view.put(deliveries, { ...fresh, slot: reader, reader });
      },
    }),
  ],
};
