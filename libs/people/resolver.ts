import { QueryBus } from '@nestjs/cqrs';
import { Context, Query, Resolver } from '@nestjs/graphql';
import type { Call, Group } from '#identity';
import { DescribeCaller, ListGroups, ListPeople, type Me, type PersonView } from './directory.js';

export const typeDefs = /* GraphQL */ `
  extend type Query {
    "Whose token this is."
    me: Me!
    "Those who have signed in through the identity provider. An operator of some teams sees only itself."
    people: [Person!]!
    "The mapping of the identity provider's groups. An operator of some teams sees none."
    groups: [Group!]!
  }

  type Me {
    name: String!
    namespace: String!
    "The roles that this token has now. An agent has none."
    assignments: [Assignment!]!
    "Null where the caller holds a key."
    person: Person
  }

  "One role, and where it holds."
  type Assignment {
    role: String!
    "Null where it covers all teams."
    teams: [String!]
    "The group that gives it. Null where the operator's own entry does."
    group: String
  }

  type Person {
    "Its name as an operator, and as the actor of events."
    name: String!
    issuer: String!
    "Null once erased, and for a caller that may not read the bodies of all teams."
    email: String
    "Null as for the email."
    displayName: String
    "The mapped groups that it was in when it last signed in."
    groups: [String!]!
    assignments: [Assignment!]!
    retired: Boolean!
  }

  type Group {
    name: String!
    roles: [String!]!
    "Null where the roles cover all teams."
    teams: [String!]
    retired: Boolean!
  }
`;

@Resolver()
export class PeopleResolver {
  constructor(private readonly queries: QueryBus) {}

  @Query()
  me(@Context() { caller }: Call): Promise<Me> {
    return this.queries.execute(new DescribeCaller(caller));
  }

  @Query()
  people(@Context() { caller }: Call): Promise<PersonView[]> {
    return this.queries.execute(new ListPeople(caller));
  }

  @Query()
  groups(@Context() { caller }: Call): Promise<Group[]> {
    return this.queries.execute(new ListGroups(caller));
  }
}
