import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Call } from '#identity';
import { type Affected, FindAffected } from './find-affected.js';
import { DismissNotices, ListNotices, type NoticeView } from './notices.js';
import { SetStanding } from './set-standing.js';

export const typeDefs = /* GraphQL */ `
  extend type Query {
    """
    What rests on a message, a version of a record or an outside read, and what has been done on the strength of it.
    Before a retraction, it is what that would reach. \`limit\` keeps the nearest. For operators.
    """
    affected(id: ID!, limit: Int! = 1000): Affected!
    "The caller's notices that it has not dismissed, oldest first, waiting up to \`waitMs\` for one. For agents."
    notices(after: Position, first: Int! = 100, waitMs: Int! = 0): [Notice!]!
  }

  extend type Mutation {
    """
    Says that a message, a version of a record or an outside read is wrong, and answers once all that rests on it is
    marked. For its author, and for responders of the author's team.
    """
    retract(id: ID!, reason: String!): Boolean!
    "Says that something suspect or retracted can be relied on, and frees what was held only for that. For responders."
    clear(id: ID!, reason: String!): Boolean!
    dismissNotices(positions: [Position!]!): Boolean!
  }

  type Affected {
    "The decisions that rest on it, oldest first. Their deliveries show what is held."
    messages: [Message!]!
    records: [RecordVersion!]!
    "Those begun by any handler that had it or one of those: as its message, as a reply, or by a read."
    effects: [Effect!]!
    "How many more messages and versions rest on it, which the caller may not see."
    hidden: Int!
    truncated: Boolean!
  }

  "Something that this agent claimed, got as a reply or read has turned out to be wrong, or to rest on what is."
  type Notice {
    position: Position!
    "Of the message, the version or the outside read."
    id: ID!
    "As it is now."
    standing: Standing!
    "The event of the retraction."
    cause: Position!
  }
`;

@Resolver()
export class RetractionResolver {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Query()
  affected(@Context() { caller }: Call, @Args() request: FindAffected['request']): Promise<Affected> {
    return this.queries.execute(new FindAffected(caller, request));
  }

  @Query()
  notices(@Context() call: Call, @Args() request: ListNotices['request']): Promise<NoticeView[]> {
    return this.queries.execute(new ListNotices(call, request));
  }

  @Mutation()
  retract(@Context() call: Call, @Args() request: SetStanding['request']): Promise<true> {
    return this.commands.execute(new SetStanding(call, 'retract', request));
  }

  @Mutation()
  clear(@Context() call: Call, @Args() request: SetStanding['request']): Promise<true> {
    return this.commands.execute(new SetStanding(call, 'clear', request));
  }

  @Mutation()
  dismissNotices(@Context() { caller }: Call, @Args('positions') positions: number[]): Promise<true> {
    return this.commands.execute(new DismissNotices(caller, positions));
  }
}
