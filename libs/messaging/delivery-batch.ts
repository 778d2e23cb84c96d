import type { Session } from '#database';
import { bodies, type BodyRow, type EventLog } from '#log';
import { gather } from '#protocol';
import { NOTHING_AT_HAND } from './at-hand.js';
import type { Delivery } from './deliveries.js';
import { erasedAmong } from './erased.js';
import { bodyOf, type Lazy, MessageReader, type MessageView, saltOf } from './message-view.js';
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
  seals: { id: number; token: Lazy<string> }[];
  lost: string[];
}

const SEES_ALL = { seesAll: true, seesBody: true };

/** Gathers what was just leased. What is not at hand is fetched now, so that bodies are never read under the lock. */
export async function readBatch(
  { database }: EventLog,
  namespace: string,
  leased: readonly Delivery[],
  atHand = NOTHING_AT_HAND,
): Promise<Omit<DeliveryBatch, 'lost'>> {
  const reader = new MessageReader(database, namespace, FULL_SIGHT);
  const views = new Map<number, MessageView>();
  for (const [position, { message, published, body }] of atHand.messages) {
    views.set(position, withBody(reader.view(message, published, SEES_ALL), body));
  }
  const earlier = gather(leased, ({ message }) => (views.has(message) ? undefined : message));
  for (const view of await fetchUnerased(database, namespace, reader, earlier)) views.set(view.position, view);

  const sealIds = new Set([...views.values()].map(({ sealId }) => sealId));
  return {
    deliveries: gather(leased, (delivery) => {
      const view = views.get(delivery.message);
      return view ? handOut(delivery, view) : [];
    }),
    seals: [...sealIds].map((id) => ({
      id,
      token: atHand.seals.get(id) ?? (() => reader.seals.load(id)),
    })),
  };
}

/** An erasure may have come since the commit. It ended the lease too, so there is nothing to hand out. */
async function fetchUnerased(
  session: Session,
  namespace: string,
  reader: MessageReader,
  positions: readonly number[],
): Promise<MessageView[]> {
  if (positions.length === 0) return [];
  const keys = positions.map((position) => ({ position }));
  const [views, bodyRows] = await Promise.all([reader.at(positions), session.rows(bodies.select(namespace, keys))]);
  const bodyAt = new Map(bodyRows.map((row) => [row.position, row]));
  const bodiless = positions.filter((position) => !bodyAt.has(position));
  const erased = await erasedAmong(session, namespace, bodiless);
  return positions.flatMap((position, index) => {
    const view = views[index];
    if (view?.position !== position) throw missing(position);
    return erased.has(position) ? [] : withBody(view, bodyAt.get(position));
  });
}

/** Every reader wants the body, and plain values spare GraphQL two promises for each message. */
function withBody(view: MessageView, body: BodyRow | undefined): MessageView {
  return Object.assign(view, { body: bodyOf(body), salt: saltOf(body) });
}

function handOut(
  { lease, attempts, claimedAtMs, expiresAtMs, deadlineAtMs, priority }: Delivery,
  message: MessageView,
): DeliveryBatch['deliveries'][number] {
  if (lease === null || claimedAtMs === null || expiresAtMs === null) throw missing(message.position);
  return {
    lease,
    attempt: attempts,
    leaseExpiresAt: expiresAtMs,
    leaseMs: expiresAtMs - claimedAtMs,
    deadline: deadlineAtMs,
    priority,
    message,
  };
}

function missing(position: number): Error {
  return new Error(`The leased message at position ${position} is missing. Run \`spine rebuild\`.`);
}
