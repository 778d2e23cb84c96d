import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { sql } from 'kysely';
import { Access, type Caller } from '#identity';
import { bodies, EventLog, parseBody } from '#log';
import { quote, requireCount, SpineError } from '#protocol';

export interface LockView {
  id: string;
  name: string | null;
  agent: string;
  message: string;
  askedAt: number;
  priority: number;
  token: number | null;
  heldBy: string | null;
}

interface Row extends Omit<LockView, 'id' | 'name'> {
  request: number;
  item: number;
}

export class ListLocks extends Query<LockView[]> {
  constructor(
    readonly caller: Caller,
    readonly page: { first: number; after?: string | null },
  ) {
    super();
  }
}

@QueryHandler(ListLocks)
export class ListLocksHandler implements IQueryHandler<ListLocks> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, page: { first, after } }: ListLocks): Promise<LockView[]> {
    const { namespace } = caller;
    const { database } = this.log;
    const access = Access.of(caller, await this.log.registry(namespace));
    access.require('observe');
    requireCount('first', first, 'pageSize');
    const [afterRequest, afterItem] = parseCursor(after ?? '0.0');
    const covered = access.coveredAgents();

    const rows = await database.rows(sql<Row>`
      SELECT c.request, c.item, c.token, c.priority, c.asked_at_ms AS asked_at, d.reader AS agent, d.id AS message, (
        SELECT holder.reader FROM lock_claims held, LATERAL (
          SELECT reader FROM deliveries
          WHERE namespace = ${namespace} AND message = held.message AND slot = held.slot LIMIT 1) holder
        WHERE held.namespace = ${namespace} AND held.lock = c.lock AND held.token IS NOT NULL LIMIT 1) AS held_by
      FROM lock_claims c, LATERAL (
        SELECT reader, id FROM deliveries WHERE namespace = ${namespace} AND message = c.message AND slot = c.slot LIMIT 1) d
      WHERE c.namespace = ${namespace} AND (c.request, c.item) > (${afterRequest}::bigint, ${afterItem}::integer)
        AND ${covered ? sql`d.reader = ANY(${covered}::text[])` : sql`true`}
      ORDER BY c.request, c.item LIMIT ${first}`);

    // A name is an agent's own text, so it follows the rule for bodies.
    const authors = access.within('readBodies').coveredAgents();
    const readable = [
      ...new Set(rows.flatMap(({ request, agent }) => ((authors?.includes(agent) ?? true) ? request : []))),
    ];
    const keys = readable.map((position) => ({ position }));
    const texts = await database.rows(bodies.select(namespace, keys));
    const names = new Map(texts.map((body) => [body.position, parseBody<{ names: string[] }>(body)?.names]));
    return rows.map(({ request, item, ...row }) => ({
      ...row,
      id: `${request}.${item}`,
      name: names.get(request)?.[item] ?? null,
    }));
  }
}

function parseCursor(id: string): [request: number, item: number] {
  const [, request, item] = /^(\d{1,15})\.(\d{1,4})$/.exec(id) ?? [];
  if (request !== undefined) return [Number(request), Number(item)];
  throw new SpineError('BAD_REQUEST', `\`after\` must be an id from an earlier page of locks, not ${quote(id)}.`);
}
