import type { Session } from '#database';
import { bodies, on, type Projection, Table } from '#log';
import { bodiesErased } from './events.js';

/** The messages whose bodies are gone on the record, which tells them from any that the database has lost. */
export const erasedMessages = new Table<{ message: number; position: number }, 'message'>({
  name: 'erased_messages',
  kind: 'insert-only',
  key: ['message'],
  columns: { message: 'bigint', position: 'bigint' },
});

/** The message whose own body an erasure removed, if it removed more than text about one. */
export function messageErasedBy(data: { message?: number | undefined; positions: number[] }): number | undefined {
  return data.positions.find((position) => position === data.message);
}

export const erasedProjection: Projection = {
  tables: [erasedMessages],
  reactions: [
    on(bodiesErased, {
      evolve: (view, { data, position }) => {
        // Here, so that no body goes without its record, and an import drops one that was exported just before.
        for (const erased of data.positions) view.delete(bodies, { position: erased });
        const message = messageErasedBy(data);
        if (message !== undefined) view.put(erasedMessages, { message, position });
      },
    }),
  ],
};

export async function erasedAmong(
  session: Session,
  namespace: string,
  positions: readonly number[],
): Promise<Set<number>> {
  const keys = positions.map((message) => ({ message }));
  const rows = keys.length > 0 ? await session.rows(erasedMessages.select(namespace, keys)) : [];
  return new Set(rows.map(({ message }) => message));
}
