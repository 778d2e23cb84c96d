import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type RawBuilder, sql } from 'kysely';
import { acceptances, contracts, readersOf, sendersOf, suppliersOf, tasksAnsweredBy } from '#contracts';
import { Access, agents, type Caller } from '#identity';
import { EventLog, type Registry, Replay } from '#log';
import { readBacklog } from '#messaging';
import { contractName, quote, SpineError } from '#protocol';
import { declarations } from './graphs.js';
import { type Edge, type Impact, impactOfLosing, type Relation } from './impact.js';

export type Dependent = Impact & { relation: Relation; team: string | undefined };

export class FindDependents extends Query<Dependent[]> {
  constructor(
    readonly caller: Caller,
    readonly agent: string,
    /** Asks for the graph as of this position. Its `queued` and `lastSeenAt` then mean nothing. */
    readonly position?: number,
  ) {
    super();
  }
}

@QueryHandler(FindDependents)
export class FindDependentsHandler implements IQueryHandler<FindDependents> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, agent, position }: FindDependents): Promise<Dependent[]> {
    const { namespace } = caller;
    const { database } = this.log;
    const access = Access.of(caller, await this.log.registry(namespace));
    access.require('observe');
    const subject = access.registry.get(agents, { name: agent });
    if (!subject) throw new SpineError('NOT_FOUND', `No agent is named ${quote(agent)}.`);
    access.requireTeam(subject.team, agent);

    const past = position === undefined ? undefined : await graphAt(this.log, namespace, position);
    const registry = past?.registry ?? access.registry;
    if (!registry.get(agents, { name: agent })) {
      throw new SpineError('NOT_FOUND', `${agent} was not yet registered at position ${position}.`);
    }
    const backlog = past ? [] : await readBacklog(database, namespace);
    const queued = new Map(backlog.map((seam) => [`${seam.sender} ${seam.reader} ${seam.contract}`, seam.deliveries]));

    const along = async (relation: Relation): Promise<Dependent[]> => {
      const providersOf = (edge: Edge): string[] => providers(registry, edge, relation);
      const rows = await database.rows(reachableEdges(namespace, agent, relation, past));
      const edges = rows.map((row) => ({
        ...row,
        queued: queued.get(`${row.sender} ${row.reader} ${row.contract}`) ?? 0,
      }));
      return impactOfLosing(agent, edges, providersOf).map((impact) => ({
        ...impact,
        relation,
        team: registry.get(agents, { name: impact.agent })?.team,
      }));
    };
    return (await Promise.all([along('DOWNSTREAM'), along('UPSTREAM')])).flat();
  }
}

interface PastGraph {
  position: number;
  registry: Registry;
  declared: { agent: string; sends: string[]; reads: string[] }[];
}

async function graphAt(log: EventLog, namespace: string, position: number): Promise<PastGraph> {
  const replay = new Replay(log, namespace, [agents, contracts, acceptances, declarations]);
  const registry = await replay.registryAt(position);
  return { position, registry, declared: replay.view.rows(declarations) };
}

/** Every agent that could take the near side of an edge. Declaring a task, on either side, implies its reply. */
function providers(registry: Registry, { far, contract }: Edge, relation: Relation): string[] {
  const answered = tasksAnsweredBy(registry, contract);
  if (relation === 'DOWNSTREAM') {
    const asked = answered.filter((task) => sendersOf(registry, task).includes(far));
    const servers = asked.flatMap((task) => [...readersOf(registry, task).keys()]);
    return [...suppliersOf(registry, far, contractName(contract)), ...servers];
  }
  const served = answered.filter((task) => readersOf(registry, task).has(far));
  return [...readersOf(registry, contract).keys(), ...served.flatMap((task) => sendersOf(registry, task))];
}

/** Every seam, declared or observed, that leads from an agent that `agent` reaches to a live one. */
function reachableEdges(
  namespace: string,
  agent: string,
  relation: Relation,
  past: PastGraph | undefined,
): RawBuilder<Omit<Edge, 'queued'> & { sender: string; reader: string }> {
  const [near, far] = relation === 'DOWNSTREAM' ? [sql`sender`, sql`reader`] : [sql`reader`, sql`sender`];
  const own = sql`declarations WHERE namespace = ${namespace}`;
  const live = past ? sql`unnest(${past.declared.map((one) => one.agent)}::text[]) AS agent` : own;
  const side = (name: 'sends' | 'reads'): RawBuilder<unknown> => {
    if (!past) return sql`SELECT agent, json_array_elements_text(${sql.ref(name)}) COLLATE "C" AS contract FROM ${own}`;
    // As arrays, whose length the planner sees. It takes JSON for thousands of rows, and then compiles for seconds.
    const names = past.declared.flatMap((one) => one[name].map(() => one.agent));
    return sql`
      SELECT agent COLLATE "C" AS agent, contract COLLATE "C" AS contract
      FROM unnest(${names}::text[], ${past.declared.flatMap((one) => one[name])}::text[]) AS past(agent, contract)`;
  };
  return sql`
    WITH RECURSIVE
      live AS (SELECT agent COLLATE "C" AS agent FROM ${live}),
      requests AS (
        SELECT writes.agent AS sender, reads.agent AS reader, contract
        FROM (${side('sends')}) writes JOIN (${side('reads')}) reads USING (contract)
      ),
      declared AS (
        SELECT *, true AS declared FROM requests
        UNION
        SELECT reader, sender, reply, true FROM requests
        JOIN contracts ON namespace = ${namespace} AND ref = contract AND reply IS NOT NULL
      ),
      observed AS (
        SELECT sender, reader, contract, last_seen_at_ms FROM seams
        WHERE namespace = ${namespace} AND ${far} = ANY(ARRAY(SELECT agent FROM live))
          AND first_seen <= ${past?.position ?? Number.MAX_SAFE_INTEGER}
      ),
      edges AS MATERIALIZED (
        SELECT ${near} AS near, ${far} AS far, sender, reader, contract, declared IS NOT NULL AS declared, last_seen_at_ms
        FROM declared FULL JOIN observed USING (sender, reader, contract)
      ),
      reached(agent) AS (
        SELECT ${agent}::text COLLATE "C"
        UNION
        SELECT far FROM reached JOIN edges ON near = agent
      )
    SELECT edges.* FROM reached JOIN edges ON near = agent ORDER BY near, far, contract`;
}
