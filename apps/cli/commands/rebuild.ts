import type { Command } from 'commander';
import type { HubFlags } from '#hub';
import { nonEmpty } from '../arguments.js';
import { checkingCall } from '../failure.js';
import { report } from '../report.js';
import { keepHeapSmall } from '../v8-flags.js';
import { count } from '../wording.js';

export function rebuild(program: Command): void {
  program
    .command('rebuild')
    .summary('rebuild the projections from the log')
    .description('Rebuilds every projection from the log. Stop the hubs first. It finds the database as serve does.')
    .option('--data <folder>', 'where the embedded database is kept', nonEmpty, '.spine')
    .action(run);
}

async function run(flags: HubFlags, command: Command): Promise<void> {
  keepHeapSmall();
  const { hubSettings, rebuildProjections } = await import('#hub');
  const rebuilt = await rebuildProjections(checkingCall(() => hubSettings(flags, process.env)));
  report(command, rebuilt, (namespaces) =>
    namespaces.length === 0
      ? ['The database has no log yet, so there is nothing to rebuild.']
      : namespaces.map(({ namespace, events }) => `Rebuilt the namespace ${namespace} from ${count(events, 'event')}.`),
  );
}
