import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { EventLog, type Registry } from '#log';
import { HUB_PRINCIPAL, NO_AUTHORITY } from '#protocol';
import { Access, type Caller } from './access.js';
import { type Key, keysOf } from './keys.js';
import { type Agent, agents, type Operator, operators } from './principals.js';

export type WithKeys<Principal> = Principal & { keys: readonly Key[] };

/** The hub as a reader finds it, for the keys behind a gateway's seals. It is in no list of agents. */
const HUB: Agent = {
  name: HUB_PRINCIPAL,
  team: HUB_PRINCIPAL,
  sends: [],
  reads: [],
  startsRuns: false,
  a2a: false,
  authority: NO_AUTHORITY,
  deprecation: null,
  partner: null,
  retired: false,
};

/** Any principal may look an agent up by name, since a reader needs its senders' keys. Only operators may list them. */
export class ListAgents extends Query<WithKeys<Agent>[]> {
  constructor(
    readonly caller: Caller,
    readonly name?: string,
    /** A registry of the past to read from. Rights still come from the present one. */
    readonly past?: Registry,
  ) {
    super();
  }
}

@QueryHandler(ListAgents)
export class ListAgentsHandler implements IQueryHandler<ListAgents> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, name, past }: ListAgents): Promise<WithKeys<Agent>[]> {
    const access = Access.of(caller, await this.log.registry(caller.namespace));
    const registry = past ?? access.registry;
    if (name === HUB_PRINCIPAL) return [withKeys(registry, HUB)];
    if (name === undefined) access.require('observe');
    const found = name === undefined ? registry.rows(agents) : [registry.get(agents, { name }) ?? []].flat();
    return found.map((agent) => withKeys(registry, agent));
  }
}

export class ListOperators extends Query<WithKeys<Operator>[]> {
  constructor(readonly caller: Caller) {
    super();
  }
}

@QueryHandler(ListOperators)
export class ListOperatorsHandler implements IQueryHandler<ListOperators> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller }: ListOperators): Promise<WithKeys<Operator>[]> {
    const registry = await this.log.registry(caller.namespace);
    const access = Access.of(caller, registry);
    access.require('observe');
    return registry
      .rows(operators)
      .filter(({ name }) => name === caller.name || access.covers(undefined))
      .map((operator) => withKeys(registry, operator));
  }
}

function withKeys<Principal extends { name: string }>(registry: Registry, principal: Principal): WithKeys<Principal> {
  return { ...principal, keys: keysOf(registry, principal.name) };
}
