import type { Command } from 'commander';
import { hubClient } from '../hub-client.js';
import { addPeriodOptions, describePeriod, type Period, type PeriodFlags } from '../period.js';
import { boundsOf, recentPeriodOf } from '../recent-period.js';
import { report } from '../report.js';
import { table } from '../table.js';
import { count } from '../wording.js';

const TEAMS = `query ($from: DateTime!, $to: DateTime!) {
  teams(from: $from, to: $to) {
    pairs { senderTeam readerTeam contracts unused { sender reader contract } traffic { ...traffic } }
    inside { ...traffic }
    across { ...traffic }
    unowned { sender reader contract owner reason }
  }
}
fragment traffic on TeamTraffic { messages deadLetters retried failureRate }`;

const REASONS = {
  ABANDONED: 'it has no live agent, and no operator or group is assigned to it',
  UNATTENDED: 'no operator or group is assigned to it',
};

interface Seam {
  sender: string;
  reader: string | null;
  contract: string;
}

interface Traffic {
  messages: number;
  deadLetters: number;
  retried: number;
  failureRate: number | null;
}

interface TeamGraph {
  pairs: { senderTeam: string; readerTeam: string | null; contracts: string[]; unused: Seam[]; traffic: Traffic }[];
  inside: Traffic;
  across: Traffic;
  unowned: (Seam & { owner: string; reason: keyof typeof REASONS })[];
}

const SEAM_COLUMNS = {
  sender: ({ sender }: Seam) => sender,
  reader: ({ reader }: Seam) => reader ?? '(nobody)',
  contract: ({ contract }: Seam) => contract,
};

export function teams(program: Command): void {
  addPeriodOptions(program.command('teams'))
    .summary('show how teams depend on each other')
    .description(
      'Folds the graph of agents by team, with failure rates inside and across teams, and lists the seams that lack ' +
        'an owner. By default it covers the 24 hours up to its end.',
    )
    .action(run);
}

async function run(day: Date | undefined, flags: PeriodFlags, command: Command): Promise<void> {
  const period = recentPeriodOf(day, flags);
  const { teams: graph } = await hubClient(command).request<{ teams: TeamGraph }>(TEAMS, boundsOf(period));
  report(command, { from: period.from, to: period.to ?? null, ...graph }, () => describe(graph, period));
}

function describe({ pairs, inside, across, unowned }: TeamGraph, period: Period): string[] {
  if (pairs.length === 0) return [`No seam is declared, and no messages were sent ${describePeriod(period)}.`];
  const unused = pairs.flatMap((pair) => pair.unused.map((seam) => ({ ...seam, pair })));
  return [
    `Teams ${describePeriod(period)}:`,
    ...table(pairs, {
      from: ({ senderTeam }) => senderTeam,
      to: ({ readerTeam }) => readerTeam ?? '(nobody)',
      messages: ({ traffic }) => traffic.messages,
      'dead letters': ({ traffic }) => traffic.deadLetters,
      retried: ({ traffic }) => traffic.retried,
      failed: ({ traffic }) => rateOf(traffic),
      contracts: ({ contracts }) => contracts.join(', '),
    }),
    '',
    `Inside teams: ${describeTotal(inside)}`,
    `Across teams: ${describeTotal(across)}`,
    ...section('Declared, and not used in this period:', unused, {
      from: ({ pair }) => pair.senderTeam,
      to: ({ pair }) => pair.readerTeam,
      ...SEAM_COLUMNS,
    }),
    ...section('Seams that lack an owner:', unowned, {
      ...SEAM_COLUMNS,
      'owning team': ({ owner, reason }) => `${owner}: ${REASONS[reason]}`,
    }),
  ];
}

function section<Row>(heading: string, rows: readonly Row[], columns: Parameters<typeof table<Row>>[1]): string[] {
  return rows.length > 0 ? ['', heading, ...table(rows, columns)] : [];
}

function describeTotal(traffic: Traffic): string {
  const { messages, deadLetters, retried } = traffic;
  if (messages === 0) return 'no messages';
  return `${deadLetters + retried} of ${count(messages, 'message')} failed (${rateOf(traffic)})`;
}

/** By significant digits, so that a rare failure is not rounded away. */
function rateOf({ failureRate }: Traffic): string | undefined {
  return failureRate?.toLocaleString('en-GB', { style: 'percent', maximumSignificantDigits: 3 });
}
