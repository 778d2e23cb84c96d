import { type RawBuilder, sql } from 'kysely';
import { contracts, termsOf } from '#contracts';
import type { Access } from '#identity';

/** Whether an event `e` that is about no message is the caller's own, or concerns a team that it covers. */
export function ofCoveredTeams(access: Access): RawBuilder<unknown> {
  const covered = access.coveredAgents();
  if (!covered) return sql`true`;
  const owned = access.registry.rows(contracts).filter((contract) => access.covers(termsOf(contract).owner));
  return sql`(ARRAY[e.actor, e.agent] && ${covered}::text[] OR e.actor = ${access.caller.name}
    OR e.contract = ANY(${owned.map(({ ref }) => ref)}::text[]))`;
}
