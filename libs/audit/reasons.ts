import DataLoader from 'dataloader';
import { sql } from 'kysely';
import type { Session } from '#database';
import type { Access } from '#identity';
import { sightOf } from '#messaging';
import { ofCoveredTeams } from './team-events.js';

/**
 * Reads the reasons of events that the caller may see, with one query for a page. A reason may quote a payload, so it
 * takes the right to its message's body, or to bodies in general where there is no message.
 */
export function reasonReader(
  session: Session,
  access: Access,
): (event: { position: number; data: object }) => Promise<string | null> {
  const { namespace } = access.caller;
  const reasons = new DataLoader<number, string | null>(
    async (positions) => {
      const rows = await session.rows(sql<{ position: number; content: Buffer }>`
      SELECT asked.position, b.content
      FROM unnest(${positions}::bigint[]) AS asked(position),
        LATERAL (SELECT message, actor, agent, contract FROM events WHERE namespace = ${namespace} AND position = asked.position LIMIT 1) e,
        LATERAL (SELECT content FROM bodies WHERE namespace = ${namespace} AND position = asked.position LIMIT 1) b
      WHERE CASE WHEN e.message IS NULL THEN ${access.can('readBodies')}::boolean AND ${ofCoveredTeams(access.within('readBodies'))}
        ELSE EXISTS (
        SELECT FROM messages m WHERE m.namespace = ${namespace} AND m.position = e.message AND ${sightOf(access).body} OFFSET 0) END`);
      const byPosition = new Map(
        rows.map(({ position, content }) => [position, JSON.parse(content.toString()) as { reason?: string }]),
      );
      return positions.map((position) => byPosition.get(position)?.reason ?? null);
    },
    { cache: false },
  );

  // A message's own event has no `digest` outside its header, so a payload is never taken for a reason.
  return ({ position, data }) => ('digest' in data ? reasons.load(position) : Promise.resolve(null));
}
