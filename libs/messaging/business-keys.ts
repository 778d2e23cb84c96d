import { type RawBuilder, sql } from 'kysely';
import type { Session } from '#database';
import type { Access } from '#identity';
import { bodies, type BodyRow, on, parseBody, type Projection, Table } from '#log';
import { type Body, sha256 } from '#protocol';
import { messageErasedBy } from './erased.js';
import { bodiesErased, messagePublished } from './events.js';
import { type Message, messages } from './messages.js';
import { sightOf } from './visibility.js';

/** The messages that have a business key, with its hash. It indexes erasable text, so a row goes with its body. */
const businessKeys = new Table<{ message: number; hash: string }, 'message'>({
  name: 'business_keys',
  kind: 'insert-only',
  key: ['message'],
  columns: { message: 'bigint', hash: 'text' },
});

/** As JSON, so that two lone surrogates are two keys. */
const hashOf = (key: string): string => sha256(JSON.stringify(key));

const knownKeys = new WeakMap<Buffer, string>();

/** Admission has parsed the body already. This spares the projection a second parse, under the lock. */
export function noteKey(content: Buffer, key: string): void {
  knownKeys.set(content, key);
}

function keyIn(body: BodyRow | undefined): string | undefined {
  return body && (knownKeys.get(body.content) ?? parseBody<Body>(body)?.key);
}

export const businessKeysProjection: Projection = {
  tables: [businessKeys],
  reactions: [
    on(messagePublished, {
      needs: ({ data, position }) => (data.keyed ? [bodies.row({ position })] : []),
      evolve: (view, { data, position }) => {
        const key = data.keyed && keyIn(view.get(bodies, { position }));
        if (key !== undefined) view.put(businessKeys, { message: position, hash: hashOf(key) });
      },
    }),
    on(bodiesErased, {
      evolve: (view, { data }) => {
        const message = messageErasedBy(data);
        if (message !== undefined) view.delete(businessKeys, { message });
      },
    }),
  ],
};

/** A condition on a message `m`. */
export function hasKey(namespace: string, key: string): RawBuilder<boolean> {
  return sql`m.position IN (SELECT message FROM business_keys WHERE namespace = ${namespace} AND hash = ${hashOf(key)})`;
}

/** The messages with this business key whose bodies the caller may read, oldest first. `after` is a position. */
export function findByKey(
  session: Session,
  access: Access,
  key: string,
  { after = 0, first }: { after?: number; first?: number } = {},
): Promise<Message[]> {
  const { namespace } = access.caller;
  return session.rows(sql<Message>`
    SELECT ${sql.raw(messages.selection('m'))}
    FROM (SELECT message FROM business_keys WHERE namespace = ${namespace} AND hash = ${hashOf(key)} OFFSET 0) k,
      LATERAL (SELECT * FROM messages WHERE namespace = ${namespace} AND position = k.message LIMIT 1) m
    WHERE k.message > ${after} AND ${sightOf(access).body}
    ORDER BY k.message
    LIMIT ${first ?? null}`);
}
