import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Call } from '#identity';
import { GetCheckpoint } from './get-checkpoint.js';
import { type EntryView, ListEntries } from './list-entries.js';
import { type Claim, Prove } from './prove.js';
import { ResumeDelivery } from './resume-delivery.js';

export const evidenceTypeDefs = /* GraphQL */ `
  extend type Query {
    "A signed checkpoint of the log as it is now."
    checkpoint: Checkpoint!
    "The RFC 9162 proof that the event at \`position\` is in the tree of \`size\` events: hashes in base64, the lowest first."
    inclusionProof(position: Position!, size: Position!): [String!]!
    "The RFC 9162 proof that the tree of \`to\` events extends that of \`from\`."
    consistencyProof(from: Position!, to: Position!): [String!]!
    """
    What is stored at the \`first\` positions after \`after\`, for an export. A page of large bodies ends early.
    It takes the right to read every team's bodies.
    """
    entries(after: Position! = "0", first: Int! = 100): [StoredEntry!]!
  }

  extend type Mutation {
    "Ends the pause that a recovery from a restore began. False where there is none. It takes an admin of all teams."
    resumeDelivery(reason: String!): Boolean!
  }

  type Checkpoint {
    "The C2SP signed note. The other fields repeat it, unsigned."
    note: String!
    size: Position!
    "In base64."
    root: String!
    epoch: Int!
    "The C2SP verifier key of this hub, for this log."
    verifierKey: String!
  }

  type StoredEntry {
    position: Position!
    "The first four bytes of its leaf's hash when it was appended, in hex."
    fingerprint: String!
    entry: String!
    salt: String
    "The erasable text that goes with the event, if there is any."
    body: String
  }
`;

@Resolver()
export class EvidenceResolver {
  constructor(
    private readonly queries: QueryBus,
    private readonly commands: CommandBus,
  ) {}

  @Query()
  checkpoint(@Context() { caller }: Call): Promise<object> {
    return this.queries.execute(new GetCheckpoint(caller));
  }

  @Query()
  inclusionProof(@Context() { caller }: Call, @Args() claim: Claim): Promise<string[]> {
    return this.queries.execute(new Prove(caller, claim));
  }

  @Query()
  consistencyProof(@Context() { caller }: Call, @Args() claim: Claim): Promise<string[]> {
    return this.queries.execute(new Prove(caller, claim));
  }

  @Query()
  entries(@Context() { caller }: Call, @Args() request: ListEntries['request']): Promise<EntryView[]> {
    return this.queries.execute(new ListEntries(caller, request));
  }

  @Mutation()
  resumeDelivery(@Context() { caller }: Call, @Args('reason') reason: string): Promise<boolean> {
    return this.commands.execute(new ResumeDelivery(caller, reason));
  }
}
