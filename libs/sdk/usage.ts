import { randomUUID } from 'node:crypto';
import { SpineError } from '#protocol';
import type { Attempt } from './attempt.js';

const AMOUNTS = '{ hops messages timeMs tokens cost staleRounds }';
const USAGE = `mutation Usage($lease: ID!, $id: ID!, $tokens: Float, $cost: Float, $sources: [String!]) {
  usage(lease: $lease, id: $id, tokens: $tokens, cost: $cost, sources: $sources) ${AMOUNTS}
}`;
const LEFT = `query Left($id: ID!) { run(id: $id) { left ${AMOUNTS} } }`;

export interface Usage {
  tokens?: number | undefined;
  /** In the currency of the run's budget. */
  cost?: number | undefined;
  /** What one round of research found, such as URLs. The round is stale if the run has seen them all. */
  sources?: readonly string[] | undefined;
}

/** What a run has left. Where it has no limit, that is Infinity. */
export type Budget = Record<'hops' | 'messages' | 'timeMs' | 'tokens' | 'cost' | 'staleRounds', number>;

type Left = Record<keyof Budget, number | null>;

/** Charges one attempt's spending to its run. */
export class Meter {
  private rounds = 0;

  constructor(private readonly attempt: Attempt) {}

  async charge({ tokens, cost, sources }: Usage): Promise<Budget> {
    for (const [name, amount] of Object.entries({ tokens, cost })) {
      // JSON would turn NaN into null.
      if (amount !== undefined && !Number.isFinite(amount))
        throw new SpineError('BAD_REQUEST', `\`${name}\` must be a number, not ${amount}.`);
    }
    // A retry spends again, so spending gets a new id. It also finds the same sources again, which must not make them
    // stale, so a round gets the id that the round with its number had in every earlier attempt.
    if (!sources) return this.report(randomUUID(), { tokens, cost });
    const round = this.attempt.uuidFor('round', String(this.rounds++));
    if (tokens || cost) await this.report(randomUUID(), { tokens, cost });
    return this.report(round, { sources });
  }

  async left(): Promise<Budget> {
    const { connection, message } = this.attempt;
    const { run } = await connection.query<{ run: { left: Left } | null }>(LEFT, { id: message.id });
    if (!run) throw new SpineError('NOT_FOUND', `The hub has no run for ${message.id}.`);
    return budgetOf(run.left);
  }

  private async report(id: string, usage: Usage): Promise<Budget> {
    const { connection, lease } = this.attempt;
    return budgetOf((await connection.query<{ usage: Left }>(USAGE, { lease: lease.id, id, ...usage })).usage);
  }
}

function budgetOf(left: Left): Budget {
  return Object.fromEntries(Object.entries(left).map(([limit, amount]) => [limit, amount ?? Infinity])) as Budget;
}
