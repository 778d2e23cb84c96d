import type { Database } from '#database';
import { fingerprintOf, Frontier, leafHash } from '#verifier';
import type { Erasable } from './event.js';
import { createHead, lockHead, headUpdate } from './head.js';
import type { Model } from './model.js';
import { decode, rebuildNamespace } from './rebuild.js';
import { bodies, type BodyRow, eventRow, events } from './stored.js';

export interface Imported {
  entry: Buffer;
  body: Erasable | undefined;
}

/**
 * Gives a namespace that has no events a whole log, byte for byte, with its projections. It is one transaction, so if
 * `chunks` throws, even after its last entry, nothing is kept. Returns the number of events.
 */
export function importLog(
  database: Database,
  model: Model,
  namespace: string,
  chunks: AsyncIterable<readonly Imported[]>,
): Promise<number> {
  return database.transaction(
    async (transaction) => {
      await createHead(transaction, namespace);
      const head = await lockHead(transaction, namespace);
      if (head.position > 0) {
        throw new Error(
          `The namespace ${namespace} has a log in ${database.engine.location} already. Import into an empty database, before any hub has run on it.`,
        );
      }

      const frontier = new Frontier();
      for await (const chunk of chunks) {
        const bodyRows: BodyRow[] = [];
        const eventRows = chunk.map(({ entry, body }) => {
          const leaf = leafHash(entry);
          frontier.append(leaf);
          if (body) bodyRows.push({ ...body, position: frontier.size });
          const [type, event] = decode(model, entry, frontier.size, namespace);
          return { ...eventRow(type, event, entry), fingerprint: fingerprintOf(leaf) };
        });
        if (eventRows.length > 0) await transaction.rows(events.write(namespace, eventRows));
        if (bodyRows.length > 0) await transaction.rows(bodies.write(namespace, bodyRows));
      }
      await transaction.rows(headUpdate({ ...head, position: frontier.size, frontier: frontier.toBytes() }));
      return rebuildNamespace(transaction, model, namespace);
    },
    { unhurried: true },
  );
}
