// The checks by the names that people type, and the thresholds on them.
import { InvalidArgumentError } from 'commander';

export const CHECKS = [
  'retries',
  'timeouts',
  'dead-letters',
  'repeats',
  'unread',
  'unverified',
  'failed-verdicts',
  'refusals',
  'untrusted',
  'untrusted-effects',
  'suspect',
  'handoffs',
  'tokens',
  'cost',
];

export interface Threshold {
  /** As in GraphQL, such as DEAD_LETTERS. */
  check: string;
  max: number;
}

export type Excess = Threshold & { amount: number };

export function nameOf(check: string): string {
  return check.toLowerCase().replaceAll('_', '-');
}

export function parseThreshold(text: string): Threshold {
  const [, name = '', max = ''] = /^([^=]*)=?(.*)$/s.exec(text) ?? [];
  if (!CHECKS.includes(nameOf(name))) {
    throw new InvalidArgumentError(`It must name a check, as in retries=3. The checks are ${CHECKS.join(', ')}.`);
  }
  if (!/^\d+(\.\d+)?$/.test(max)) throw new InvalidArgumentError(`It must have a number, 0 or more, as in ${name}=3.`);
  return { check: name.toUpperCase().replaceAll('-', '_'), max: Number(max) };
}

/** The last threshold for a check stands, as the last of any other option does. */
export function excessesOf(
  totals: readonly { check: string; amount: number }[],
  thresholds: readonly Threshold[],
): Excess[] {
  return totals.flatMap(({ check, amount }) => {
    const max = thresholds.findLast((threshold) => threshold.check === check)?.max ?? Infinity;
    return amount > max ? { check, max, amount } : [];
  });
}
