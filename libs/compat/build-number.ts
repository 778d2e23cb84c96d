import { type Decimal, divides, leastCommonMultiple, quotient, toDecimal, toNumber } from './decimal.js';
import type { Literals, Search } from './literals.js';

const TRIES_PER_GRID = 200;
const DOUBLE_DIGITS = 15;

/** Looks for the plainest number that fits: near zero, and on the coarsest decimal grid. */
export function buildNumber(literals: Literals, search: Search): number | undefined {
  const low = literals.asserted('above').reduce((most, { bound }) => Math.max(most, bound), -Infinity);
  const high = literals.denied('above').reduce((least, { bound }) => Math.min(least, bound), Infinity);
  if (low >= high) return literals.firstSatisfying([low], search.membership);

  const center = toDecimal(Math.min(Math.max(0, low), high));
  const avoided = literals.denied('multiple').map(({ step }) => toDecimal(step));
  const tries = literals.denied('among').reduce((sum, { values }) => sum + values.size, TRIES_PER_GRID);

  /** `exhausted` means that every multiple of `grid` in the range was ruled out. */
  const walk = (grid: Decimal): number | 'exhausted' | 'stopped' => {
    if (avoided.some((step) => divides(step, grid))) return 'exhausted';
    const start = quotient(center, grid);
    const at = (offset: number): number => toNumber({ ...grid, digits: (start + BigInt(offset)) * grid.digits });
    for (let offset = 0; offset <= tries; offset++) {
      search.budget.spend(4, 'multipleOf');
      const [up, down] = [at(offset), at(-offset)];
      if (up > high && down < low) return 'exhausted';
      const found = literals.firstSatisfying([up, down].filter(Number.isFinite), search.membership);
      if (found !== undefined) return found;
    }
    return 'stopped';
  };

  // Far from zero, doubles are too sparse for neighbours on a fine grid to differ.
  const coarsest = center.exponent + String(center.digits).length - DOUBLE_DIGITS;
  const steps = literals.asserted('multiple').map(({ step }) => toDecimal(step));
  if (steps.length > 0) {
    const step = steps.reduce(leastCommonMultiple);
    const found = walk(step);
    if (found === 'exhausted') return undefined;
    const sparse = found === 'stopped' && coarsest > step.exponent ? walk({ ...step, exponent: coarsest }) : found;
    return typeof sparse === 'number' ? sparse : search.giveUp('multipleOf');
  }

  const ends = [low, high].filter(Number.isFinite);
  const finest = [...ends.map(toDecimal), ...avoided].reduce((least, { exponent }) => Math.min(least, exponent), 0);
  for (let exponent = Math.max(0, coarsest); exponent >= finest - String(tries).length; exponent--) {
    const found = walk({ digits: 1n, exponent });
    if (typeof found === 'number') return found;
  }
  return literals.firstSatisfying(ends, search.membership) ?? search.giveUp('minimum');
}
