import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { evaluatedBy, mayRead, requireContract, type Right, rightsOf, termsOf } from '#contracts';
import { Access, type Agent, agents, assignmentsOf, type Caller, groups, operators, people } from '#identity';
import { EventLog, type Registry } from '#log';
import type { ActionClass, Role } from '#protocol';

/** One thing that one principal may do. */
export interface AccessEntry {
  principal: string;
  kind: 'AGENT' | 'PARTNER' | 'OPERATOR' | 'PERSON' | 'GROUP';
  action: Right['action'] | 'ROLE';
  why: Right['why'] | 'EVALUATOR' | 'GROUP';
  through?: string | null;
  team?: string;
  contract?: string;
  owner?: string;
  restricted?: boolean;
  class?: ActionClass;
  allowances?: readonly string[];
  fields?: readonly string[] | undefined;
  until?: number | undefined;
  role?: Role;
  teams?: readonly string[] | null;
}

export class ListAccess extends Query<AccessEntry[]> {
  constructor(readonly caller: Caller) {
    super();
  }
}

@QueryHandler(ListAccess)
export class ListAccessHandler implements IQueryHandler<ListAccess> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller }: ListAccess): Promise<AccessEntry[]> {
    const registry = await this.log.registry(caller.namespace);
    const access = Access.of(caller, registry);
    access.require('observe');
    const nowMs = this.log.clock.estimateMs();
    // An owner must see who reads its contracts, whatever their team.
    const ofAgents = registry
      .rows(agents)
      .flatMap((agent) => entriesOf(registry, agent))
      .filter(({ team, owner, until = Infinity }) => until > nowMs && (access.covers(team) || access.covers(owner)));
    const isOwn = ({ kind, principal }: AccessEntry): boolean => kind !== 'GROUP' && principal === caller.name;
    return [...ofAgents, ...roleEntries(registry).filter((entry) => isOwn(entry) || access.covers(undefined))];
  }
}

function entriesOf(registry: Registry, agent: Agent): AccessEntry[] {
  const mayRequest = (task: string): boolean => {
    const { reply } = requireContract(registry, task);
    return reply === null || mayRead(registry, agent, reply);
  };
  const holds = ({ action, contract, why, through }: Right): boolean => {
    if (action === 'SEND') return why === 'IMPLIED_REPLY' || mayRequest(contract);
    return mayRead(registry, agent, contract) && (why !== 'IMPLIED_REPLY' || mayRequest(through));
  };
  const judged = evaluatedBy(registry, agent.name).flatMap((through) =>
    [through, requireContract(registry, through).reply ?? []]
      .flat()
      .map((contract) => ({ action: 'READ', contract, why: 'EVALUATOR', through, until: undefined }) as const),
  );
  return [...rightsOf(registry, agent).filter(holds), ...judged].map(({ until, ...right }) => {
    const terms = termsOf(requireContract(registry, right.contract));
    const isReading = right.action === 'READ' && right.why !== 'IMPLIED_REPLY' && right.why !== 'EVALUATOR';
    const ends = [until, agent.partner?.expiresAt].flatMap((time) => (time ? Date.parse(time) : []));
    return {
      ...right,
      principal: agent.name,
      kind: agent.partner ? 'PARTNER' : 'AGENT',
      team: agent.team,
      through: right.why === 'DECLARED' ? null : right.through,
      owner: terms.owner,
      class: terms.class ?? 'read',
      allowances: agent.authority.allow,
      restricted: terms.readers !== undefined,
      fields: isReading ? agent.reads.find(({ contract }) => contract === right.through)?.fields : undefined,
      until: ends.length > 0 ? Math.min(...ends) : undefined,
    };
  });
}

/** Groups are listed too, since their members have these roles as soon as they sign in. */
function roleEntries(registry: Registry): AccessEntry[] {
  const live = ({ retired }: { retired: boolean }): boolean => !retired;
  const ofOperators = registry
    .rows(operators)
    .filter(live)
    .flatMap((operator) =>
      assignmentsOf(registry, operator).map(({ role, teams, group }): AccessEntry => ({
        principal: operator.name,
        kind: registry.get(people, operator) ? 'PERSON' : 'OPERATOR',
        action: 'ROLE',
        role,
        teams,
        why: group === null ? 'DECLARED' : 'GROUP',
        through: group,
      })),
    );
  const ofGroups = registry
    .rows(groups)
    .filter(live)
    .flatMap(({ name, roles, teams }) =>
      roles.map((role): AccessEntry => ({
        principal: name,
        kind: 'GROUP',
        action: 'ROLE',
        role,
        teams,
        why: 'DECLARED',
      })),
    );
  return [...ofOperators, ...ofGroups];
}
