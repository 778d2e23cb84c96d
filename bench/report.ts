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
  plan: Plan;
  machine: { cpu: string; cores: number; memoryGiB: number; node: string; postgres: string };
}

export function reportOf(workloads: Comparison[], checkMs: Summary | undefined, { plan, server }: Contest): Report {
  return {
    ratios: Object.fromEntries(workloads.map(({ key, ratio }) => [key, ratio])),
    workloads,
    checkMs,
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

export function formatReport({ workloads, checkMs, plan, machine }: Report): string {
  return [
    ...(workloads.length > 0 ? formatComparisons(workloads, plan) : []),
    ...(checkMs ? [`Checking a 200-field contract against 50 readers: ${formatSummary(checkMs, 0)} ms.`] : []),
    formatMachine(machine),
  ].join('\n');
}

function formatComparisons(workloads: readonly Comparison[], plan: Plan): string[] {
  const names = Object.keys(workloads[0]?.systems ?? {});
  const table = new Table({
    head: ['Workload', ...names, 'Ratio'],
    colAligns: ['left', ...names.map(() => 'right' as const), 'right'],
    style: { head: [], border: [], compact: true },
  });
  for (const { key, unit, systems, ratio } of workloads) {
    const figures = Object.values(systems).map((summary) => formatSummary(summary, unit === 'ms' ? 1 : 0));
    table.push([`${key}, ${unit}`, ...figures, ratio.toFixed(2)]);
  }
  return [
    table.toString(),
    `Each figure is the median (lowest–highest) of ${plan.rounds} rounds of ${plan.roundMs / 1000} s.`,
    "The ratio is Spine's median over the best peer's: higher is better for msg/s, and lower for ms.",
  ];
}

export function formatSummary({ median, min, max }: Summary, decimals: number): string {
  const number = new Intl.NumberFormat('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  return `${number.format(median)} (${number.format(min)}–${number.format(max)})`;
}
