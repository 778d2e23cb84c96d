import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Call } from '#identity';
import { FindTask } from './find-task.js';
import { Decline, Reassign } from './give-up.js';
import { ListTasks, type TaskPage } from './list-tasks.js';
import type { TaskView } from './task-view.js';
import { Answer, UpdateTask } from './updates.js';

export const typeDefs = /* GraphQL */ `
  extend type Query {
    "Waits up to \`waitMs\` for the task to end or, with \`after\`, to have an update past that position."
    task(id: ID!, waitMs: Int! = 0, after: Position): Task
    """
    The tasks that the calling agent addressed to one reader, the latest \`changedAt\` first. \`key\` keeps those with that
    business key or that id, and \`from\` those that changed at or after it. \`after\` is a page's \`next\`.
    """
    tasks(to: String!, key: String, states: [TaskState!], from: DateTime, first: Int! = 50, after: String): TaskPage!
  }

  extend type Mutation {
    "The holder cannot answer. The task is escalated if its contract says so, and otherwise ends as DECLINED."
    decline(lease: ID!, reason: String!): Boolean!
    "A note for the requester. \`id\` is a UUID, under which it is recorded once."
    progress(lease: ID!, id: ID!, text: String!): Position!
    "A question for the requester. \`id\` is a UUID, under which it is asked once."
    ask(lease: ID!, id: ID!, text: String!): Position!
    """
    For the requester, and for responders. The first answer stands. Without \`question\` it answers the oldest open one,
    and \`id\`, a UUID, keeps a repeat from answering the next.
    """
    answer(task: ID!, question: ID, id: ID, text: String!): Position!
    "Takes an open task from its holder, and gives it to one of its readers or, without \`to\`, to any."
    reassign(id: ID!, to: String, reason: String!): Boolean!
  }

  "The last five are ends. DECLINED is a holder that cannot answer, and FAILED one that tried."
  enum TaskState {
    SUBMITTED
    WORKING
    INPUT_REQUIRED
    COMPLETED
    FAILED
    DECLINED
    TIMED_OUT
    CANCELLED
  }

  type Task {
    id: ID!
    state: TaskState!
    "The request."
    message: Message!
    objective: String
    deadline: DateTime!
    priority: Int!
    "Null while any of its readers may claim it."
    holder: String
    "Among agents, only the requester and the one that sent it see it. A DECLINED task may have a partial one."
    reply: Message
    "Why it ended without completing."
    reason: String
    "When it was sent, last updated or ended."
    changedAt: DateTime!
    "The oldest question that its holder waits to have answered."
    question: TaskUpdate
    "Oldest first. \`after\` is exclusive. \`last\` takes that many from the end, in place of \`first\`."
    updates(after: Position, first: Int! = 1000, last: Int): [TaskUpdate!]!
  }

  type TaskPage {
    tasks: [Task!]!
    "On all pages together."
    total: Int!
    "Null on the last page."
    next: String
  }

  enum TaskUpdateKind {
    PROGRESS
    QUESTION
    ANSWER
  }

  type TaskUpdate {
    position: Position!
    kind: TaskUpdateKind!
    "An answer has that of its question."
    id: ID!
    at: DateTime!
    actor: String!
    "Null where the caller may not read the task's body."
    text: String
  }
`;

@Resolver()
export class TasksResolver {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Query()
  task(@Context() call: Call, @Args() request: FindTask['request']): Promise<TaskView | undefined> {
    return this.queries.execute(new FindTask(call, request));
  }

  @Query()
  tasks(@Context() { caller }: Call, @Args() request: ListTasks['request']): Promise<TaskPage> {
    return this.queries.execute(new ListTasks(caller, request));
  }

  @Mutation()
  decline(@Context() { caller }: Call, @Args() request: Decline['request']): Promise<true> {
    return this.commands.execute(new Decline(caller, request));
  }

  @Mutation()
  progress(@Context() { caller }: Call, @Args() request: UpdateTask['request']): Promise<number> {
    return this.commands.execute(new UpdateTask(caller, 'PROGRESS', request));
  }

  @Mutation()
  ask(@Context() { caller }: Call, @Args() request: UpdateTask['request']): Promise<number> {
    return this.commands.execute(new UpdateTask(caller, 'QUESTION', request));
  }

  @Mutation()
  answer(@Context() { caller }: Call, @Args() request: Answer['request']): Promise<number> {
    return this.commands.execute(new Answer(caller, request));
  }

  @Mutation()
  reassign(@Context() { caller }: Call, @Args() request: Reassign['request']): Promise<true> {
    return this.commands.execute(new Reassign(caller, request));
  }
}
