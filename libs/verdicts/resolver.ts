import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Args, Context, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import type { Call } from '#identity';
import type { MessageView } from '#messaging';
import { type AwaitedView, ListAwaited } from './awaiting.js';
import { ListTrackRecords, VerdictReader, type VerdictView } from './describe.js';
import { Judge } from './judge.js';
import type { TrackRecord } from './track-record.js';
import { type Verification, verificationOf } from './verdicts.js';

export const typeDefs = /* GraphQL */ `
  extend type Query {
    "By agent and contract. An agent gets its own, and those under the tasks that it sends."
    trackRecords(agent: String, contract: String): [TrackRecord!]!
    """
    The held replies that the caller may judge and has not, oldest first, waiting up to \`waitMs\` for one. \`contract\`
    is the task's, and \`after\` a reply's position. For agents: people have the inbox.
    """
    awaitingVerdict(contract: String, after: Position, first: Int! = 10, waitMs: Int! = 0): [AwaitedReply!]!
  }

  extend type Mutation {
    """
    Records the caller's verdict, in place of any earlier one of its own. For approvers, and for agents that may read
    the message, but never its sender. Where the contract lists \`evaluators\`, no other agent may.
    """
    judge(id: ID!, outcome: Finding, process: Finding, safety: Finding, reason: String!): Verification!
  }

  extend type Message {
    "What its verdicts come to. That its task is COMPLETED says only that it was done."
    verification: Verification!
    "Oldest first. Empty where the caller sees only the header."
    verdicts: [Verdict!]!
    "Its sender's, under this contract or, for a reply, its task's."
    trackRecord: TrackRecord
  }

  enum Finding {
    PASS
    FAIL
  }

  "FAILED with any FAIL. Otherwise VERIFIED once an outcome has passed."
  enum Verification {
    UNVERIFIED
    VERIFIED
    FAILED
  }

  type Verdict {
    evaluator: String!
    at: DateTime!
    "Whether the result is right."
    outcome: Finding
    "Whether it was reached in the right way."
    process: Finding
    "Whether it did no harm."
    safety: Finding
    "Null where the caller may not read the message's body, and once it is erased."
    reason: String
  }

  type TrackRecord {
    agent: String!
    contract: String!
    "The messages that are VERIFIED or FAILED. The others count for nothing."
    judged: Int!
    verified: Int!
    "Null while none is judged."
    rate: Float
    "With \`high\`, the rate's 95% Wilson interval."
    low: Float!
    high: Float!
  }

  type AwaitedReply {
    request: Message!
    reply: Message!
  }
`;

@Resolver()
export class VerdictsResolver {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Query()
  trackRecords(@Context() { caller }: Call, @Args() filter: ListTrackRecords['filter']): Promise<TrackRecord[]> {
    return this.queries.execute(new ListTrackRecords(caller, filter));
  }

  @Query()
  awaitingVerdict(@Context() call: Call, @Args() request: ListAwaited['request']): Promise<AwaitedView[]> {
    return this.queries.execute(new ListAwaited(call, request));
  }

  @Mutation()
  judge(@Context() { caller }: Call, @Args() request: Judge['request']): Promise<Verification> {
    return this.commands.execute(new Judge(caller, request));
  }
}

@Resolver('Message')
export class MessageVerdictsResolver {
  constructor(private readonly reader: VerdictReader) {}

  @ResolveField()
  async verification(@Parent() message: MessageView, @Context() call: Call): Promise<Verification> {
    // Like its standing, this is told to whoever rests on it.
    return verificationOf(await this.reader.verdictsOn({ ...message, visible: true }, call));
  }

  @ResolveField()
  verdicts(@Parent() message: MessageView, @Context() call: Call): Promise<VerdictView[]> {
    return this.reader.verdictsOn(message, call);
  }

  @ResolveField()
  trackRecord(@Parent() message: MessageView, @Context() call: Call): Promise<TrackRecord | null> {
    return this.reader.trackRecordOfSender(message, call);
  }
}
