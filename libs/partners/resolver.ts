import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Call } from '#identity';
import { type InvitationView, Invite, type Invited, ListInvitations, RevokeInvitation } from './manage-invitations.js';

export const typeDefs = /* GraphQL */ `
  extend type Query {
    "The latest invitation of each name, in the caller's teams. For operators."
    invitations: [Invitation!]!
  }

  extend type Mutation {
    """
    Lets an outsider enrol one key, as an agent that \`team\` sponsors. It replaces any earlier invitation of that name,
    and for a partner that has joined it is a renewal.
    """
    invite(
      name: String!
      team: String!
      sends: [String!]! = []
      reads: [String!]! = []
      quota: InvitedQuotaInput!
      accessUntil: DateTime!
      validForMs: Float! = 604800000
    ): Invited!
    revokeInvitation(name: String!): Boolean!
  }

  extend type Agent {
    "Null for an agent that did not join by invitation."
    partner: Partnership
  }

  type Partnership {
    expiresAt: DateTime!
  }

  input InvitedQuotaInput {
    perMs: Float!
    messages: Float!
    tokens: Float
    cost: Float
  }

  type InvitedQuota {
    perMs: Float!
    messages: Float!
    tokens: Float
    cost: Float
  }

  type Invited {
    "For the partner. Nothing shows it again."
    code: String!
    invitation: Invitation!
    warnings: [String!]!
  }

  enum InvitationState {
    OPEN
    USED
    REVOKED
    EXPIRED
  }

  type Invitation {
    name: String!
    team: String!
    state: InvitationState!
    invitedBy: String!
    "Until when it can be used."
    expiresAt: DateTime!
    accessUntil: DateTime!
    sends: [String!]!
    reads: [String!]!
    quota: InvitedQuota!
    "The key that it enrolled."
    kid: String
  }
`;

@Resolver()
export class PartnersResolver {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Query()
  invitations(@Context() { caller }: Call): Promise<InvitationView[]> {
    return this.queries.execute(new ListInvitations(caller));
  }

  @Mutation()
  invite(@Context() { caller }: Call, @Args() request: Invite['request']): Promise<Invited> {
    return this.commands.execute(new Invite(caller, request));
  }

  @Mutation()
  revokeInvitation(@Context() { caller }: Call, @Args('name') name: string): Promise<true> {
    return this.commands.execute(new RevokeInvitation(caller, name));
  }
}
