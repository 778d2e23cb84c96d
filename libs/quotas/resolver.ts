import { QueryBus } from '@nestjs/cqrs';
import { Context, Query, Resolver } from '@nestjs/graphql';
import type { Call } from '#identity';
import { ListQuotas, type QuotaView } from './list-quotas.js';

export const typeDefs = /* GraphQL */ `
  extend type Query {
    "By name. An agent gets those that apply to it, and an operator those of its teams."
    quotas: [Quota!]!
  }

  "What an agent, or all agents of a team together, may use in each window."
  type Quota {
    name: String!
    agent: String
    team: String
    "The team that may change it. Null where only an admin of all teams may."
    owner: String
    perMs: Float!
    "Null is no limit."
    max: QuotaAmounts!
    "In the current window."
    used: QuotaAmounts!
    usedUp: Boolean!
    "Null where no window is open. The next use opens one."
    resetsAt: DateTime
  }

  type QuotaAmounts {
    messages: Float
    tokens: Float
    cost: Float
  }
`;

@Resolver()
export class QuotasResolver {
  constructor(private readonly queries: QueryBus) {}

  @Query()
  quotas(@Context() { caller }: Call): Promise<QuotaView[]> {
    return this.queries.execute(new ListQuotas(caller));
  }
}
