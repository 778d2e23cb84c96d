import { type Budget, contracts, termsOf } from '#contracts';
import type { View } from '#log';
import type { Run } from './runs.js';

export type Limit = keyof Budget;

/** Far above what a run that ends by itself needs. Together they stop a loop, whether it is a chain or a tree. */
export const DEFAULT_BUDGET: Budget = { hops: 250, messages: 100_000 };

export const MICROS = 1_000_000;

const UNITS: Record<Limit, string> = {
  hops: 'hops',
  messages: 'messages',
  timeMs: 'ms',
  tokens: 'tokens',
  cost: 'in money',
  staleRounds: 'rounds with no new source',
};
const LIMITS = Object.keys(UNITS) as Limit[];

/** A run, seen from one of its messages. Hops are counted along each branch, and all else over the whole run. */
export interface Account {
  budget: Budget;
  used: Record<Limit, number>;
}

export function accountOf(rows: Pick<View, 'get'>, run: Run, hop: number, nowMs: number): Account {
  const contract = rows.get(contracts, { ref: run.contract });
  const { messages, tokens, staleRounds } = run;
  const timeMs = Math.max(nowMs - run.startedAtMs, 0);
  return {
    budget: { ...DEFAULT_BUDGET, ...(contract && termsOf(contract, run.run).budget) },
    used: { hops: hop, messages, timeMs, tokens, cost: run.costMicros / MICROS, staleRounds },
  };
}

export function leftIn({ budget, used }: Account): Budget {
  const left = LIMITS.flatMap((limit): [Limit, number][] => {
    const max = budget[limit];
    return max === undefined ? [] : [[limit, Math.max(Math.round((max - used[limit]) * MICROS) / MICROS, 0)]];
  });
  return Object.fromEntries(left);
}

export interface Reached {
  limit: Limit;
  max: number;
}

/** The first of these limits that leaves no room for another message. */
export function limitReached({ budget, used }: Account, among: readonly Limit[] = LIMITS): Reached | undefined {
  for (const limit of among) {
    const max = budget[limit];
    if (max !== undefined && used[limit] >= max) return { limit, max };
  }
  return undefined;
}

export function describeLimit({ limit, max }: Reached): string {
  return `${max} ${UNITS[limit]}`;
}

/** The latest cycle in a chain of senders, newest first, given in the order that it ran and with both its ends. */
export function loopIn(senders: readonly string[]): string[] {
  // A step aside may come last, so the cycle is that of the first sender to come up twice.
  const end = senders.findIndex((sender, index) => senders.indexOf(sender) < index);
  return end === -1 ? [] : senders.slice(senders.indexOf(senders[end] ?? ''), end + 1).reverse();
}
