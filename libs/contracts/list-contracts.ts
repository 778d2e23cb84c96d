import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Access, type Caller } from '#identity';
import { EventLog, type Registry } from '#log';
import { type Contract, contracts, type Terms, termsOf } from './contracts.js';

export type CurrentContract = Contract &
  Omit<Terms, 'ordered' | 'requireVerdict'> & { ordered: boolean; requireVerdict: boolean };

/** Any principal may look one version up. Only operators may list them. */
export class ListContracts extends Query<CurrentContract[]> {
  constructor(
    readonly caller: Caller,
    readonly ref?: string,
    /** A registry of the past to read from. Rights still come from the present one. */
    readonly past?: Registry,
  ) {
    super();
  }
}

@QueryHandler(ListContracts)
export class ListContractsHandler implements IQueryHandler<ListContracts> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, ref, past }: ListContracts): Promise<CurrentContract[]> {
    const access = Access.of(caller, await this.log.registry(caller.namespace));
    const registry = past ?? access.registry;
    if (ref === undefined) access.require('observe');
    const found = ref === undefined ? registry.rows(contracts) : [registry.get(contracts, { ref }) ?? []].flat();
    return found
      .sort((a, b) => a.name.localeCompare(b.name, 'en') || a.version - b.version)
      .map((contract) => ({
        ...contract,
        class: 'read',
        ordered: false,
        citations: [],
        requireVerdict: false,
        ...termsOf(contract),
        ...(access.agent && { readers: undefined, evaluators: undefined }),
      }));
  }
}
