import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type RawBuilder, sql } from 'kysely';
import { requireContract, termsOf } from '#contracts';
import { Access, agents, type Caller, groups, operators } from '#identity';
import { EventLog, type Registry } from '#log';
import { requirePeriod } from '#protocol';
import { declaredSeams, isOfCoveredTeam } from './seams.js';
import { type Counts, foldByTeam, type Organisation, type Seam, type TeamGraph } from './team-graph.js';

export class SummariseTeams extends Query<TeamGraph> {
  constructor(
    readonly caller: Caller,
    /** In milliseconds. `from` is inclusive and `to` is not. */
    readonly period: { from: number; to: number },
  ) {
    super();
  }
}

@QueryHandler(SummariseTeams)
export class SummariseTeamsHandler implements IQueryHandler<SummariseTeams> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, period: { from, to } }: SummariseTeams): Promise<TeamGraph> {
    const { namespace } = caller;
    Access.of(caller, await this.log.registry(namespace)).require('observe');
    requirePeriod(from, to);
    const used = await this.log.database.rows(usedSeams(namespace, from, to));

    // Taken after the traffic, so that it knows every agent and contract in that.
    const { registry } = await this.log.snapshot(namespace);
    const access = Access.of(caller, registry);
    access.require('observe');
    const isSeen = (seam: Seam): boolean => isOfCoveredTeam(access, seam);
    return foldByTeam(used.filter(isSeen), declaredSeams(registry).filter(isSeen), organisationIn(registry));
  }
}

/** Failures come from the events. A delivery's row forgets them at a redrive, and names only the last holder of a task. */
function usedSeams(namespace: string, from: number, to: number): RawBuilder<Seam & Counts> {
  const field = (name: string): RawBuilder<unknown> =>
    sql`(convert_from(entry, 'UTF8')::json -> 'data' ->> ${sql.lit(name)})`;
  return sql`
    SELECT m.sender, CASE WHEN m.reply_to IS NULL THEN h.reader ELSE m.addressee END AS reader, m.contract,
      count(*) AS messages, count(*) FILTER (WHERE h.dead) AS dead_letters,
      count(*) FILTER (WHERE h.retried AND NOT h.dead) AS retried
    FROM messages m LEFT JOIN LATERAL (
      SELECT reader, bool_or(dead) AS dead, bool_or(retried) AS retried FROM (
        (SELECT nullif(reader, '') AS reader, false AS dead, false AS retried FROM deliveries
          WHERE namespace = ${namespace} AND message = m.position OFFSET 0)
        UNION ALL
        (SELECT agent, type = 'delivery.dead-lettered' AND ${field('reason')} <> 'ERASED',
            type = 'delivery.escalated' OR ${field('retryAt')} IS NOT NULL
          FROM events WHERE namespace = ${namespace} AND message = m.position AND message <> position
            AND type IN ('delivery.failed', 'delivery.escalated', 'delivery.dead-lettered') OFFSET 0)) facts
      GROUP BY reader) h ON true
    WHERE m.namespace = ${namespace} AND m.admitted_at_ms >= ${from} AND m.admitted_at_ms < ${to}
    GROUP BY 1, 2, 3`;
}

function organisationIn(registry: Registry): Organisation {
  const withAgents = new Set(registry.rows(agents).flatMap(({ team, retired }) => (retired ? [] : team)));
  const assigned = [...registry.rows(operators), ...registry.rows(groups)];
  const withPeople = new Set(assigned.flatMap(({ teams, retired }) => (retired ? [] : (teams ?? []))));
  return {
    teamOf: (name) => {
      const agent = registry.get(agents, { name });
      if (!agent) throw new Error(`${name} has traffic, and is not registered. Run \`spine rebuild\`.`);
      return agent.team;
    },
    ownerOf: (contract) => termsOf(requireContract(registry, contract)).owner,
    hasAgents: (team) => withAgents.has(team),
    hasPeople: (team) => withPeople.has(team),
  };
}
