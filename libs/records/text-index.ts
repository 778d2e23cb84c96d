// Finds records by name and by their words. It has only current and proposed versions, and a row goes with its body.
import { bodies, lookup, on, parseBody, type Projection, Table, type WritableView } from '#log';
import { bodiesErased } from '#messaging';
import { type RecordKind, sha256 } from '#protocol';
import type { StoredRecord, VersionText } from './records.js';

export const textIndex = new Table<
  { position: number; record: number; hash: string; words: string | null },
  'position'
>({
  name: 'record_index',
  kind: 'insert-only',
  key: ['position'],
  columns: { position: 'bigint', record: 'bigint', hash: 'text', words: 'text' },
});

export const indexedByName = lookup(textIndex, 'hash');

/** Each task's working memory has names of its own. As JSON, so that two lone surrogates are two names. */
export function hashOfName(name: string, task: string | null): string {
  return sha256(JSON.stringify([name, task]));
}

export function isRecalled(kind: RecordKind): boolean {
  return kind === 'EPISODIC' || kind === 'CANONICAL';
}

export function index(view: WritableView, { record, kind, task }: StoredRecord, position: number): void {
  const text = parseBody<VersionText>(view.get(bodies, { position }));
  if (!text) return;
  const { name, purpose, value = 'null' } = text;
  const words = isRecalled(kind) ? searchable([name, purpose, ...stringsIn(JSON.parse(value))].join(' ')) : null;
  view.put(textIndex, { position, record, hash: hashOfName(name, task), words });
}

export function unindex(view: WritableView, position: number): void {
  view.delete(textIndex, { position });
}

/** Text that a column can hold. Without the slashes and dots, PostgreSQL would take a name for one path or host. */
export function searchable(text: string): string {
  return text.toWellFormed().replace(/[\0/<>]|\.(?=\D)/g, ' ');
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'object') return Object.values(value ?? {}).flatMap(stringsIn);
  return typeof value === 'string' || typeof value === 'number' ? [String(value)] : [];
}

export const textIndexProjection: Projection = {
  tables: [textIndex],
  reactions: [
    on(bodiesErased, { evolve: (view, { data }) => data.positions.forEach((position) => unindex(view, position)) }),
  ],
};
