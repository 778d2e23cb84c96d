import { roughly } from './wording.js';

/** The members of a budget in GraphQL, and their names in a manifest. */
const LIMIT_NAMES = {
  hops: 'hops',
  messages: 'messages',
  timeMs: 'time',
  tokens: 'tokens',
  cost: 'cost',
  staleRounds: 'staleRounds',
} as const;

export type Limit = keyof typeof LIMIT_NAMES;
export type Budget = Record<Limit, number | null>;

export const LIMITS = Object.keys(LIMIT_NAMES) as Limit[];
export const BUDGET_FIELDS = `{ ${LIMITS.join(' ')} }`;

export function nameOf(limit: Limit): string {
  return LIMIT_NAMES[limit];
}

export function amountOf(budget: Budget, limit: Limit): string | null {
  const amount = budget[limit];
  if (amount === null) return null;
  return limit === 'timeMs' ? roughly(amount) : String(amount);
}
