import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Call } from './access.js';
import type { Key } from './keys.js';
import { ListAgents, ListOperators, type WithKeys } from './list-principals.js';
import { AddKey, EndKey } from './manage-keys.js';
import { CreateNamespace, ListNamespaces, type NamespaceEntry } from './manage-namespaces.js';
import type { Agent, Operator } from './principals.js';

export const typeDefs = /* GraphQL */ `
  extend type Query {
    "The name \`spine\` gives the hub's own keys, which seal for the callers of its gateways."
    agent(name: String!): Agent
    "Every agent, by name. For operators."
    agents: [Agent!]!
    "Every operator, by name. For operators."
    operators: [Operator!]!
    "Every namespace, by name. For an admin of all teams in \`default\`."
    namespaces: [NamespaceEntry!]!
  }

  extend type Mutation {
    "Gives an agent or an operator one more public key."
    addKey(principal: String!, jwk: JSON!): Key!
    "The key signs nothing new. Its queued messages stand."
    retireKey(kid: String!): Key!
    "The key and its tokens stop at once, and its unsettled messages become dead letters."
    revokeKey(kid: String!): Key!
    """
    For an admin of all teams in \`default\`, who gets no access by it. The new namespace has one operator, \`admin\`,
    with the public key \`adminJwk\`. A repeat with the same key is safe, and finishes a creation that was cut short.
    """
    createNamespace(name: String!, adminJwk: JSON!): NamespaceEntry!
  }

  "A namespace as it is seen from \`default\`."
  type NamespaceEntry {
    name: String!
    "Null for \`default\`, and for one that was imported."
    createdBy: String
    createdAt: DateTime
    "False where it was asked for and has no log."
    started: Boolean!
  }

  type Agent {
    name: String!
    team: String!
    keys: [Key!]!
    "Contract versions, as name@version."
    sends: [String!]!
    reads: [Reading!]!
    "False where it may send only under a lease on the first parent."
    startsRuns: Boolean!
    "Whether it has a public agent card, and takes tasks from A2A clients."
    a2a: Boolean!
    authority: AgentAuthority!
    deprecation: Deprecation
    retired: Boolean!
  }

  type AgentAuthority {
    "The classes of action that it needs no approval for, each perhaps for one name only."
    allow: [String!]!
    "The actions that it may hand on in a grant."
    delegates: [String!]!
    "Whether it takes input from outside, which marks all that it sends."
    untrusted: Boolean!
    "The contracts whose messages from it lose that mark."
    sanitises: [String!]!
  }

  "The notice that an agent or a contract version is going. Nothing happens by itself at the sunset."
  type Deprecation {
    sunset: DateTime!
    replacement: String
  }

  type Reading {
    contract: String!
    "The top-level fields that the reader relies on. Null for all."
    fields: [String!]
  }

  type Operator {
    name: String!
    "Those of its own entry. A person has none: see \`people\`."
    roles: [String!]!
    "Null where the roles cover all teams."
    teams: [String!]
    keys: [Key!]!
    retired: Boolean!
  }

  "Old keys stay listed, so that old seals can be checked."
  type Key {
    kid: String!
    principal: String!
    jwk: JSON!
    status: KeyStatus!
    validFrom: Position!
    validUntil: Position
  }

  enum KeyStatus {
    ACTIVE
    RETIRED
    REVOKED
  }
`;

@Resolver()
export class IdentityResolver {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Query()
  async agent(@Context() { caller }: Call, @Args('name') name: string): Promise<WithKeys<Agent> | undefined> {
    return (await this.queries.execute(new ListAgents(caller, name)))[0];
  }

  @Query()
  agents(@Context() { caller }: Call): Promise<WithKeys<Agent>[]> {
    return this.queries.execute(new ListAgents(caller));
  }

  @Query()
  operators(@Context() { caller }: Call): Promise<WithKeys<Operator>[]> {
    return this.queries.execute(new ListOperators(caller));
  }

  @Query()
  namespaces(@Context() { caller }: Call): Promise<NamespaceEntry[]> {
    return this.queries.execute(new ListNamespaces(caller));
  }

  @Mutation()
  createNamespace(@Context() { caller }: Call, @Args() request: CreateNamespace['request']): Promise<NamespaceEntry> {
    return this.commands.execute(new CreateNamespace(caller, request));
  }

  @Mutation()
  addKey(@Context() { caller }: Call, @Args('principal') principal: string, @Args('jwk') jwk: unknown): Promise<Key> {
    return this.commands.execute(new AddKey(caller, principal, jwk));
  }

  @Mutation()
  retireKey(@Context() { caller }: Call, @Args('kid') kid: string): Promise<Key> {
    return this.commands.execute(new EndKey(caller, kid, 'retired'));
  }

  @Mutation()
  revokeKey(@Context() { caller }: Call, @Args('kid') kid: string): Promise<Key> {
    return this.commands.execute(new EndKey(caller, kid, 'revoked'));
  }
}
