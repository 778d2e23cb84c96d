import { type RawBuilder, sql } from 'kysely';

export type Direction = 'UP' | 'DOWN';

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
