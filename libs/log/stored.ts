import type { Entry, Erasable, Event, EventType } from './event.js';
import { Table } from './table.js';

/** One event. `entry` is the truth; the other columns repeat parts of it, for filters. */
export interface EventRow {
  position: number;
  type: string;
  atMs: number;
  actor: string;
  agent: string | null;
  contract: string | null;
  message: number | null;
  entry: Buffer;
  /** The start of the entry's leaf hash. */
  fingerprint: Buffer;
}

export const events = new Table<EventRow, 'position'>({
  name: 'events',
  kind: 'insert-only',
  key: ['position'],
  columns: {
    position: 'bigint',
    type: 'text',
    atMs: 'bigint',
    actor: 'text',
    agent: 'text',
    contract: 'text',
    message: 'bigint',
    entry: 'bytea',
    fingerprint: 'bytea',
  },
});

export function eventRow<Data>(
  type: EventType<Data>,
  { position, atMs, actor, data }: Event<Data>,
  entry: Buffer,
): Omit<EventRow, 'fingerprint'> {
  const { agent = null, contract = null, message = null } = type.subject?.(data, position) ?? {};
  return { position, type: type.type, atMs, actor, agent, contract, message, entry };
}

/** The erasable text of the event at `position`. */
export interface BodyRow extends Erasable {
  position: number;
}

export const bodies = new Table<BodyRow, 'position'>({
  name: 'bodies',
  kind: 'insert-only',
  key: ['position'],
  columns: { position: 'bigint', salt: 'bytea', content: 'bytea' },
});

/** A row as a query sees it. */
export type Stored<Row> = Row & { namespace: string };

export function parseEntry<Data = unknown>(entry: Buffer): Entry & { data: Data } {
  return JSON.parse(entry.toString()) as Entry & { data: Data };
}

/** The JSON that went with an event. Undefined where the event had none, or it has been erased. */
export function parseBody<Content>(body: BodyRow | undefined): Content | undefined {
  return body && (JSON.parse(body.content.toString()) as Content);
}
