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
    "The version that answers it, which makes its messages tasks."
    reply: String
    "What a reply must satisfy, as CEL by name."
    conditions: JSON!
    leaseMs: Float!
    timeoutMs: Float!
    attempts: Int!
    backoffMs: Float!
    requireReader: Boolean!
    "The only ones who may read it. Null where any agent may declare that it does, and for a caller that is an agent."
    readers: Circle
    "Pointers to the places in a payload that must cite sources."
    citations: [String!]!
    "The agents that may read and judge its messages and their replies. Null for a caller that is an agent."
    evaluators: Circle
    "Whether a reply is held until it has a verdict."
    requireVerdict: Boolean!
    "How many other agents must confirm a canonical entry under it, where that is set."
    confirmations: Int
    deadlineMs: Float
    escalate: Escalation
    "What sending it does to the world: read, write, delete or execute."
    class: String!
    ordered: Boolean!
    "How long after its admission a message is erased, once it is settled."
    retentionMs: Float
    "For a run that starts with this contract, as far as it is set."
    budget: Budget
    deprecation: Deprecation
    retired: Boolean!
  }

  "Some agents, by name or by team."
  type Circle {
    agents: [String!]!
    teams: [String!]!
  }

  "Who gets a task that its holder gives up: first the agent, then the team's people."
  type Escalation {
    agent: String
    team: String
  }

  "Amounts of what a run can use. Where it is a limit, null is no limit."
  type Budget {
    hops: Int
    messages: Int
    timeMs: Float
    tokens: Float
    cost: Float
    "Rounds in a row that bring no new source."
    staleRounds: Int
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
