// The open deliveries of one business key to one reader, as a doubly linked list. Each step touches at most four rows.
import { bodies, lookup, type Need, on, parseBody, type Projection, Table, type View } from '#log';
import { deliveries, type Delivery, type DeliveryKey, deliveryPrioritised, keyOf, tagged } from '#messaging';
import { type Body, contractName, MAX_PRIORITY, sha256 } from '#protocol';
import { lineJoined, lineLeft } from './events.js';

const TAG = 'order';

/** It lasts only while somebody stands in it. */
export interface Line {
  /** The position of the event that began it. */
  line: number;
  /** The hash of the contract's name and the key. Null where the key has been erased. */
  subject: string | null;
  /** That of each of its deliveries. */
  slot: string;
  /** The positions of the messages at its two ends. */
  front: number;
  back: number;
  /** How many of its deliveries have each priority, so that the highest is known without a walk. */
  priorities: number[];
}

interface Place extends DeliveryKey {
  line: number;
  /** The positions of its neighbours' messages. */
  ahead: number | null;
  behind: number | null;
  /** The one that it is counted under. */
  priority: number;
}

export const lines = new Table<Line, 'line'>({
  name: 'lines',
  kind: 'mutable',
  key: ['line'],
  columns: { line: 'bigint', subject: 'text', slot: 'text', front: 'bigint', back: 'bigint', priorities: 'json' },
});

const places = new Table<Place, 'message' | 'slot'>({
  name: 'line_places',
  kind: 'mutable',
  key: ['message', 'slot'],
  columns: { message: 'bigint', slot: 'text', line: 'bigint', ahead: 'bigint', behind: 'bigint', priority: 'integer' },
});

export const linesOfSubject = lookup(lines, 'subject');

/** Every version of a contract shares its lines. */
export function subjectOf(contract: string, key: string): string {
  return sha256(JSON.stringify([contractName(contract), key]));
}

export function subjectOfDelivery(view: View, { contract, message }: Delivery): string | null {
  const key = parseBody<Body>(view.get(bodies, { position: message }))?.key;
  return key === undefined ? null : subjectOf(contract, key);
}

/** Loads nothing for a delivery that stands in none. */
export function lineOf(view: View, delivery: Delivery): Line | undefined {
  return delivery.tags?.includes(TAG) ? view.require(lines, view.require(places, delivery)) : undefined;
}

export function needsToJoin(subject: string): Need {
  return {
    ...linesOfSubject.need(subject),
    next: (view) => linesOfSubject.rows(view, subject).map(({ back, slot }) => places.row({ message: back, slot })),
  };
}

export function needsToLeave(delivery: Delivery): Need[] {
  return delivery.tags?.includes(TAG) ? [placeWithNeighbours(delivery)] : [];
}

function placeWithNeighbours({ message, slot }: DeliveryKey): Need {
  return places.row({ message, slot }, ({ line, ahead, behind }) => [
    lines.row({ line }),
    ...(ahead === null ? [] : [places.row({ message: ahead, slot })]),
    ...(behind === null ? [] : [places.row({ message: behind, slot }), deliveries.row({ message: behind, slot })]),
  ]);
}

function counted(priorities: readonly number[], priority: number, change: 1 | -1): number[] {
  return priorities.map((count, level) => (level === priority ? count + change : count));
}

export const linesProjection: Projection = {
  tables: [lines, places],
  reactions: [
    on(lineJoined, {
      needs: ({ data }) => [
        deliveries.row(keyOf(data)),
        bodies.row({ position: data.message }),
        lines.row({ line: data.line }, ({ back, slot }) => [places.row({ message: back, slot })]),
      ],
      evolve: (view, { data, position }) => {
        const delivery = view.require(deliveries, keyOf(data));
        const { message, slot, priority } = delivery;
        const { line } = data;
        const before = line === position ? undefined : view.require(lines, { line });
        if (before) view.put(places, { ...view.require(places, { message: before.back, slot }), behind: message });
        view.put(places, { message, slot, line, ahead: before?.back ?? null, behind: null, priority });
        view.put(lines, {
          line,
          subject: before?.subject ?? subjectOfDelivery(view, delivery),
          slot,
          front: before?.front ?? message,
          back: message,
          priorities: counted(before?.priorities ?? Array<number>(MAX_PRIORITY + 1).fill(0), priority, 1),
        });
        view.put(deliveries, tagged(delivery, TAG, true));
      },
    }),
    on(lineLeft, {
      needs: ({ data }) => [deliveries.row(keyOf(data)), placeWithNeighbours(keyOf(data))],
      evolve: (view, { data }) => {
        const place = view.require(places, keyOf(data));
        const { slot, ahead, behind, priority } = place;
        const line = view.require(lines, place);
        if (ahead !== null) view.put(places, { ...view.require(places, { message: ahead, slot }), behind });
        if (behind !== null) view.put(places, { ...view.require(places, { message: behind, slot }), ahead });
        const front = ahead === null ? behind : line.front;
        const back = behind === null ? ahead : line.back;
        if (front === null || back === null) view.delete(lines, line);
        else view.put(lines, { ...line, front, back, priorities: counted(line.priorities, priority, -1) });
        view.delete(places, place);
        view.put(deliveries, tagged(view.require(deliveries, place), TAG, false));
      },
    }),
    on(deliveryPrioritised, {
      evolve: (view, { data }) => {
        const line = lineOf(view, view.require(deliveries, keyOf(data)));
        if (!line) return;
        const place = view.require(places, keyOf(data));
        const { priority } = data;
        view.put(lines, { ...line, priorities: counted(counted(line.priorities, place.priority, -1), priority, 1) });
        view.put(places, { ...place, priority });
      },
    }),
  ],
};
