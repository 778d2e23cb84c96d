import type { Counts, Findings } from './checker/index.js';
import { FAULT_KINDS, type Struck } from './stage/storm.js';

const LISTED_BREACHES = 10;

export interface Report {
  passed: boolean;
  seed: number;
  seconds: number;
  counts: Counts;
  faults: Struck[];
  findings: Findings;
}

export function formatReport({ passed, seed, seconds, counts, faults, findings }: Report): string {
  const row = (what: string, count: number): string => `${count.toLocaleString('en-US').padStart(11)}  ${what}`;
  const strikes = FAULT_KINDS.map((kind) => row(kind, faults.filter((fault) => fault.kind === kind).length));
  return [
    'Counts',
    ...Object.entries(counts).map(([what, count]) => row(what, count)),
    'Faults',
    ...strikes,
    'Checks',
    ...Object.entries(findings).flatMap(([name, breaches]) => formatCheck(name, breaches)),
    `${passed ? 'Passed' : 'FAILED'}: ${counts.messages} messages and ${faults.length} faults in ${seconds} s, with the seed ${seed}.`,
  ].join('\n');
}

function formatCheck(name: string, breaches: readonly string[]): string[] {
  const unlisted = breaches.length - LISTED_BREACHES;
  const details = [...breaches.slice(0, LISTED_BREACHES), ...(unlisted > 0 ? [`… and ${unlisted} more.`] : [])];
  return [
    `${(breaches.length === 0 ? 'ok' : 'FAILED').padStart(11)}  ${name}`,
    ...details.map((text) => `${' '.repeat(15)}${text}`),
  ];
}
