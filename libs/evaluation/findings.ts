// What the checks find, added up by seam, and how two such sums differ.
import { MICROS } from '#runs';

/** In the order of a report. The last three measure, and are no fault in themselves. */
export const CHECKS = [
  'RETRIES',
  'TIMEOUTS',
  'DEAD_LETTERS',
  'REPEATS',
  'UNREAD',
  'UNVERIFIED',
  'FAILED_VERDICTS',
  'REFUSALS',
  'UNTRUSTED',
  'UNTRUSTED_EFFECTS',
  'SUSPECT',
  'HANDOFFS',
  'TOKENS',
  'COST',
] as const;
export type Check = (typeof CHECKS)[number];

export interface Finding {
  check: Check;
  /** Null where no agent was in a position to do better. */
  agent: string | null;
  sender: string;
  reader: string | null;
  contract: string | null;
  cause: string | null;
  amount: number;
  example: string | null;
}

export type Change = Omit<Finding, 'amount'> & { before: number; after: number };

export class Tally {
  private readonly sums = new Map<string, Finding>();

  /** Money comes in millionths, so that no sum depends on its order. The first example is kept. */
  add(finding: Finding): void {
    if (finding.amount === 0) return;
    const key = keyOf(finding);
    const sum = this.sums.get(key);
    if (sum) sum.amount += finding.amount;
    else this.sums.set(key, { ...finding });
  }

  findings(): Finding[] {
    return inOrder([...this.sums.values()]).map((sum) => ({ ...sum, amount: inUnits(sum.check, sum.amount) }));
  }

  totals(): { check: Check; amount: number }[] {
    const sums = [...this.sums.values()];
    return CHECKS.map((check) => {
      const total = sums.reduce((amount, sum) => (sum.check === check ? amount + sum.amount : amount), 0);
      return { check, amount: inUnits(check, total) };
    });
  }
}

/** What appeared, vanished or changed in amount. The example is from `after` unless it vanished. */
export function changesBetween(before: readonly Finding[], after: readonly Finding[]): Change[] {
  const changes = new Map<string, Change>();
  for (const { amount, ...what } of before) changes.set(keyOf(what), { ...what, before: amount, after: 0 });
  for (const { amount, ...what } of after) {
    changes.set(keyOf(what), { ...what, before: changes.get(keyOf(what))?.before ?? 0, after: amount });
  }
  return inOrder([...changes.values()].filter((change) => change.before !== change.after));
}

function inUnits(check: Check, amount: number): number {
  return check === 'COST' ? amount / MICROS : amount;
}

/** A space sorts before every character of a name, so keys sort as their parts do. */
function keyOf({ check, agent, sender, reader, contract, cause }: Omit<Finding, 'amount'>): string {
  return [check, agent, sender, reader, contract, cause].join(' ');
}

function inOrder<Item extends Omit<Finding, 'amount'>>(items: Item[]): Item[] {
  return items.sort((a, b) => CHECKS.indexOf(a.check) - CHECKS.indexOf(b.check) || (keyOf(a) < keyOf(b) ? -1 : 1));
}
