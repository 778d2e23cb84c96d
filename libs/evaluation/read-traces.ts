// The reading that the checks need. All of it is bounded by a position, so a result is of one moment of the log.
import { sql } from 'kysely';
import type { Database, Session } from '#database';
import { type Entry, events, eventsOfTypes, parseEntry } from '#log';
import type { RefusedSend } from './checks.js';
import { MAX_MESSAGES, type Period, requireRoom } from './scope.js';
import { eventsOf, type Published, type Surroundings, type Trace } from './trace.js';

/** The traces of the messages at these positions, oldest first. */
export async function readTraces(
  session: Session,
  namespace: string,
  positions: readonly number[],
  until: number,
): Promise<Trace[]> {
  const rows = await session.rows(sql<{ message: number; entry: Buffer }>`
    SELECT asked.message, e.entry FROM unnest(${positions}::bigint[]) AS asked(message), LATERAL (
      (SELECT position, entry FROM events WHERE namespace = ${namespace} AND position = asked.message LIMIT 1)
      UNION ALL
      (SELECT position, entry FROM events
        WHERE namespace = ${namespace} AND message = asked.message AND message <> position OFFSET 0)) e
    WHERE e.position <= ${until} ORDER BY e.position`);

  const traces = new Map<number, Trace & { events: Entry[] }>();
  for (const { message, entry } of rows) {
    const event = parseEntry<Published>(entry);
    const trace = traces.get(message);
    if (trace) trace.events.push(event);
    else traces.set(message, { sender: event.actor, position: message, message: event.data, events: [] });
  }
  return [...traces.values()];
}

/** Knows the retractions that have reached these messages. */
export async function readAuthors(
  session: Session,
  namespace: string,
  traces: readonly Trace[],
): Promise<Surroundings['authorOf']> {
  const causes = traces.flatMap((trace) => eventsOf(trace, 'standing.changed').flatMap(({ data }) => data.cause ?? []));
  const keys = [...new Set(causes)].map((position) => ({ position }));
  const rows = keys.length > 0 ? await session.rows(events.select(namespace, keys)) : [];
  const authors = new Map(rows.map(({ position, entry }) => [position, parseEntry<{ agent: string }>(entry).data]));
  return (retraction) => authors.get(retraction)?.agent ?? null;
}

/** From the declarations as they were, so that a later change of the registry changes no result. */
export async function readTrust(
  database: Database,
  namespace: string,
  until: number,
): Promise<Surroundings['wasUntrusted']> {
  type Declared = { name: string; authority?: { untrusted: boolean }; partner?: object };
  const changes = new Map<string, { position: number; untrusted: boolean }[]>();
  for (const { position, entry } of await eventsOfTypes(database, namespace, ['agent.registered'], until)) {
    const { name, authority, partner } = parseEntry<Declared>(entry).data;
    const own = changes.get(name) ?? [];
    own.push({ position, untrusted: Boolean(authority?.untrusted || partner) });
    changes.set(name, own);
  }
  return (agent, position) => changes.get(agent)?.findLast((change) => change.position < position)?.untrusted ?? false;
}

/** `senders` is undefined for all. */
export async function readRefusedSends(
  session: Session,
  namespace: string,
  period: Period,
  senders: readonly string[] | undefined,
  until: number,
): Promise<RefusedSend[]> {
  // The type stays outside, where it cannot draw the planner to the refusals of all time.
  const rows = await session.rows(sql<{ entry: Buffer }>`
    SELECT entry FROM (
      SELECT position, type, actor, entry FROM events
      WHERE namespace = ${namespace} AND at_ms >= ${period.from} AND at_ms < ${period.to} OFFSET 0) e
    WHERE type = 'publish.refused' AND position <= ${until} AND ${senders ? sql`actor = ANY(${senders}::text[])` : sql`true`}
    LIMIT ${MAX_MESSAGES + 1}`);
  requireRoom(rows.length, period, 'refused messages');
  return rows.map(({ entry }) => parseEntry<RefusedSend['data']>(entry));
}
