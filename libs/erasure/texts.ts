import { z } from 'zod';
import { personRecognised } from '#identity';
import { webhookAdded, webhookReencrypted } from '#inbox';
import { type EventType, lookup, on, type Projection, type Reaction, Table } from '#log';
import { bodiesErased } from '#messaging';
import { memoryProposed, type NewVersion, recordRows, recordWritten } from '#records';
import { erasureRequested } from './events.js';

/** An erasable text that is still stored, other than a message's body. So a plain publish, claim or ack makes none. */
export interface Text {
  /** Of its event. */
  position: number;
  /** The message that it is about. */
  message: number | null;
  /** The person or the webhook that it describes, or the record that it is a version of. */
  owner: string | null;
  /** The events that hold the rest of it. */
  parts: number[] | null;
}

export const texts = new Table<Text, 'position'>({
  name: 'texts',
  kind: 'insert-only',
  key: ['position'],
  columns: { position: 'bigint', message: 'bigint', owner: 'text', parts: 'json' },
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
    reactions: [...withText.map(indexing), ...[recordWritten, memoryProposed].map(indexingVersion), forget],
  };
}

function indexing(type: EventType): Reaction {
  const kind = OWNERS.get(type);
  return on(type, {
    evolve: (view, { data, position }) => {
      const { digest, name = '' } = data as { digest?: string; name?: string };
      if (digest === undefined) return;
      const message = type.subject?.(data, position).message ?? null;
      view.put(texts, { position, message, owner: kind ? ownerOf(kind, name) : null, parts: null });
    },
  });
}

/** A version takes its parts with it. Working memory is only more text about its message, and any other outlives that. */
function indexingVersion(type: EventType<NewVersion>): Reaction {
  return on(type, {
    evolve: (view, { data: { record, parts = null }, position }) => {
      const owner = view.require(recordRows, { record }).kind === 'WORKING' ? null : ownerOf('RECORD', record);
      for (const part of parts ?? []) view.delete(texts, { position: part });
      view.put(texts, { ...view.require(texts, { position }), owner, parts });
    },
  });
}
