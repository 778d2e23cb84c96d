import { sql } from 'kysely';
import { readersOf } from '#contracts';
import { lookup, type Registry, Table } from '#log';
import { type DeadReason, type DeliveryKey, type DeliveryRef, NOBODY } from './delivery-ref.js';
import type { Waiting } from './waiting.js';

export type DeliveryState = 'HELD' | 'QUEUED' | 'LEASED' | 'ACKED' | 'DEAD' | 'CANCELLED';

export interface Delivery extends DeliveryKey {
  /** The message's id. */
  id: string;
  contract: string;
  /** The position of the first message of its run. */
  run: number;
  /** The key that sealed the message. */
  kid: string;
  /** Where that is the hub's, the sender's key behind the token that the gateway was shown. */
  callerKid: string | null;
  /** The size of the message's header and body. */
  bytes: number;
  /** Whose queue it is in, or who holds it. */
  reader: string;
  /** For a task, the reader that it goes back to after a failed attempt. Null for any other message. */
  assignee: string | null;
  /** The agents that held this task before its present reader. Like that one, they may see it and cite it. */
  formerReaders: string[] | null;
  state: DeliveryState;
  holds: string[];
  attempts: number;
  /** Whether the last attempt that counted ended with its lease running out. */
  lapsed: boolean;
  priority: number;
  /** When it is due, which is also its place in the queue. */
  availableAtMs: number;
  /** Cleared once it is settled. */
  deadlineAtMs: number | null;
  /** The current lease, or the one that acked. */
  lease: string | null;
  /** When its present reader last claimed it. */
  claimedAtMs: number | null;
  expiresAtMs: number | null;
  /** Those of its message, and of each reply that its handler was given. All that the handler does inherits them. */
  marks: string[] | null;
  waiting: Waiting | null;
  /** The capabilities that keep rows about it, so that their hooks load nothing for any other delivery. */
  tags: string[] | null;
  /** What the ack emitted, so that a repeated ack gets the same receipts. */
  outputs: { id: string; position: number }[] | null;
  /** The position of the last event that gave a reason for its failure or cancellation. */
  failure: number | null;
  deadReason: DeadReason | null;
}

/** There may be work for this reader, or it may have lost a lease. */
export const queuedFor = (reader: string): string => `queued:${reader}`;
/** Work for this reader is about to be admitted on this hub, and a claim that is made now can share its commit. */
export const arrivingFor = (reader: string): string => `arriving:${reader}`;
/** This reader may have room for another lease. */
export const settledBy = (reader: string): string => `settled:${reader}`;

export const deliveries = new Table<Delivery, 'message' | 'slot'>({
  name: 'deliveries',
  kind: 'mutable',
  key: ['message', 'slot'],
  columns: {
    message: 'bigint',
    slot: 'text',
    id: 'text',
    contract: 'text',
    run: 'bigint',
    kid: 'text',
    callerKid: 'text',
    bytes: 'integer',
    reader: 'text',
    assignee: 'text',
    formerReaders: 'json',
    state: 'text',
    holds: 'json',
    attempts: 'integer',
    lapsed: 'boolean',
    priority: 'integer',
    availableAtMs: 'bigint',
    deadlineAtMs: 'bigint',
    lease: 'text',
    claimedAtMs: 'bigint',
    expiresAtMs: 'bigint',
    marks: 'json',
    waiting: 'json',
    tags: 'json',
    outputs: 'json',
    failure: 'bigint',
    deadReason: 'text',
  },
  soft: ['expiresAtMs'],
  topics,
});

export const deliveriesOfMessage = lookup(deliveries, 'message');

/** Who may claim from a queue. */
export function takersOf({ reader, contract }: Pick<Delivery, 'reader' | 'contract'>, registry: Registry): string[] {
  return reader === NOBODY ? [...readersOf(registry, contract).keys()] : [reader];
}

function topics(delivery: Delivery, registry: Registry): string[] {
  const { state, reader, formerReaders, waiting } = delivery;
  if (state === 'LEASED') return waiting ? [settledBy(reader)] : [];
  if (state === 'ACKED') return [settledBy(reader)];
  return [...takersOf(delivery, registry), ...(formerReaders ?? [])].map(queuedFor);
}

export function isTask({ assignee }: Delivery): boolean {
  return assignee !== null;
}

/** The tag of the delivery that a reply has while it is held. Nobody claims it: it ends when its last hold is lifted. */
export const HELD_REPLY = 'reply';

export function isHeldReply({ tags }: Delivery): boolean {
  return tags?.includes(HELD_REPLY) === true;
}

export function isUnsettled({ state }: Delivery): boolean {
  return state === 'QUEUED' || state === 'HELD' || state === 'LEASED';
}

/** The same in SQL. The states are spelt out, so that the planner can use the index of each. */
export const UNSETTLED = sql<boolean>`(state = 'QUEUED' OR state = 'HELD' OR state = 'LEASED')`;

/** A dead letter counts where it could be redriven, or keeps a place in its key's line. */
export function couldBeClaimed(delivery: Delivery): boolean {
  if (delivery.state !== 'DEAD') return isUnsettled(delivery);
  return delivery.deadReason !== 'ERASED' && !isTask(delivery) && !isHeldReply(delivery);
}

export function wasClaimedBy({ reader, claimedAtMs, formerReaders }: Delivery, agent: string): boolean {
  return (reader === agent && claimedAtMs !== null) || formerReaders?.includes(agent) === true;
}

export function refOf(delivery: Delivery): DeliveryRef {
  const { id, message, reader } = delivery;
  return { id, message, reader: reader === NOBODY ? null : reader, task: isTask(delivery) || undefined };
}

/** The delivery with a tag, or without it. */
export function tagged(delivery: Delivery, tag: string, present: boolean): Delivery {
  const tags = [...(delivery.tags ?? []).filter((other) => other !== tag), ...(present ? [tag] : [])].sort();
  return { ...delivery, tags: tags.length > 0 ? tags : null };
}
