import { QueryBus } from '@nestjs/cqrs';
import { Args, Context, Query, Resolver } from '@nestjs/graphql';
import type { Call } from '#identity';
import { Evaluate, type Evaluation } from './evaluate.js';
import { CHECKS } from './findings.js';

export const typeDefs = /* GraphQL */ `
  extend type Query {
    """
    Checks the messages of a \`run\`, or those admitted from \`from\` up to \`to\`, with all that has become of them. It
    reads no body. \`run\` is the id of any message in it, and so is \`against\`, which names a run to compare it with.
    """
    evaluation(run: ID, against: ID, from: DateTime, to: DateTime): Evaluation!
  }

  enum Check {
    ${CHECKS.join('\n')}
  }

  type Evaluation {
    "The id of the run's first message. Null for a period."
    run: ID
    against: ID
    "By check, and then by agent, sender, reader, contract and cause."
    findings: [CheckFinding!]!
    "One for every check."
    totals: [CheckTotal!]!
    "The findings that appeared, vanished or changed in amount since \`against\`. Null without that."
    changes: [CheckChange!]
  }

  type CheckFinding {
    check: Check!
    "The one at fault. Null where no agent could have acted, as on a task that nobody claimed."
    agent: String
    sender: String!
    reader: String
    "Null for a refused message that named no registered version."
    contract: String
    cause: String
    amount: Float!
    "The id of the earliest message that it was found on. Null for a refused message."
    example: ID
  }

  type CheckTotal {
    check: Check!
    amount: Float!
  }

  "A \`CheckFinding\` with its amount in both runs, which is 0 where it was not found."
  type CheckChange {
    check: Check!
    agent: String
    sender: String!
    reader: String
    contract: String
    cause: String
    "In the run \`against\`."
    before: Float!
    after: Float!
    example: ID
  }
`;

@Resolver()
export class EvaluationResolver {
  constructor(private readonly queries: QueryBus) {}

  @Query()
  evaluation(@Context() call: Call, @Args() request: Evaluate['request']): Promise<Evaluation> {
    return this.queries.execute(new Evaluate(call, request));
  }
}
