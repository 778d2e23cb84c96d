import { table } from '../../table.js';
import { type Excess, nameOf } from './checks.js';

/** These say how much was done, and are no fault in themselves. */
const MEASURES = ['HANDOFFS', 'TOKENS', 'COST'];

interface Found {
  check: string;
  agent: string | null;
  sender: string;
  reader: string | null;
  contract: string | null;
  cause: string | null;
  example: string | null;
}
type Finding = Found & { amount: number };
type Change = Found & { before: number; after: number };

export interface Evaluation {
  run: string | null;
  against: string | null;
  findings: Finding[];
  totals: { check: string; amount: number }[];
  changes: Change[] | null;
}

const COLUMNS = {
  check: ({ check }: Found) => nameOf(check),
  agent: ({ agent }: Found) => agent,
  seam: seamOf,
  cause: ({ cause }: Found) => cause,
};

export function describeFindings({ findings, totals }: Evaluation): string[] {
  const faults = findings.filter(({ check }) => !MEASURES.includes(check));
  const measured = totals.flatMap(({ check, amount }) =>
    MEASURES.includes(check) ? `${nameOf(check)} ${amount}` : [],
  );
  const spent = findings.filter(({ check }) => check === 'TOKENS' || check === 'COST');
  const rows = table([...faults, ...spent], {
    ...COLUMNS,
    amount: ({ amount }) => amount,
    example: ({ example }) => example,
  });
  return [
    ...(faults.length + spent.length > 0 ? [...rows, ''] : []),
    `${faults.length > 0 ? '' : 'No check found a fault. '}In all: ${measured.join(', ')}.`,
  ];
}

export function describeChanges(changes: readonly Change[]): string[] {
  if (changes.length === 0) return ['They have the same handoffs and findings.'];
  return table(changes, {
    change: ({ before, after }) => {
      if (before === 0 || after === 0) return before === 0 ? 'appeared' : 'vanished';
      return after > before ? 'more' : 'less';
    },
    ...COLUMNS,
    before: ({ before }) => before,
    after: ({ after }) => after,
  });
}

export function describeExcess({ check, amount, max }: Excess, findings: readonly Finding[]): string[] {
  const shares = findings.filter((finding) => finding.check === check).sort((a, b) => b.amount - a.amount);
  return [
    '',
    `EXCEEDED: ${nameOf(check)} is ${amount}, and may be at most ${max}.`,
    ...shares.map((share) => {
      const cause = share.cause === null ? '' : ` (${share.cause})`;
      return `  ${share.amount} by ${share.agent ?? 'no agent'} on ${seamOf(share)}${cause}`;
    }),
  ];
}

function seamOf({ sender, reader, contract }: Found): string {
  return `${sender} -> ${reader ?? '(nobody)'} ${contract ?? '(unknown contract)'}`;
}
