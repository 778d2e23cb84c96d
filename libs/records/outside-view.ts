import { sql } from 'kysely';
import type { Session } from '#database';
import { type Access, agents } from '#identity';
import { type Standing, standingLoader } from '#messaging';
import { sourceId } from '#protocol';

export interface OutsideReadView {
  id: string;
  position: number;
  reader: string;
  at: number;
  uri: string | undefined;
  digest: string | undefined;
  /** False where the caller may see it only as a source of something else. */
  visible: boolean;
  standing(): Promise<Standing>;
}

/** Those of `positions` that are outside reads, oldest first. What was read is for its reader, and for those who may read its team's bodies. */
export async function outsideReadsAt(
  session: Session,
  access: Access,
  positions: readonly number[],
): Promise<OutsideReadView[]> {
  const { namespace, name, scopes } = access.caller;
  const rows = await session.rows(sql<{ position: number; reader: string; at: number; content: Buffer | null }>`
    SELECT e.position, e.actor AS reader, e.at_ms AS at,
      (SELECT content FROM bodies WHERE namespace = ${namespace} AND position = e.position LIMIT 1) AS content
    FROM unnest(${positions}::bigint[]) AS asked(position),
      LATERAL (SELECT * FROM events WHERE namespace = ${namespace} AND position = asked.position LIMIT 1) e
    WHERE e.type = 'outside.read' ORDER BY e.position`);
  const standings = standingLoader(session, namespace);
  return rows.map(({ position, reader, at, content }) => {
    const has = (permission: 'observe' | 'readBodies'): boolean =>
      (reader === name && !scopes) ||
      (access.can(permission) && access.within(permission).covers(access.registry.get(agents, { name: reader })?.team));
    const seen =
      content && has('readBodies') ? (JSON.parse(content.toString()) as { uri: string; hash: string }) : undefined;
    return {
      id: sourceId('outside', position),
      position,
      reader,
      at,
      uri: seen?.uri,
      digest: seen?.hash,
      visible: has('observe'),
      standing: () => standings.load(position),
    };
  });
}
