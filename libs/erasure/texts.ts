import { z } from 'zod';
import { personRecognised } from '#identity';
import { webhookAdded, webhookReencrypted } from '#inbox';
import { type EventType, lookup, on, type Projection, type Reaction, Table } from '#log';
import { bodiesErased } from '#messaging';
import { erasureRequested } from './events.js';

/** An erasable text that is still stored, other than a message's body. So a plain publish, claim or ack makes none. */
export interface Text {
  /** Of its event. */
  position: number;
  /** The message that it is about. */
  message: number | null;
  /** The person or the webhook that it describes. */
  owner: string | null;
}

export const texts = new Table<Text, 'position'>({
  name: 'texts',
  kind: 'insert-only',
  key: ['position'],
  columns: { position: 'bigint', message: 'bigint', owner: 'text' },
});

export const textsOfMessage = lookup(texts, 'message');
export const textsOfOwner = lookup(texts, 'owner');

export const ownerOf = (kind: 'PERSON' | 'WEBHOOK', name: string): string => `${kind}:${name}`;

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
  return { tables: [texts], reactions: [...withText.map(indexing), forget] };
}

function indexing(type: EventType): Reaction {
  const kind = OWNERS.get(type);
  return on(type, {
    evolve: (view, { data, position }) => {
      const { digest, name = '' } = data as { digest?: string; name?: string };
      if (digest === undefined) return;
      const message = type.subject?.(data, position).message ?? null;
      view.put(texts, { position, message, owner: kind ? ownerOf(kind, name) : null });
    },
  });
}
