import { QueryBus } from '@nestjs/cqrs';
import { Args, Context, Query, Resolver } from '@nestjs/graphql';
import type { Call } from '#identity';
import { contractRef } from '#protocol';
import { type CurrentContract, ListContracts } from './list-contracts.js';

export const typeDefs = /* GraphQL */ `
  extend type Query {
    contract(name: String!, version: Int!): Contract
    "Every version of every contract. For operators."
    contracts: [Contract!]!
  }

  "One version, with its current terms. Durations are Floats, since an Int ends at 25 days."
  type Contract {
    name: String!
    version: Int!
    owner: String!
    schema: JSON!
    leaseMs: Float!
    timeoutMs: Float!
    attempts: Int!
    backoffMs: Float!
    requireReader: Boolean!
    deprecation: Deprecation
    retired: Boolean!
  }
`;

@Resolver()
export class ContractsResolver {
  constructor(private readonly queries: QueryBus) {}

  @Query()
  async contract(
    @Context() { caller }: Call,
    @Args() version: { name: string; version: number },
  ): Promise<CurrentContract | undefined> {
    return (await this.queries.execute(new ListContracts(caller, contractRef(version))))[0];
  }

  @Query()
  contracts(@Context() { caller }: Call): Promise<CurrentContract[]> {
    return this.queries.execute(new ListContracts(caller));
  }
}
