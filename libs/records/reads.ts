// Who has read what, and what the attempt under way rests on.
import { type RawBuilder, sql } from 'kysely';
import {
  type Event,
  type EventType,
  type Need,
  on,
  type Projection,
  type Source,
  Table,
  type View,
  type WritableView,
} from '#log';
import {
  deliveries,
  type Delivery,
  deliveryAcked,
  deliveryCancelled,
  type DeliveryKey,
  type DeliveryRef,
  keyOf,
  tagged,
} from '#messaging';
import { type Handling, outsideRead, recordRead, recordWritten } from './events.js';
import { versions } from './records.js';

/** The tag of a delivery that has a row in `attempts`. */
const READS = 'reads';
/** In place of a message: the row that says only that the agent has read it. */
export const EVER = 0;

interface Read {
  source: number;
  /** The position of the message that the reader was handling, or EVER. */
  message: number;
  reader: string;
}

export const reads = new Table<Read & { position: number }, keyof Read>({
  name: 'reads',
  kind: 'mutable',
  key: ['source', 'message', 'reader'],
  columns: { source: 'bigint', message: 'bigint', reader: 'text', position: 'bigint' },
});

const everRead: Source<number, object> = {
  table: reads,
  select: (namespace, sources) => sql<object>`
    SELECT ${sql.raw(reads.selection('r'))} FROM unnest(${sources}::bigint[]) AS asked(source), LATERAL (
      SELECT * FROM reads WHERE namespace = ${namespace} AND source = asked.source AND message = ${EVER} OFFSET 0) r`,
};

const needReaders = (source: number): Need => ({ source: everRead, request: source });

export function readersOfSource(view: View, source: number): string[] {
  view.ensure(needReaders(source));
  return view.rows(reads).flatMap((row) => (row.source === source && row.message === EVER ? row.reader : []));
}

/** Something that an attempt has read or written. */
export interface Input {
  source: number;
  /** Absent for an outside read. */
  record?: number | undefined;
  /** Whether it must still be the current version when the outputs commit. */
  current?: true | undefined;
  freshUntilMs?: number | undefined;
}

export const attempts = new Table<DeliveryKey & { lease: string; inputs: Input[] }, keyof DeliveryKey>({
  name: 'attempt_inputs',
  kind: 'mutable',
  key: ['message', 'slot'],
  columns: { message: 'bigint', slot: 'text', lease: 'text', inputs: 'json' },
});

/** The open deliveries whose last attempt has read or written any of `sources`. */
export function attemptsWithAny(namespace: string, sources: readonly number[]): RawBuilder<DeliveryKey> {
  return sql`
    SELECT DISTINCT message, slot FROM (SELECT * FROM attempt_inputs WHERE namespace = ${namespace}) attempt,
      json_array_elements(attempt.inputs) AS input
    WHERE (input ->> 'source')::bigint IN (SELECT unnest(${sources}::bigint[]))`;
}

export function hasRead({ tags }: Delivery): boolean {
  return tags?.includes(READS) === true;
}

/** Those of the attempt under way or, between attempts, of the last. */
export function inputsOf(view: View, delivery: Delivery): Input[] {
  const attempt = hasRead(delivery) ? view.get(attempts, delivery) : undefined;
  return attempt && attempt.lease === (delivery.lease ?? attempt.lease) ? attempt.inputs : [];
}

function change(
  view: WritableView,
  handling: Handling,
  marks: readonly string[],
  next: (inputs: Input[]) => Input[],
): void {
  const key = keyOf(handling);
  const delivery = view.require(deliveries, key);
  const earlier = view.get(attempts, key);
  view.put(attempts, {
    ...key,
    lease: handling.lease,
    inputs: next(earlier?.lease === handling.lease ? earlier.inputs : []),
  });
  const inherited = marks.length > 0 ? [...new Set([...(delivery.marks ?? []), ...marks])] : delivery.marks;
  view.put(deliveries, { ...tagged(delivery, READS, true), marks: inherited });
}

/** Where one source is read twice, the stricter terms hold. */
function withInput(inputs: readonly Input[], input: Input): Input[] {
  const same = inputs.find(({ source }) => source === input.source);
  const limits = [same?.freshUntilMs, input.freshUntilMs].filter((ms) => ms !== undefined);
  const merged = {
    ...input,
    current: input.current ?? same?.current,
    freshUntilMs: limits.length > 0 ? Math.min(...limits) : undefined,
  };
  return [...inputs.filter((other) => other !== same), merged];
}

type ReadData = { agent: string; handling?: Handling | undefined; freshUntil?: string | undefined };

function note(view: WritableView, { data, position }: Event<ReadData>, input: Input, marks: readonly string[]): void {
  const { agent: reader, handling, freshUntil } = data;
  for (const message of [EVER, ...(handling ? [handling.message] : [])])
    view.put(reads, { source: input.source, message, reader, position });
  const freshUntilMs = freshUntil === undefined ? undefined : Date.parse(freshUntil);
  if (handling) change(view, handling, marks, (inputs) => withInput(inputs, { ...input, freshUntilMs }));
}

function needsOf({ data: { handling } }: Event<{ handling?: Handling | undefined }>): Need[] {
  return handling ? [deliveries.row(keyOf(handling)), attempts.row(keyOf(handling))] : [];
}

export const readsProjection: Projection = {
  tables: [reads, attempts],
  reactions: [
    on(recordRead, {
      needs: (event) => [...needsOf(event), versions.row({ position: event.data.source })],
      evolve: (view, event) => {
        const { source, current } = event.data;
        const { record, marks } = view.require(versions, { position: source });
        note(view, event, { source, record, current }, marks);
      },
    }),
    on(outsideRead, {
      needs: (event) => needsOf(event),
      evolve: (view, event) => note(view, event, { source: event.position }, []),
    }),
    on(recordWritten, {
      needs: (event) => needsOf(event),
      // The new version stands in for any that the attempt had read, which it rests on itself unless it corrects them.
      evolve: (view, { data: { handling, record }, position }) => {
        if (handling)
          change(view, handling, [], (inputs) => [
            ...inputs.filter((input) => input.record !== record),
            { source: position, record },
          ]);
      },
    }),
    ...[deliveryAcked, deliveryCancelled].map((type: EventType<DeliveryRef>) =>
      on(type, {
        evolve: (view, { data }) => {
          const delivery = view.require(deliveries, keyOf(data));
          if (hasRead(delivery)) view.delete(attempts, delivery);
        },
      }),
    ),
  ],
};
