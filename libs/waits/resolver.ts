import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Call } from '#identity';
import { ListLocks, type LockView } from './list-locks.js';
import { Lock } from './lock.js';
import { Unlock } from './unlock.js';

export const typeDefs = /* GraphQL */ `
  extend type Query {
    "Each lock that an agent of the caller's teams holds or waits for, in the order of asking. For operators."
    locks(first: Int! = 100, after: ID): [LockClaim!]!
  }

  extend type Mutation {
    """
    Takes all of these locks or none, until \`unlock\` or the end of the lease, and returns their fencing token.
    Null after \`waitMs\`: the request keeps its place, so repeat it or withdraw it.
    """
    lock(lease: ID!, names: [String!]!, waitMs: Int! = 0): Position
    "Gives up these locks, and withdraws each request that waits for one of them. False where there was neither."
    unlock(lease: ID!, names: [String!]!): Boolean!
  }

  type LockClaim {
    id: ID!
    "Null where the caller may not read bodies."
    name: String
    agent: String!
    "The id of the message that the agent is handling."
    message: ID!
    askedAt: DateTime!
    priority: Int!
    "Null while it waits."
    token: Position
    "The agent that holds this lock now."
    heldBy: String
  }
`;

@Resolver()
export class WaitsResolver {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Query()
  locks(@Context() { caller }: Call, @Args() page: ListLocks['page']): Promise<LockView[]> {
    return this.queries.execute(new ListLocks(caller, page));
  }

  @Mutation()
  lock(@Context() call: Call, @Args() request: Lock['request']): Promise<number | null> {
    return this.commands.execute(new Lock(call, request));
  }

  @Mutation()
  unlock(@Context() { caller }: Call, @Args() request: Unlock['request']): Promise<boolean> {
    return this.commands.execute(new Unlock(caller, request));
  }
}
