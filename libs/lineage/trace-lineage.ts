import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { sql } from 'kysely';
import type { Session } from '#database';
import { Access, type Caller } from '#identity';
import { EventLog } from '#log';
import { type Direction, MessageReader, messages, type MessageView, type Sight, sightOf, walk } from '#messaging';
import { LIMITS, MESSAGE_ID_PATTERN, parseSourceId, quote, requireCount, SpineError } from '#protocol';
import { outsideReadsAt, type OutsideReadView, VersionReader, type VersionView } from '#records';

export interface Lineage {
  messages: MessageView[];
  records: VersionView[];
  outsideReads: OutsideReadView[];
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
    const access = Access.of(caller, await this.log.registry(namespace));
    const sight = sightOf(access);
    const limit = Math.min(wanted, LIMITS.pageSize.max);
    requireCount('limit', limit, 'pageSize');
    const source = parseSourceId(id);
    const start = source
      ? Object.values(await this.sourcesAt(access, [source.position]))
          .flat()
          .find((found) => found.id === id && found.visible)?.position
      : await locate(database, namespace, sight, id);
    if (start === undefined)
      throw new SpineError('NOT_FOUND', `No message that ${caller.name} may see has the id ${quote(id)}.`);

    // Whoever may see a message may see its ancestors' headers. Its descendants are each their own matter.
    const visible =
      direction === 'UP' ? sql`true` : sql`m.position IS NULL OR m.position = ${start} OR ${sight.message}`;
    // The walk is breadth first and lazy, so the limit both stops it and keeps the nearest.
    const walked = await database.rows(sql<{ position: number; isMessage: boolean }>`
      ${walk(namespace, start, direction)}
      SELECT walk.position, m.position IS NOT NULL AS is_message
      FROM walk LEFT JOIN LATERAL (SELECT * FROM messages WHERE namespace = ${namespace} AND position = walk.position LIMIT 1) m ON true
      WHERE ${visible} LIMIT ${limit + 1}`);
    const kept = walked.slice(0, limit).sort((a, b) => a.position - b.position);
    const positions = kept.map(({ position }) => position);
    const [views, sources, edges] = await Promise.all([
      new MessageReader(database, namespace, sight).at(positions),
      this.sourcesAt(
        access,
        kept.flatMap(({ position, isMessage }) => (isMessage ? [] : position)),
      ),
      database.rows(sql<{ child: number; parent: number }>`
        SELECT child, unnest(ARRAY(
          SELECT parent FROM message_parents WHERE namespace = ${namespace} AND child = walked.child ORDER BY parent)) AS parent
        FROM unnest(${positions}::bigint[]) AS walked(child)
        ORDER BY child`),
    ]);

    const { outsideReads } = sources;
    const records = sources.records.filter((version) => direction === 'UP' || version.visible);
    const idAt = new Map([...views, ...records, ...outsideReads].map((view) => [view.position, view.id]));
    return {
      messages: views,
      records,
      outsideReads,
      edges: edges.flatMap((edge) => {
        const [parent, child] = [idAt.get(edge.parent), idAt.get(edge.child)];
        return parent && child ? { parent, child } : [];
      }),
      truncated: walked.length > limit,
    };
  }

  private async sourcesAt(
    access: Access,
    positions: readonly number[],
  ): Promise<Pick<Lineage, 'records' | 'outsideReads'>> {
    if (positions.length === 0) return { records: [], outsideReads: [] };
    const { database, clock } = this.log;
    const [records, outsideReads] = await Promise.all([
      new VersionReader(database, access, clock.estimateMs()).at(positions),
      outsideReadsAt(database, access, positions),
    ]);
    return { records, outsideReads };
  }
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
