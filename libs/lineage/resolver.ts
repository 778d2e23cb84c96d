import { QueryBus } from '@nestjs/cqrs';
import { Args, Context, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import type { Call } from '#identity';
import type { Registry } from '#log';
import type { MessageView } from '#messaging';
import { type Dependent, FindDependents } from './find-dependents.js';
import { ListBacklog, ListDeclaredSeams, type SeamBacklog } from './seams.js';
import { SummariseTraffic, type Traffic } from './summarise-traffic.js';
import type { Seam } from './team-graph.js';
import { FindMessage, type Lineage, TraceLineage } from './trace-lineage.js';

export const typeDefs = /* GraphQL */ `
  extend type Query {
    message(id: ID!): Message
    "A message, a version of a record or an outside read, with its ancestors (UP) or its descendants (DOWN), oldest first. \`limit\` keeps the nearest."
    lineage(id: ID!, direction: Direction! = UP, limit: Int! = 1000): Lineage!
    "Who depends on this agent, directly or through others. Each agent appears once per relation."
    dependents(agent: String!): [Dependent!]!
    "Who talked to whom, by admission time. \`from\` is inclusive and \`to\` is not."
    traffic(from: DateTime!, to: DateTime!): [Traffic!]!
    "Every way that a message can take, used or not, by contract. Declaring a task implies its reply. For operators."
    declaredSeams: [DeclaredSeam!]!
    "Each seam that has unsettled deliveries or dead letters now, by sender, reader and contract. For operators."
    backlog: [SeamBacklog!]!
  }

  extend type Moment {
    "From what was declared then, and the seams that had been used by then."
    dependents(agent: String!): [PastDependent!]!
    declaredSeams: [DeclaredSeam!]!
  }

  enum Direction {
    UP
    DOWN
  }

  type Lineage {
    messages: [Message!]!
    "The versions of records on the way. Those that the caller may not see have no name."
    records: [RecordVersion!]!
    outsideReads: [OutsideRead!]!
    "Between any of the three."
    edges: [LineageEdge!]!
    truncated: Boolean!
  }

  type LineageEdge {
    parent: ID!
    child: ID!
  }

  "DOWNSTREAM agents read what the agent sends; UPSTREAM agents send what it reads."
  enum Relation {
    DOWNSTREAM
    UPSTREAM
  }

  "Its seams are those that join it to the agents one step nearer."
  type Dependent {
    agent: String!
    team: String!
    relation: Relation!
    "1 for a direct neighbour."
    depth: Int!
    "A shortest chain from the agent in question to this one, with both ends."
    path: [String!]!
    "The contract versions of its seams."
    contracts: [String!]!
    "False where its seams were used, but are no longer declared."
    declared: Boolean!
    "False where another agent sends or reads the same contract in its place."
    breaks: Boolean!
    "The agents off its path that could take the other side of its seams, and do not break themselves."
    standIns: [String!]!
    "Deliveries on its seams that are held, queued or leased."
    queued: Int!
    "Null where the dependency is declared but was never used."
    lastSeenAt: DateTime
  }

  "A \`Dependent\` without its figures of traffic, which would take a replay of every message."
  type PastDependent {
    agent: String!
    team: String!
    relation: Relation!
    depth: Int!
    path: [String!]!
    contracts: [String!]!
    declared: Boolean!
    breaks: Boolean!
    standIns: [String!]!
  }

  type Traffic {
    sender: String!
    "Null for messages that had no reader, and for tasks that nobody holds."
    reader: String
    contract: String!
    messages: Int!
    "Those of the messages that are dead letters now."
    deadLetters: Int!
    "The others that have taken more than one attempt, since their last redrive."
    retried: Int!
    "From admission to the last claim, so holds and earlier attempts count. Null where none was claimed."
    meanWaitMs: Float
  }

  type DeclaredSeam {
    sender: String!
    reader: String!
    contract: String!
  }

  type SeamBacklog {
    sender: String!
    "Null for messages that had no reader, and for tasks that nobody holds."
    reader: String
    contract: String!
    queued: Int!
    held: Int!
    leased: Int!
    deadLetters: Int!
    "How long the oldest queued delivery has waited. A retry waits from the end of its backoff."
    oldestWaitMs: Float!
  }
`;

@Resolver()
export class LineageResolver {
  constructor(private readonly queries: QueryBus) {}

  @Query()
  message(@Context() { caller }: Call, @Args('id') id: string): Promise<MessageView | undefined> {
    return this.queries.execute(new FindMessage(caller, id));
  }

  @Query()
  lineage(@Context() { caller }: Call, @Args() request: TraceLineage['request']): Promise<Lineage> {
    return this.queries.execute(new TraceLineage(caller, request));
  }

  @Query()
  dependents(@Context() { caller }: Call, @Args('agent') agent: string): Promise<Dependent[]> {
    return this.queries.execute(new FindDependents(caller, agent));
  }

  @Query()
  traffic(@Context() { caller }: Call, @Args() period: SummariseTraffic['period']): Promise<Traffic[]> {
    return this.queries.execute(new SummariseTraffic(caller, period));
  }

  @Query()
  declaredSeams(@Context() { caller }: Call): Promise<Seam[]> {
    return this.queries.execute(new ListDeclaredSeams(caller));
  }

  @Query()
  backlog(@Context() { caller }: Call): Promise<SeamBacklog[]> {
    return this.queries.execute(new ListBacklog(caller));
  }
}

@Resolver('Moment')
export class PastGraphResolver {
  constructor(private readonly queries: QueryBus) {}

  @ResolveField()
  dependents(
    @Parent() { position }: { position: number },
    @Context() { caller }: Call,
    @Args('agent') agent: string,
  ): Promise<Dependent[]> {
    return this.queries.execute(new FindDependents(caller, agent, position));
  }

  @ResolveField()
  async declaredSeams(
    @Parent() moment: { registry(): Promise<Registry> },
    @Context() { caller }: Call,
  ): Promise<Seam[]> {
    return this.queries.execute(new ListDeclaredSeams(caller, await moment.registry()));
  }
}
