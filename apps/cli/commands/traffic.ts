import type { Command } from 'commander';
import { hubClient } from '../hub-client.js';
import { addPeriodOptions, describePeriod, type Period, type PeriodFlags } from '../period.js';
import { boundsOf, recentPeriodOf } from '../recent-period.js';
import { report } from '../report.js';
import { table } from '../table.js';
import { roughly } from '../wording.js';

const TRAFFIC = `query ($from: DateTime!, $to: DateTime!) {
  traffic(from: $from, to: $to) { sender reader contract messages deadLetters retried meanWaitMs }
}`;

interface Traffic {
  sender: string;
  reader: string | null;
  contract: string;
  messages: number;
  deadLetters: number;
  retried: number;
  meanWaitMs: number | null;
}

export function traffic(program: Command): void {
  addPeriodOptions(program.command('traffic'))
    .summary('show who talked to whom')
    .description('Counts messages by sender, reader and contract. By default it covers the 24 hours up to its end.')
    .action(run);
}

async function run(day: Date | undefined, flags: PeriodFlags, command: Command): Promise<void> {
  const { from, to } = recentPeriodOf(day, flags);
  const found = await hubClient(command).request<{ traffic: Traffic[] }>(TRAFFIC, boundsOf({ from, to }));
  report(command, { from, to: to ?? null, ...found }, () => describe(found.traffic, { from, to }));
}

function describe(seams: readonly Traffic[], period: Period): string[] {
  if (seams.length === 0) return [`No messages were sent ${describePeriod(period)}.`];
  const rows = table(seams, {
    sender: ({ sender }) => sender,
    reader: ({ reader }) => reader ?? '(nobody)',
    contract: ({ contract }) => contract,
    messages: ({ messages }) => messages,
    'dead letters': ({ deadLetters }) => deadLetters,
    retried: ({ retried }) => retried,
    'mean wait': ({ meanWaitMs }) => (meanWaitMs === null ? null : roughly(Math.round(meanWaitMs))),
  });
  return [`Traffic ${describePeriod(period)}:`, ...rows];
}
