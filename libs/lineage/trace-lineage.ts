import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type RawBuilder, sql } from 'kysely';
import type { Session } from '#database';
import { Access, type Caller } from '#identity';
import { EventLog } from '#log';
import { MessageReader, messages, type MessageView, type Sight, sightOf } from '#messaging';
import { LIMITS, MESSAGE_ID_PATTERN, quote, requireCount, SpineError } from '#protocol';

export type Direction = 'UP' | 'DOWN';

export interface Lineage {
  messages: MessageView[];
  edges: { parent: string; child: string }[];
  truncated: boolean;
}

export class FindMessage extends Query<MessageView | undefined> {
  constructor(
    readonly caller: Caller,
    readonly id: string,
  ) {
    super();
  }
}

@QueryHandler(FindMessage)
export class FindMessageHandler implements IQueryHandler<FindMessage> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, id }: FindMessage): Promise<MessageView | undefined> {
    const { namespace } = caller;
    const sight = sightOf(Access.of(caller, await this.log.registry(namespace)));
    const position = await locate(this.log.database, namespace, sight, id);
    if (position === undefined) return undefined;
    return (await new MessageReader(this.log.database, namespace, sight).at([position]))[0];
  }
}

export class TraceLineage extends Query<Lineage> {
  constructor(
    readonly caller: Caller,
    readonly request: { id: string; direction: Direction; limit: number },
  ) {
    super();
  }
}

@QueryHandler(TraceLineage)
export class TraceLineageHandler implements IQueryHandler<TraceLineage> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, request: { id, direction, limit: wanted } }: TraceLineage): Promise<Lineage> {
    const { namespace } = caller;
    const { database } = this.log;
    const sight = sightOf(Access.of(caller, await this.log.registry(namespace)));
    const limit = Math.min(wanted, LIMITS.pageSize.max);
    requireCount('limit', limit, 'pageSize');
    const start = await locate(database, namespace, sight, id);
    if (start === undefined)
      throw new SpineError('NOT_FOUND', `No message that ${caller.name} may see has the id ${quote(id)}.`);

    // Whoever may see a message may see its ancestors' headers. Its descendants are each their own matter.
    const visible = direction === 'UP' ? sql`true` : sql`m.position = ${start} OR ${sight.message}`;
    // The walk is breadth first and lazy, so the limit both stops it and keeps the nearest messages.
    const walked = await database.rows(sql<{ position: number }>`
      ${walk(namespace, start, direction)}
      SELECT walk.position
      FROM walk, LATERAL (SELECT * FROM messages WHERE namespace = ${namespace} AND position = walk.position LIMIT 1) m
      WHERE ${visible} LIMIT ${limit + 1}`);
    const positions = walked.slice(0, limit).map(({ position }) => position);
    const [views, edges] = await Promise.all([
      new MessageReader(database, namespace, sight).at(positions.toSorted((a, b) => a - b)),
      database.rows(sql<{ child: number; parent: number }>`
        SELECT child, unnest(ARRAY(
          SELECT parent FROM message_parents WHERE namespace = ${namespace} AND child = walked.child ORDER BY parent)) AS parent
        FROM unnest(${positions}::bigint[]) AS walked(child)
        ORDER BY child`),
    ]);

    const idAt = new Map(views.map((view) => [view.position, view.id]));
    return {
      messages: views,
      edges: edges.flatMap((edge) => {
        const [parent, child] = [idAt.get(edge.parent), idAt.get(edge.child)];
        return parent && child ? { parent, child } : [];
      }),
      truncated: walked.length > limit,
    };
  }
}

/**
 * The start and all that it reaches, as `walk(position)`. UNION on the position alone visits each message once,
 * however many paths lead to it. The subquery makes each step an index probe, whatever the planner's estimates.
 */
export function walk(namespace: string, start: number, direction: Direction): RawBuilder<unknown> {
  const [from, to] = direction === 'UP' ? ['child', 'parent'] : ['parent', 'child'];
  return sql`
    WITH RECURSIVE walk(position) AS (
      SELECT ${start}::bigint
      UNION
      SELECT next FROM walk, unnest(ARRAY(
        SELECT ${sql.ref(to)} FROM message_parents
        WHERE namespace = ${namespace} AND ${sql.ref(from)} = walk.position AND ${sql.ref(from)} > 0)) AS next
    )`;
}

/** The position of a message, if the caller may see it or anything that descends from it. */
async function locate(session: Session, namespace: string, sight: Sight, id: string): Promise<number | undefined> {
  const [message] = MESSAGE_ID_PATTERN.test(id) ? await session.rows(messages.select(namespace, [{ id }])) : [];
  if (!message) return undefined;
  const seen = await session.rows(sql`
    ${walk(namespace, message.position, 'DOWN')}
    SELECT FROM walk, LATERAL (SELECT * FROM messages WHERE namespace = ${namespace} AND position = walk.position LIMIT 1) m
    WHERE ${sight.message} LIMIT 1`);
  return seen.length > 0 ? message.position : undefined;
}
