import type { Command } from 'commander';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';
import { table } from '../table.js';
import { roughly } from '../wording.js';

const BACKLOG = '{ backlog { sender reader contract queued held leased deadLetters oldestWaitMs } }';

interface SeamBacklog {
  sender: string;
  reader: string | null;
  contract: string;
  queued: number;
  held: number;
  leased: number;
  deadLetters: number;
  oldestWaitMs: number;
}

export function backlog(program: Command): void {
  program
    .command('backlog')
    .summary('show what waits on each seam')
    .description('Lists the seams that have unsettled deliveries or dead letters, the longest wait first.')
    .action(run);
}

async function run(_: object, command: Command): Promise<void> {
  const { backlog: seams } = await hubClient(command).request<{ backlog: SeamBacklog[] }>(BACKLOG);
  report(
    command,
    seams.toSorted((a, b) => b.oldestWaitMs - a.oldestWaitMs),
    describe,
  );
}

function describe(seams: readonly SeamBacklog[]): string[] {
  if (seams.length === 0) return ['Nothing waits on any seam.'];
  return table(seams, {
    sender: ({ sender }) => sender,
    reader: ({ reader }) => reader ?? '(nobody)',
    contract: ({ contract }) => contract,
    queued: ({ queued }) => queued,
    held: ({ held }) => held,
    leased: ({ leased }) => leased,
    'dead letters': ({ deadLetters }) => deadLetters,
    'oldest wait': ({ queued, oldestWaitMs }) => (queued > 0 ? roughly(oldestWaitMs) : null),
  });
}
