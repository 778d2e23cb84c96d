// Brings one node's standing into line with that of its parents. Doing it again changes nothing.
import { type Decision, lookup, type Need, type Registry, type View } from '#log';
import {
  type AdmitHook,
  deliveriesOfMessage,
  deliveryId,
  type DeliveryKey,
  type Message,
  messageAt,
  messageParents,
  messages,
  messageWithPosition,
  standings,
} from '#messaging';
import { approvalsOfMessage } from '#policy';
import { sourceId } from '#protocol';
import { readersOfSource, versions } from '#records';
import { taskRows } from '#tasks';
import { causeOf, hasRetractions, requireFewUnderWay } from './changes.js';
import { type Node, standingChanged } from './events.js';
import { restrain, wasDelivered } from './holds.js';

export const edgesInto = lookup(messageParents, 'child');

/** What `realign` reads for a plain message. The rest is rare enough to be loaded on demand. */
export function needsToRealign(position: number): Need[] {
  return [
    standings.row({ position }),
    {
      ...edgesInto.need(position),
      next: (view) => parentsOf(view, position).map((parent) => standings.row({ position: parent })),
    },
    messageWithPosition.need(position),
    deliveriesOfMessage.need(position),
    approvalsOfMessage.need(position),
  ];
}

function parentsOf(view: View, position: number): number[] {
  return edgesInto.rows(view, position).map(({ parent }) => parent);
}

export function realign(decision: Decision, registry: Registry, position: number): void {
  const { view } = decision;
  const own = view.get(standings, { position });
  const inherited = latestCause(view, parentsOf(view, position));
  const cause = Math.max(inherited > (own?.cleared ?? 0) ? inherited : 0, own?.retracted ?? 0);
  if (cause === (own?.cause ?? 0)) return;
  const [message] = messageWithPosition.rows(view, position);
  const isNew = cause > (own?.cause ?? 0);
  if (message) return mark(decision, registry, message, { cause, isNew, isRetracted: Boolean(own?.retracted) });
  const consumers = isNew ? readersOfSource(view, position) : [];
  decision.append(standingChanged, { ...nodeAt(view, position), cause: cause || null, consumers });
}

function latestCause(view: View, positions: readonly number[]): number {
  return positions.reduce((latest, position) => Math.max(latest, causeOf(view.get(standings, { position }))), 0);
}

/** For a version of a record or an outside read, whose one reader is its author. */
export function nodeAt(view: View, source: number): Node {
  const version = view.get(versions, { position: source });
  const agent = version?.writer ?? readersOfSource(view, source)[0] ?? '';
  return { id: sourceId(version ? 'record' : 'outside', source), source, agent };
}

function mark(
  decision: Decision,
  registry: Registry,
  message: Message,
  { cause, isNew, isRetracted }: { cause: number; isNew: boolean; isRetracted: boolean },
): void {
  const { view } = decision;
  const { id, position: source, sender: agent, replyTo, addressee } = message;
  const own = deliveriesOfMessage.rows(view, source);
  const waiter: DeliveryKey | null = replyTo === null ? null : view.require(taskRows, messageAt(view, replyTo)).waiter;
  const claimers = own.flatMap(({ reader, claimedAtMs, formerReaders }) => [
    ...(claimedAtMs === null ? [] : [reader]),
    ...(formerReaders ?? []),
  ]);
  const isReceivedReply = replyTo !== null && wasDelivered(view, source);
  const requester = addressee !== null && isReceivedReply ? [addressee] : [];
  const consumers = isNew ? [...new Set([...claimers, ...requester])].sort() : [];
  decision.append(standingChanged, {
    id,
    source,
    agent,
    cause: cause || null,
    consumers,
    waiter: waiter ? deliveryId(waiter) : undefined,
  });
  if (!isNew) return;
  // Nobody should be handed what is known to be wrong.
  for (const delivery of own) restrain(decision, registry, delivery, isRetracted);
  if (waiter && isReceivedReply) restrain(decision, registry, waiter);
}

/** A message that comes later is marked in its own commit. */
export const inheritSuspicion: AdmitHook = {
  needs: ({ header: { parents = [] }, registry }) =>
    hasRetractions(registry) ? parents.map((id) => messages.row({ id }, (parent) => [standings.row(parent)])) : [],

  admitted: ({ message, registry }, { parents, sources }, decision) => {
    if (!hasRetractions(decision.view)) return;
    const cause = latestCause(decision.view, [...parents.map(({ position }) => position), ...sources]);
    if (cause > 0) mark(decision, registry, message, { cause, isNew: true, isRetracted: false });
  },

  joined: (position, decision, registry) => {
    if (!hasRetractions(decision.view)) return;
    // Where this version supersedes another.
    requireFewUnderWay(decision.view, position);
    realign(decision, registry, position);
  },
};
