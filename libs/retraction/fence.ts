// Until a retraction has marked all below it, a sound standing proves nothing. So whoever is about to act looks upwards.
import { sql } from 'kysely';
import type { Source, View } from '#log';
import { type Delivery, deliveryId, messageParents, type RouteHook, type SettleHook } from '#messaging';
import { SpineError } from '#protocol';
import { inputsOf } from '#records';
import { taskRows } from '#tasks';
import { pendingChanges } from './changes.js';
import { acts } from './holds.js';
import { edgesInto } from './realign.js';

/** Each generation is a round trip under the lock. What lies beyond these counts as reached. */
const LOOK = { generations: 16, nodes: 2048 };

const sourcesUnderWay = (rows: Pick<View, 'get'>): number[] =>
  pendingChanges(rows).flatMap(({ source, retracts }) => (retracts ? source : []));

/** It has each of `positions` that a retraction under way may reach. */
export function inTheWay(view: View, positions: readonly number[]): ReadonlySet<number> {
  const reached = new Set(sourcesUnderWay(view));
  // Nothing rests on what came after it.
  const earliest = Math.min(...reached);
  const parents = new Map<number, number[]>();
  const unexplored = (some: readonly number[]): number[] =>
    [...new Set(some)].filter((position) => position > earliest && !reached.has(position) && !parents.has(position));

  let generation = unexplored(positions);
  for (let step = 0; step < LOOK.generations && generation.length > 0; step++) {
    if (parents.size + generation.length > LOOK.nodes) break;
    view.ensure(...generation.map((position) => edgesInto.need(position)));
    const found = new Map(generation.map((position): [number, number[]] => [position, []]));
    for (const { child, parent } of view.rows(messageParents)) found.get(child)?.push(parent);
    for (const [child, own] of found) parents.set(child, own);
    generation = unexplored([...found.values()].flat());
  }

  for (const position of generation) reached.add(position);
  for (const [child, own] of [...parents].sort(([a], [b]) => a - b))
    if (own.some((parent) => reached.has(parent))) reached.add(child);
  return reached;
}

const tasksBelow: Source<number, object> = {
  table: taskRows,
  select: (namespace, positions) => sql<object>`
    SELECT ${sql.raw(taskRows.selection('task'))} FROM unnest(${positions}::bigint[]) AS asked(position),
      LATERAL (SELECT child FROM message_parents WHERE namespace = ${namespace} AND parent = asked.position AND parent > 0 OFFSET 0) edge,
      LATERAL (SELECT id FROM messages WHERE namespace = ${namespace} AND position = edge.child LIMIT 1) message,
      LATERAL (SELECT * FROM tasks WHERE namespace = ${namespace} AND id = message.id LIMIT 1) task`,
};

/** The positions of all that a handler has had: its message, the replies that it asked for, and what it read. */
function givenTo(view: View, delivery: Delivery): number[] {
  view.ensure({ source: tasksBelow, request: delivery.message });
  const replies = view
    .rows(taskRows)
    .flatMap(({ waiter, ending }) => (waiter && deliveryId(waiter) === deliveryId(delivery) && ending?.reply) || []);
  return [delivery.message, ...replies, ...inputsOf(view, delivery).map(({ source }) => source)];
}

export const fence: Pick<RouteHook & SettleHook, 'offer' | 'acting'> = {
  offer: (queue, _reader, registry, view) => {
    const sources = sourcesUnderWay(view);
    if (sources.length === 0) return queue;
    const acting = new Set(queue.filter((delivery) => acts(delivery, registry)));
    const reached = inTheWay(
      view,
      [...acting].map(({ message }) => message),
    );
    return queue.filter((one) => !(acting.has(one) ? reached.has(one.message) : sources.includes(one.message)));
  },

  acting: (delivery, { view }) => {
    if (sourcesUnderWay(view).length === 0) return;
    const given = givenTo(view, delivery);
    const reached = inTheWay(view, given);
    if (given.some((position) => reached.has(position)))
      throw new SpineError('UNAVAILABLE', 'A retraction that is under way may reach this work. Begin again shortly.');
  },
};
