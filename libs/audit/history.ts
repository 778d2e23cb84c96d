import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type RawBuilder, sql } from 'kysely';
import { Access, type Call, type Caller } from '#identity';
import { APPENDED, EventLog, parseEntry } from '#log';
import { requireVisible, sightOf } from '#messaging';
import { quote, requireCount, requireName, requirePeriod, SpineError } from '#protocol';
import { type Cursor, epochOf, requireLiveCursor } from './epochs.js';
import { reasonReader } from './reasons.js';
import { eventsOfRun } from './run-events.js';
import { ofCoveredTeams } from './team-events.js';

const STREAM_PAGE = 500;

export interface EventFilter extends Cursor {
  /** Keeps what this principal did, and what concerns it. */
  agent?: string | null;
  /** The id of any message in a run. */
  run?: string | null;
  types?: readonly string[] | null;
  from?: number | null;
  to?: number | null;
}

interface Page {
  before?: number | null;
  first: number;
  last?: number | null;
}

export interface EventView {
  position: number;
  epoch: number;
  type: string;
  at: number;
  actor: string;
  data: unknown;
  entry: () => string;
  reason: () => Promise<string | null>;
}

export class ListEvents extends Query<EventView[]> {
  constructor(
    readonly caller: Caller,
    readonly request: EventFilter & Page,
  ) {
    super();
  }
}

@QueryHandler(ListEvents)
export class ListEventsHandler implements IQueryHandler<ListEvents> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, request }: ListEvents): Promise<EventView[]> {
    requireCount('first', request.first, 'pageSize');
    if (request.last != null) requireCount('last', request.last, 'pageSize');
    return (await readPage(this.log, caller, request)).events;
  }
}

/** History from a position, then live. It pulls from a cursor, so a slow reader costs no memory and misses nothing. */
export class FollowEvents extends Query<AsyncIterable<EventView>> {
  constructor(
    readonly call: Call,
    readonly filter: EventFilter,
  ) {
    super();
  }
}

@QueryHandler(FollowEvents)
export class FollowEventsHandler implements IQueryHandler<FollowEvents> {
  constructor(private readonly log: EventLog) {}

  execute({ call, filter }: FollowEvents): Promise<AsyncIterable<EventView>> {
    return Promise.resolve(this.follow(call, filter));
  }

  private async *follow({ caller, signal }: Call, filter: EventFilter): AsyncGenerator<EventView> {
    using watch = this.log.watch(caller.namespace, [APPENDED]);
    let cursor: Cursor = filter;
    while (!signal.aborted) {
      const { events, next } = await readPage(this.log, caller, { ...filter, ...cursor, first: STREAM_PAGE });
      yield* events;
      cursor = next;
      if (events.length < STREAM_PAGE) await watch.wait([APPENDED], Infinity, signal);
    }
  }
}

async function readPage(
  log: EventLog,
  caller: Caller,
  { before, first, last, ...filter }: EventFilter & Page,
): Promise<{ events: EventView[]; next: Cursor }> {
  const { head, registry } = await log.snapshot(caller.namespace);
  const access = Access.of(caller, registry);
  const conditions = [visibleTo(access), ...matching(filter, caller.namespace, log)];
  requireLiveCursor(filter, head.position, registry);
  const epoch = epochOf(registry);
  const run = filter.run == null ? undefined : (await requireVisible(log.database, access, filter.run)).run;
  const until = Math.min(head.position, (before ?? Infinity) - 1);
  const source = run === undefined ? sql`events` : eventsOfRun(caller.namespace, run, until);
  const rows = await log.database.rows(sql<{ atMs: number; entry: Buffer }>`
    SELECT at_ms, entry FROM ${source} e
    WHERE namespace = ${caller.namespace} AND position > ${filter.after ?? 0} AND position <= ${until}
      AND ${sql.join(conditions, sql` AND `)}
    ORDER BY position ${last == null ? sql`ASC` : sql`DESC`} LIMIT ${last ?? first}`);
  if (last != null) rows.reverse();

  const reasonOf = reasonReader(log.database, access);
  const events = rows.map(({ atMs, entry }): EventView => {
    const event = parseEntry<object>(entry);
    return { ...event, epoch, at: atMs, entry: () => entry.toString(), reason: () => reasonOf(event) };
  });
  // A short page has seen all up to the head, so a filter that seldom matches does not scan the same stretch again.
  return { events, next: { after: events[first - 1]?.position ?? head.position, epoch } };
}

function matching(
  { agent, types, from, to }: EventFilter,
  namespace: string,
  { model }: EventLog,
): RawBuilder<unknown>[] {
  const unknown = types?.find((type) => !model.events.has(type));
  if (unknown !== undefined) {
    const known = [...model.events.keys()].sort().join(', ');
    throw new SpineError('BAD_REQUEST', `No event has the type ${quote(unknown)}. The types are: ${known}.`);
  }
  requirePeriod(from ?? -Infinity, to ?? Infinity);

  const conditions: RawBuilder<unknown>[] = [];
  if (agent != null) {
    // A message has any number of readers, so its event cannot name them in a column.
    conditions.push(sql`(${requireName('agent', agent)} IN (actor, agent) OR (e.message = e.position AND EXISTS (
      SELECT FROM deliveries d WHERE d.namespace = ${namespace} AND d.message = e.message AND d.reader = ${agent} OFFSET 0)))`);
  }
  if (types != null) conditions.push(sql`type = ANY(${types}::text[])`);
  if (from != null) conditions.push(sql`at_ms >= ${from}`);
  if (to != null) conditions.push(sql`at_ms < ${to}`);
  return conditions;
}

/** An event about a message is seen by those who see the message. The others are for operators, by team. */
function visibleTo(access: Access): RawBuilder<unknown> {
  const ofVisibleMessage = sql`EXISTS (
    SELECT FROM messages m
    WHERE m.namespace = ${access.caller.namespace} AND m.position = e.message AND ${sightOf(access).message} OFFSET 0)`;
  if (access.agent) return ofVisibleMessage;

  access.require('observe');
  if (access.covers(undefined)) return sql`true`;
  return sql`(CASE WHEN e.message IS NULL THEN ${ofCoveredTeams(access)} ELSE ${ofVisibleMessage} END)`;
}
