import { availableParallelism, cpus, totalmem } from 'node:os';
import Table from 'cli-table3';
import type { Comparison, Contest, Plan } from './compare.js';
import type { Server } from './server.js';
import type { Summary } from './statistics.js';

export interface Report {
  ratios: Record<string, number>;
  workloads: Comparison[];
  /** It has no peer, and so no ratio. */
  checkMs: Summary | undefined;
  /** What a reader must know about the references, such as that one was left out. */
  notes: string[];
  plan: Plan;
  machine: { cpu: string; cores: number; memoryGiB: number; node: string; postgres: string };
}

export function reportOf(
  workloads: Comparison[],
  checkMs: Summary | undefined,
  notes: string[],
  { plan, server }: Contest,
): Report {
  return {
    ratios: Object.fromEntries(workloads.map(({ key, ratio }) => [key, ratio])),
    workloads,
    checkMs,
    notes,
    plan,
    machine: machineOf(server),
  };
}

export function machineOf(server: Server): Report['machine'] {
  return {
    cpu: cpus()[0]?.model ?? 'an unknown CPU',
    cores: availableParallelism(),
    memoryGiB: Math.round(totalmem() / 2 ** 30),
    node: process.versions.node,
    postgres: server.version,
  };
}

export function formatMachine(machine: Report['machine']): string {
  return `${machine.cores} cores of ${machine.cpu}, ${machine.memoryGiB} GiB, Node ${machine.node}, PostgreSQL ${machine.postgres}.`;
}

export function formatReport({ workloads, checkMs, notes, plan, machine }: Report): string {
  return [
    ...(workloads.length > 0 ? [...formatComparisons(workloads, plan), ...notes] : []),
    ...(checkMs ? [`Checking a 200-field contract against 50 readers: ${formatSummary(checkMs, 0)} ms.`] : []),
    formatMachine(machine),
  ].join('\n');
}

function formatComparisons(workloads: readonly Comparison[], plan: Plan): string[] {
  const table = new Table({
    head: ['', ...workloads.map(({ key, unit }) => `${key}, ${unit}`)],
    colAligns: ['left', ...workloads.map(() => 'right' as const)],
    style: { head: [], border: [], compact: true },
  });
  const rowsOf = (part: 'systems' | 'references'): string[][] =>
    [...new Set(workloads.flatMap((workload) => Object.keys(workload[part])))].map((name) => [
      name,
      ...workloads.map((workload) => {
        const summary = workload[part][name];
        return summary ? formatSummary(summary, workload.unit === 'ms' ? 1 : 0) : '';
      }),
    ]);
  table.push(
    ...rowsOf('systems'),
    ['Ratio', ...workloads.map(({ ratio }) => ratio.toFixed(2))],
    ...rowsOf('references'),
  );
  return [
    table.toString(),
    `Each figure is the median (lowest–highest) of ${plan.rounds} rounds of ${plan.roundMs / 1000} s.`,
    "The ratio is Spine's median over the better peer's: higher is better for msg/s, and lower for ms.",
    'The rows below it are for reference, and enter no ratio.',
  ];
}

export function formatSummary({ median, min, max }: Summary, decimals: number): string {
  const number = new Intl.NumberFormat('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  return `${number.format(median)} (${number.format(min)}–${number.format(max)})`;
}
