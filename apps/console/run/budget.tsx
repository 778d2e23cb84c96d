import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { duration, number } from '../ui/format.js';

export const BUDGET = graphql(`
  fragment Amounts on Budget {
    hops
    messages
    timeMs
    tokens
    cost
    staleRounds
  }
`);

type Amounts = ResultOf<typeof BUDGET>;
export type Limit = keyof Amounts;

export const LIMIT_NAMES: Record<Limit, string> = {
  hops: 'hops',
  messages: 'messages',
  timeMs: 'time',
  tokens: 'tokens',
  cost: 'cost',
  staleRounds: 'stale rounds',
};

function amountOf(limit: Limit, amount: number): string {
  return limit === 'timeMs' ? duration(amount) : number(amount);
}

function limitsIn(budget: Amounts): [Limit, number][] {
  return (Object.keys(LIMIT_NAMES) as Limit[]).flatMap((limit) =>
    budget[limit] === null ? [] : [[limit, budget[limit]]],
  );
}

export function describeBudget(budget: Amounts): string {
  return limitsIn(budget)
    .map(([limit, max]) => `${LIMIT_NAMES[limit]} ${amountOf(limit, max)}`)
    .join(', ');
}

interface Use {
  name: string;
  text: string;
  share: number;
}

/** One for each limit. Every run has those on hops and messages. */
export function metersOf({ budget, used }: { budget: Amounts; used: Amounts }): Use[] {
  return limitsIn(budget).flatMap(([limit, max]) => {
    const amount = used[limit];
    if (amount === null) return [];
    return {
      name: LIMIT_NAMES[limit],
      text: `${amountOf(limit, amount)} of ${amountOf(limit, max)}`,
      share: amount >= max ? 1 : amount / max,
    };
  });
}

export function Meter({ of: { name, text, share } }: { of: Use }): ReactNode {
  return (
    <label className="meter">
      <span>
        <span className="quiet">{name}</span> {text}
      </span>
      <meter value={share} low={0.79} high={0.99} optimum={0} />
    </label>
  );
}
