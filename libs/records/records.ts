import type { Circle } from '#contracts';
import { closeItem, openItem } from '#inbox';
import { type Event, lookup, on, type Projection, Table, type WritableView } from '#log';
import { deliveryId, keyOf, messageParents } from '#messaging';
import { type RecordKind, sourceId } from '#protocol';
import {
  memoryConfirmed,
  memoryProposed,
  memoryRejected,
  type NewVersion,
  recordShared,
  recordWritten,
} from './events.js';
import { index, unindex } from './text-index.js';

/** What all the versions of one name share. */
export interface StoredRecord {
  /** The position of its first event. */
  record: number;
  kind: RecordKind;
  /** A team. */
  owner: string;
  creator: string;
  readers: Circle;
  writers: Circle;
  /** For working memory, the id of the delivery that it belongs to. */
  task: string | null;
  /** The number of the current version, and its position. A canonical entry has none until it is confirmed. */
  version: number;
  current: number | null;
  proposals: number[];
}

export interface Version {
  position: number;
  record: number;
  version: number;
  /** Its record and number, once it has taken effect. */
  ordinal: string | null;
  /** Its writer and the id of the write. */
  token: string;
  writer: string;
  atMs: number;
  contract: string | null;
  confidence: number | null;
  expiresAtMs: number | null;
  sources: number[];
  marks: string[];
  bytes: number;
  parts: number[];
  proposal: { confirmations: number; confirmedBy: string[] } | null;
}

/** What a version's event keeps apart, to be erased. */
export interface VersionText {
  name: string;
  purpose: string;
  /** JSON text. Absent where it is in parts. */
  value?: string | undefined;
  /** Why the version before it was wrong. */
  reason?: string | undefined;
}

export const records = new Table<StoredRecord, 'record'>({
  name: 'records',
  kind: 'mutable',
  key: ['record'],
  columns: {
    record: 'bigint',
    kind: 'text',
    owner: 'text',
    creator: 'text',
    readers: 'json',
    writers: 'json',
    task: 'text',
    version: 'integer',
    current: 'bigint',
    proposals: 'json',
  },
});

export const versions = new Table<Version, 'position'>({
  name: 'record_versions',
  kind: 'mutable',
  key: ['position'],
  columns: {
    position: 'bigint',
    record: 'bigint',
    version: 'integer',
    ordinal: 'text',
    token: 'text',
    writer: 'text',
    atMs: 'bigint',
    contract: 'text',
    confidence: 'json',
    expiresAtMs: 'bigint',
    sources: 'json',
    marks: 'json',
    bytes: 'integer',
    parts: 'json',
    proposal: 'json',
  },
});

export const versionWithOrdinal = lookup(versions, 'ordinal');
export const versionWithToken = lookup(versions, 'token');
export const ordinalOf = ({ record, version }: { record: number; version: number }): string => `${record}/${version}`;
export const tokenOf = (writer: string, write: string): string => `${writer}:${write.toLowerCase()}`;
export const idOf = ({ position }: { position: number }): string => sourceId('record', position);

function add(
  view: WritableView,
  { data, position, atMs }: Event<NewVersion>,
  proposal: Version['proposal'],
): StoredRecord {
  const { record, created, agent, handling, version, sources, bytes } = data;
  if (created) {
    const task = created.kind === 'WORKING' && handling ? deliveryId(keyOf(handling)) : null;
    view.put(records, { ...created, record, creator: agent, task, version: 0, current: null, proposals: [] });
  }
  view.put(versions, {
    position,
    record,
    version,
    ordinal: null,
    token: tokenOf(agent, data.write),
    writer: agent,
    atMs,
    contract: data.contract ?? null,
    confidence: data.confidence ?? null,
    expiresAtMs: data.expiresAt === undefined ? null : Date.parse(data.expiresAt),
    sources,
    marks: data.marks ?? [],
    bytes,
    parts: data.parts ?? [],
    proposal,
  });
  for (const parent of sources) view.put(messageParents, { child: position, parent, first: false });
  const stored = view.require(records, { record });
  index(view, stored, position);
  return stored;
}

function takeEffect(view: WritableView, position: number): void {
  const version = view.require(versions, { position });
  const record = view.require(records, version);
  for (const proposal of record.proposals) closeProposal(view, proposal);
  for (const other of [record.current, ...record.proposals])
    if (other !== null && other !== position) unindex(view, other);
  view.put(versions, { ...version, ordinal: ordinalOf(version) });
  view.put(records, { ...record, version: version.version, current: position, proposals: [] });
}

function closeProposal(view: WritableView, position: number): void {
  closeItem(view, { kind: 'MEMORY_PROPOSAL', subject: idOf({ position }) });
}

export const recordsProjection: Projection = {
  tables: [records, versions],
  reactions: [
    on(recordWritten, {
      needs: ({ data }) => [records.row(data)],
      evolve: (view, event) => {
        add(view, event, null);
        takeEffect(view, event.position);
      },
    }),
    on(memoryProposed, {
      needs: ({ data }) => [records.row(data)],
      evolve: (view, event) => {
        const { confirmations, contract, agent, handling } = event.data;
        const record = add(view, event, { confirmations, confirmedBy: [] });
        view.put(records, { ...record, proposals: [...record.proposals, event.position] });
        const about = { message: handling?.message ?? null, agent, teams: [record.owner] };
        openItem(view, event, {
          kind: 'MEMORY_PROPOSAL',
          subject: idOf(event),
          ...about,
          facts: { contract, confirmations },
        });
      },
    }),
    on(memoryConfirmed, {
      evolve: (view, { data: { proposal: position, accepted }, actor }) => {
        const version = view.require(versions, { position });
        const proposal = version.proposal && {
          ...version.proposal,
          confirmedBy: [...version.proposal.confirmedBy, actor],
        };
        view.put(versions, { ...version, proposal });
        if (accepted) takeEffect(view, position);
      },
    }),
    on(memoryRejected, {
      evolve: (view, { data: { proposal: position } }) => {
        const record = view.require(records, view.require(versions, { position }));
        view.put(records, { ...record, proposals: record.proposals.filter((other) => other !== position) });
        closeProposal(view, position);
        unindex(view, position);
      },
    }),
    on(recordShared, {
      evolve: (view, { data: { record, readers, writers } }) =>
        view.put(records, { ...view.require(records, { record }), readers, writers }),
    }),
  ],
};
