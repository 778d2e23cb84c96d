import { bodies, type EventLog } from '#log';
import type { Delivery } from './deliveries.js';
import { erasedAmong } from './erased.js';
import { bodyOf, MessageReader, type MessageView, saltOf } from './message-view.js';
import { FULL_SIGHT } from './visibility.js';

export interface DeliveryBatch {
  deliveries: {
    lease: string;
    attempt: number;
    leaseExpiresAt: number;
    leaseMs: number;
    deadline: number | null;
    priority: number;
    message: MessageView;
  }[];
  seals: { id: number; token: () => Promise<string> }[];
  lost: string[];
}

/** Fetches what was just leased. It runs after the commit, so that bodies are never read under the lock. */
export async function readBatch(
  { database }: EventLog,
  namespace: string,
  leased: readonly Delivery[],
): Promise<Omit<DeliveryBatch, 'lost'>> {
  const reader = new MessageReader(database, namespace, FULL_SIGHT);
  const positions = leased.map(({ message }) => message);
  const [views, bodyRows] = await Promise.all([
    reader.at(positions),
    database.rows(
      bodies.select(
        namespace,
        positions.map((position) => ({ position })),
      ),
    ),
  ]);
  const bodyAt = new Map(bodyRows.map((row) => [row.position, row]));
  // An erasure may have come since the commit. It ended the lease too, so there is nothing to hand out.
  const bodiless = positions.filter((position) => !bodyAt.has(position));
  const erased = await erasedAmong(database, namespace, bodiless);

  return {
    deliveries: leased.flatMap(
      ({ message, lease, attempts, claimedAtMs, expiresAtMs, deadlineAtMs, priority }, index) => {
        if (erased.has(message)) return [];
        const view = views[index];
        if (view?.position !== message || lease === null || claimedAtMs === null || expiresAtMs === null) {
          throw new Error(`The leased message at position ${message} is missing. Run \`spine rebuild\`.`);
        }
        // Every reader wants the body, and plain values spare GraphQL two promises for each message.
        const body = bodyAt.get(message);
        return {
          lease,
          attempt: attempts,
          leaseExpiresAt: expiresAtMs,
          leaseMs: expiresAtMs - claimedAtMs,
          deadline: deadlineAtMs,
          priority,
          message: { ...view, body: bodyOf(body), salt: saltOf(body) },
        };
      },
    ),
    seals: [...new Set(views.map(({ sealId }) => sealId))].map((id) => ({ id, token: () => reader.seals.load(id) })),
  };
}
