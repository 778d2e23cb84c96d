import { type RawBuilder, sql } from 'kysely';
import type { Session } from '#database';
import type { EventRow } from '#log';
import { LIMITS, SpineError } from '#protocol';

/** A run is replayed whole, in memory. */
const MAX_MESSAGES = LIMITS.pageSize.max;

export type RunEvent = Pick<EventRow, 'position' | 'type' | 'atMs' | 'message' | 'entry'>;

/** Defines `members`: the positions of a run's messages up to `until`. First parents make a tree, so none comes twice. */
export function membersOfRun(namespace: string, run: number, until: number): RawBuilder<unknown> {
  return sql`
    WITH RECURSIVE members(position) AS (
      SELECT ${run}::bigint WHERE ${run}::bigint <= ${until}
      UNION ALL
      SELECT child FROM members, unnest(ARRAY(
        SELECT child FROM message_parents
        WHERE namespace = ${namespace} AND parent = members.position AND parent > 0 AND first OFFSET 0)) AS child
      WHERE child <= ${until}
    )`;
}

/** A subquery of the events about a run's messages, in no order. `run` is the position of the first message. */
export function eventsOfRun(namespace: string, run: number, until: number): RawBuilder<unknown> {
  return sql`(
    ${membersOfRun(namespace, run, until)}
    SELECT e.* FROM members, LATERAL (
      (SELECT * FROM events WHERE namespace = ${namespace} AND position = members.position LIMIT 1)
      UNION ALL
      (SELECT * FROM events WHERE namespace = ${namespace} AND message = members.position AND message <> position OFFSET 0)) e
    WHERE e.position <= ${until} OFFSET 0)`;
}

/** All of them, oldest first, whoever asks. */
export async function readRunEvents(
  session: Session,
  namespace: string,
  run: number,
  until: number,
): Promise<RunEvent[]> {
  const excess = await session.rows(
    sql`${membersOfRun(namespace, run, until)} SELECT FROM members OFFSET ${MAX_MESSAGES} LIMIT 1`,
  );
  if (excess.length > 0) {
    throw new SpineError(
      'LIMIT_EXCEEDED',
      `The run has more than ${MAX_MESSAGES} messages, which is too many for one record. Read its events page by page.`,
      { limit: 'pageSize', max: MAX_MESSAGES },
    );
  }
  return session.rows(sql<RunEvent>`
    SELECT position, type, at_ms, message, entry FROM ${eventsOfRun(namespace, run, until)} e ORDER BY position`);
}
