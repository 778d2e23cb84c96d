import Table from 'cli-table3';
import { formatSummary } from '../report.js';
import type { Summary } from '../statistics.js';
import type { Size } from './history.js';
import type { Growth } from './measure.js';

const whole = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });

export function formatGrowth(growth: Growth): string {
  const table = new Table({
    head: ['', heading(growth.small), heading(growth.large), 'Ratio'],
    colAligns: ['left', 'right', 'right', 'right'],
    style: { head: [], border: [], compact: true },
  });
  for (const { name, unit, small, large, ratio } of growth.figures) {
    const cell = (summary: Summary): string =>
      summary.rounds.length > 1 ? formatSummary(summary, unit === 'ms' ? 1 : 0) : whole.format(summary.median);
    table.push([`${name}, ${unit}`, cell(small), cell(large), ratio.toFixed(2)]);
  }
  return [
    table.toString(),
    `A figure with a range is the median (lowest–highest) of ${growth.rounds} rounds. The others were taken once.`,
    `The ratio is the larger hub's over the smaller one's. Each drained a backlog of ${whole.format(growth.backlog)}.`,
  ].join('\n');
}

function heading({ messages, agents }: Size): string {
  return `${whole.format(messages)} messages, ${agents} agents`;
}
