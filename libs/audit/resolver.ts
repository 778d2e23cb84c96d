import { QueryBus } from '@nestjs/cqrs';
import { Args, Context, Query, Resolver, Subscription } from '@nestjs/graphql';
import type { Call } from '#identity';
import { DescribeNamespace, type NamespaceView } from './describe-namespace.js';
import { type EventFilter, type EventView, FollowEvents, ListEvents } from './history.js';

export const typeDefs = /* GraphQL */ `
  extend type Query {
    namespace: Namespace!
    """
    \`after\` is exclusive; without it, from position 1. \`agent\` keeps what a principal did and what concerns it.
    \`run\` is the id of any message in a run, and keeps the events about that run's messages.
    \`from\` is inclusive and \`to\` is not. \`epoch\` is the one that came with \`after\`. A cursor that a restore has
    lost is refused with CURSOR_LOST. \`before\` is exclusive. \`last\` takes that many from the end, in place of
    \`first\`, and they are still oldest first.
    """
    events(
      after: Position
      epoch: Int
      before: Position
      first: Int! = 100
      last: Int
      agent: String
      run: ID
      types: [String!]
      from: DateTime
      to: DateTime
    ): [Event!]!
  }

  extend type Subscription {
    "History from a position, then live, with no gap. The filters are those of the query."
    events(after: Position, epoch: Int, agent: String, run: ID, types: [String!], from: DateTime, to: DateTime): Event!
  }

  type Namespace {
    name: String!
    "The audience of its seals."
    origin: String!
    "The position of its last event."
    position: Position!
    "The RFC 9162 root of its log up to that position, in base64."
    root: String!
    "It starts at 1, and rises with each recovery from a restore."
    epoch: Int!
    "True from such a recovery until \`resumeDelivery\`."
    deliveryPaused: Boolean!
  }

  "Types include agent.registered, contract.registered and message.published, whose \`data.id\` is the message's."
  type Event {
    position: Position!
    "The log's epoch as this is read. With \`position\`, it makes a cursor that is exact across a restore."
    epoch: Int!
    type: String!
    at: DateTime!
    actor: String!
    data: JSON!
    "The event as it is stored. Its UTF-8 bytes are a leaf of the log's Merkle tree."
    entry: String!
    "Why, for a nack, a discard, a waiver or an override. It is erasable, and null to a caller who may not read bodies."
    reason: String
  }
`;

@Resolver()
export class AuditResolver {
  constructor(private readonly queries: QueryBus) {}

  @Query()
  namespace(@Context() { caller }: Call): Promise<NamespaceView> {
    return this.queries.execute(new DescribeNamespace(caller));
  }

  @Query()
  events(@Context() { caller }: Call, @Args() request: ListEvents['request']): Promise<EventView[]> {
    return this.queries.execute(new ListEvents(caller, request));
  }

  @Subscription('events', { resolve: (event: EventView) => event })
  followEvents(@Context() call: Call, @Args() filter: EventFilter): Promise<AsyncIterable<EventView>> {
    return this.queries.execute(new FollowEvents(call, filter));
  }
}
