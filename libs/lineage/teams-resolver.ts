import { QueryBus } from '@nestjs/cqrs';
import { Args, Context, Query, Resolver } from '@nestjs/graphql';
import type { Call } from '#identity';
import { SummariseTeams } from './summarise-teams.js';
import type { TeamGraph } from './team-graph.js';

export const teamsTypeDefs = /* GraphQL */ `
  extend type Query {
    "The graph folded by team: the messages admitted from \`from\` up to \`to\`, under today's teams and declarations."
    teams(from: DateTime!, to: DateTime!): TeamGraph!
  }

  type TeamGraph {
    pairs: [TeamPair!]!
    "The sum of the pairs of a team with itself."
    inside: TeamTraffic!
    "The sum of the pairs of two teams."
    across: TeamTraffic!
    unowned: [UnownedSeam!]!
  }

  type TeamPair {
    senderTeam: String!
    "Null for messages that had no reader, and for tasks that nobody holds."
    readerTeam: String
    "The contract versions that passed in the period."
    contracts: [String!]!
    "The seams that are declared, and that nothing passed in the period."
    unused: [DeclaredSeam!]!
    traffic: TeamTraffic!
  }

  type TeamTraffic {
    "A message counts once for each reader."
    messages: Int!
    "Those that became a dead letter, even if it has been resolved since."
    deadLetters: Int!
    "The others that needed a retry, or were escalated."
    retried: Int!
    "The share of both, from 0 to 1. Null with no messages."
    failureRate: Float
  }

  "A seam, declared or used, whose contract is owned by a team that no operator or group is assigned to."
  type UnownedSeam {
    sender: String!
    reader: String
    contract: String!
    owner: String!
    reason: UnownedReason!
  }

  enum UnownedReason {
    "The team has no live agent either."
    ABANDONED
    "The team has live agents."
    UNATTENDED
  }
`;

@Resolver()
export class TeamsResolver {
  constructor(private readonly queries: QueryBus) {}

  @Query()
  teams(@Context() { caller }: Call, @Args() period: SummariseTeams['period']): Promise<TeamGraph> {
    return this.queries.execute(new SummariseTeams(caller, period));
  }
}
