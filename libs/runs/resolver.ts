import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Budget } from '#contracts';
import type { Call } from '#identity';
import { Cancel } from './cancel.js';
import { FindRun, ListPauses, type PauseView, type RunView } from './describe.js';
import { type ListedRun, ListRuns } from './list-runs.js';
import { ReportUsage } from './report-usage.js';
import { SetPaused } from './set-paused.js';

export const typeDefs = /* GraphQL */ `
  extend type Query {
    "The run of any message. Hops are counted down to that message."
    run(id: ID!): Run
    """
    The runs whose first message the caller may see, newest first. \`before\` is that message's position in the last
    one so far. \`nearBudget\` gives instead those with an unsettled delivery that the caller may see, that have not
    stopped, and that have used 80% of a limit. For operators.
    """
    runs(first: Int! = 50, before: Position, nearBudget: Boolean! = false): [ListedRun!]!
    "What is paused now, oldest first. For operators."
    pauses: [Pause!]!
  }

  extend type Mutation {
    """
    Charges the run of a leased message, and returns what it has left. \`id\` is a UUID, under which it counts once.
    With \`sources\` it is a round of research, which is stale if the run has seen them all.
    """
    usage(lease: ID!, id: ID!, tokens: Float! = 0, cost: Float! = 0, sources: [String!]): Budget!
    "Cancels a message and all that descends from it by first parents. For its sender, and for responders."
    cancel(id: ID!, reason: String!): Boolean!
    "Pauses an agent, or the run of a message. False where it was paused already."
    pause(agent: String, run: ID, reason: String!): Boolean!
    "False where it was not paused."
    resume(agent: String, run: ID, reason: String!): Boolean!
  }

  type Run {
    "The id of its first message."
    id: ID!
    budget: Budget!
    used: Budget!
    left: Budget!
    "The member of \`budget\` that it first reached, if it has."
    stopReason: String
    paused: Boolean!
  }

  type ListedRun {
    "With \`nearBudget\`, the caller may see only its header."
    firstMessage: Message!
    "One that the caller may see: the first or, with \`nearBudget\`, the deepest that is unsettled."
    messageId: ID!
    "Hops are counted down to \`messageId\`."
    run: Run!
  }

  "Either an agent, or a run by one of its messages."
  type Pause {
    agent: String
    run: ID
    "Of its event, which has the actor and the reason."
    position: Position!
  }
`;

@Resolver()
export class RunsResolver {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Query()
  run(@Context() { caller }: Call, @Args('id') id: string): Promise<RunView | undefined> {
    return this.queries.execute(new FindRun(caller, id));
  }

  @Query()
  runs(@Context() { caller }: Call, @Args() request: ListRuns['request']): Promise<ListedRun[]> {
    return this.queries.execute(new ListRuns(caller, request));
  }

  @Query()
  pauses(@Context() { caller }: Call): Promise<PauseView[]> {
    return this.queries.execute(new ListPauses(caller));
  }

  @Mutation()
  usage(@Context() { caller }: Call, @Args() request: ReportUsage['request']): Promise<Budget> {
    return this.commands.execute(new ReportUsage(caller, request));
  }

  @Mutation()
  cancel(@Context() call: Call, @Args() request: Cancel['request']): Promise<true> {
    return this.commands.execute(new Cancel(call, request));
  }

  @Mutation()
  pause(@Context() { caller }: Call, @Args() request: SetPaused['request']): Promise<boolean> {
    return this.commands.execute(new SetPaused(caller, true, request));
  }

  @Mutation()
  resume(@Context() { caller }: Call, @Args() request: SetPaused['request']): Promise<boolean> {
    return this.commands.execute(new SetPaused(caller, false, request));
  }
}
