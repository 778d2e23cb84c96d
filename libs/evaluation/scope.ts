// Which messages an evaluation covers.
import { type RawBuilder, sql } from 'kysely';
import { membersOfRun } from '#audit';
import type { Session } from '#database';
import type { Access } from '#identity';
import { sightOf } from '#messaging';
import { LIMITS, SpineError } from '#protocol';
import type { Link } from './repeats.js';

/** A link for each stays in memory. Their events are read a page at a time. */
export const MAX_MESSAGES = LIMITS.messagesPerEvaluation.max;

/** In milliseconds. `from` is inclusive and `to` is not. */
export interface Period {
  from: number;
  to: number;
}

/** `run` is the position of its first message. */
export type Scope = { run: number } | Period;

/** The messages in scope that the caller may see, and those above them by first parents, oldest first. */
export async function readLinks(
  session: Session,
  access: Access,
  scope: Scope,
  until: number,
): Promise<(Link & { inScope: boolean })[]> {
  const { namespace } = access.caller;
  const chosen = await session.rows(sql<{ position: number }>`
    SELECT m.position FROM (${messagesIn(namespace, scope, until)} OFFSET 0) m
    WHERE m.position <= ${until} AND ${sightOf(access).message} LIMIT ${MAX_MESSAGES + 1}`);
  requireRoom(chosen.length, scope);

  const positions = chosen.map(({ position }) => position);
  const parentOf = sql`(
    SELECT parent FROM message_parents WHERE namespace = ${namespace} AND child = line.position AND first LIMIT 1)`;
  const links = await session.rows(sql<Link>`
    WITH RECURSIVE line(position) AS (
      SELECT unnest(${positions}::bigint[])
      UNION
      SELECT above.parent FROM line, LATERAL ${parentOf} above
    )
    SELECT line.position, ${parentOf} AS parent, m.sender, m.contract FROM line, LATERAL (
      SELECT sender, contract FROM messages WHERE namespace = ${namespace} AND position = line.position LIMIT 1) m
    LIMIT ${MAX_MESSAGES + 1}`);
  requireRoom(links.length, scope);

  const inScope = new Set(positions);
  return links
    .map((link) => ({ ...link, inScope: inScope.has(link.position) }))
    .sort((a, b) => a.position - b.position);
}

function messagesIn(namespace: string, scope: Scope, until: number): RawBuilder<unknown> {
  if ('run' in scope) {
    return sql`
      ${membersOfRun(namespace, scope.run, until)}
      SELECT one.* FROM members, LATERAL (
        SELECT * FROM messages WHERE namespace = ${namespace} AND position = members.position LIMIT 1) one`;
  }
  return sql`
    SELECT * FROM messages
    WHERE namespace = ${namespace} AND admitted_at_ms >= ${scope.from} AND admitted_at_ms < ${scope.to}`;
}

export function requireRoom(count: number, scope: Scope, what = 'messages'): void {
  if (count <= MAX_MESSAGES) return;
  const excess = `more than ${MAX_MESSAGES} ${what}, which is too many for one evaluation`;
  const message =
    'run' in scope
      ? `The run has ${excess}. Evaluate its time in periods.`
      : `The period has ${excess}. Ask for a shorter one.`;
  throw new SpineError('LIMIT_EXCEEDED', message, { limit: 'messagesPerEvaluation', max: MAX_MESSAGES });
}
