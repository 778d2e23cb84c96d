import { z } from 'zod';
import { personRecognised } from '#identity';
import { webhookAdded, webhookReencrypted } from '#inbox';
import { bodies, type EventType, lookup, on, parseBody, type Projection, type Reaction, Table, type View } from '#log';
import { bodiesErased } from '#messaging';
import { parseSourceId } from '#protocol';
import {
  hashOfName,
  memoryConfirmed,
  memoryProposed,
  memoryRejected,
  type NewVersion,
  recordRows,
  recordShared,
  recordWritten,
  versions,
  type VersionText,
} from '#records';
import { standingCleared, standingRetracted } from '#retraction';
import { erasureRequested } from './events.js';

/** An erasable text that is still stored, other than a message's body. So a plain publish, claim or ack makes none. */
export interface Text {
  /** Of its event. */
  position: number;
  /** The message that it is about. */
  message: number | null;
  /** The person or the webhook that it describes, or the record that it is a version of or a reason about. */
  owner: string | null;
  /** For a version, the hash of its record's name. Over time, several records may have had one name. */
  name: string | null;
  /** The events that hold the rest of it. */
  parts: number[] | null;
}

export const texts = new Table<Text, 'position'>({
  name: 'texts',
  kind: 'insert-only',
  key: ['position'],
  columns: { position: 'bigint', message: 'bigint', owner: 'text', name: 'text', parts: 'json' },
});

export const textsOfMessage = lookup(texts, 'message');
export const textsOfOwner = lookup(texts, 'owner');

export const ownerOf = (kind: 'PERSON' | 'WEBHOOK' | 'RECORD', name: string | number): string => `${kind}:${name}`;

export const positionsOf = ({ position, parts }: Text): number[] => [...(parts ?? []), position];

const OWNERS = new Map<EventType, 'PERSON' | 'WEBHOOK'>([
  [personRecognised, 'PERSON'],
  [webhookAdded, 'WEBHOOK'],
  [webhookReencrypted, 'WEBHOOK'],
]);

/** Like the verifier, it takes every event with a `digest` to have a text. So a new type of event cannot be missed. */
export function textsProjection(types: readonly EventType[]): Projection {
  const withText = [...types, erasureRequested].filter(
    ({ schema }) => schema instanceof z.ZodObject && 'digest' in schema.shape,
  );
  const forget = on(bodiesErased, {
    evolve: (view, { data }) => {
      for (const position of data.positions) if (position !== data.message) view.delete(texts, { position });
    },
  });
  return {
    tables: [texts],
    reactions: [
      ...withText.map(indexing),
      ...[recordWritten, memoryProposed].map(indexingVersion),
      indexingReason(recordShared, ({ record }) => record),
      ...[memoryConfirmed, memoryRejected].map((type: EventType<{ proposal: number }>) =>
        indexingReason(type, ({ proposal }) => proposal),
      ),
      ...[standingRetracted, standingCleared].map((type) =>
        indexingReason(type, ({ id, source }) => (parseSourceId(id) ? source : undefined)),
      ),
      forget,
    ],
  };
}

function indexing(type: EventType): Reaction {
  const kind = OWNERS.get(type);
  return on(type, {
    evolve: (view, { data, position }) => {
      const { digest, name = '' } = data as { digest?: string; name?: string };
      if (digest === undefined) return;
      const message = type.subject?.(data, position).message ?? null;
      view.put(texts, { position, message, owner: kind ? ownerOf(kind, name) : null, name: null, parts: null });
    },
  });
}

/** Working memory is only more text about its message, and any other record outlives that. */
function ownerOfRecord(view: View, record: number): string | null {
  return view.require(recordRows, { record }).kind === 'WORKING' ? null : ownerOf('RECORD', record);
}

/** A version takes its parts with it. */
function indexingVersion(type: EventType<NewVersion>): Reaction {
  return on(type, {
    evolve: (view, { data: { record, parts = null }, position }) => {
      const owner = ownerOfRecord(view, record);
      const text = owner === null ? undefined : parseBody<VersionText>(view.get(bodies, { position }));
      const name = text ? hashOfName(text.name, null) : null;
      for (const part of parts ?? []) view.delete(texts, { position: part });
      view.put(texts, { ...view.require(texts, { position }), owner, name, parts });
    },
  });
}

/** A reason that is given about a version goes with its record, since it may well quote it. */
function indexingReason<Data>(type: EventType<Data>, about: (data: Data) => number | undefined): Reaction {
  return on(type, {
    evolve: (view, { data, position }) => {
      const source = about(data);
      const version = source === undefined ? undefined : view.get(versions, { position: source });
      if (version)
        view.put(texts, { ...view.require(texts, { position }), owner: ownerOfRecord(view, version.record) });
    },
  });
}
