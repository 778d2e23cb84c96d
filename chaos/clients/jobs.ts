import { Random } from '../random.js';
import type { Work } from './contracts.js';

/** One run that a producer starts, and sees through. `cancelAt` is a multiple of the time that a task takes. */
export type Job = { payload: Work } & (
  | { kind: 'order' | 'poison' | 'chain' | 'tree' }
  | { kind: 'quote'; deadlineMs?: number; cancelAt?: number }
  | { kind: 'payout'; approved: boolean; answerAfterMs: number }
);

type Recipe = (label: string, random: Random) => Job;

const order: Recipe = (label, random) => ({
  kind: 'order',
  payload: { label, workMs: random.below(20), failures: random.oneIn(10) ? 1 : 0 },
});

const quote: Recipe = (label, random) => ({ kind: 'quote', payload: { label, workMs: random.below(200) } });

const payout =
  (approved: boolean): Recipe =>
  (label, random) => ({ kind: 'payout', payload: { label }, approved, answerAfterMs: random.below(100) });

/** Dealt in turn, so that even a short run has each. */
const RECIPES: Recipe[] = [
  ...Array.from({ length: 11 }, () => order),
  (label) => ({ kind: 'poison', payload: { label, failures: Number.MAX_SAFE_INTEGER } }),
  (label) => ({ kind: 'chain', payload: { label } }),
  (label) => ({ kind: 'tree', payload: { label } }),
  quote,
  (label, random) => ({ ...quote(label, random), cancelAt: random.below(150) / 100 }),
  (label, random) => ({ ...quote(label, random), deadlineMs: deadlineMs(random) }),
  payout(true),
  payout(false),
];

export function jobFor(seed: number, number: number): Job {
  const recipe = RECIPES[number % RECIPES.length] ?? order;
  return recipe(String(number), new Random(seed, `job ${number}`));
}

/** From 2 ms to 4 s, and as often in each doubling. So on a machine of any speed, some land at each stage of a task. */
function deadlineMs(random: Random): number {
  return Math.round(2 ** (1 + random.below(1100) / 100));
}
