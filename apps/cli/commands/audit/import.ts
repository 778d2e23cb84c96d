import type { Command } from 'commander';
import type { HubFlags } from '#hub';
import { existingPath, nonEmpty } from '../../arguments.js';
import { checkingCall } from '../../failure.js';
import { report } from '../../report.js';
import { keepHeapSmall } from '../../v8-flags.js';
import { count } from '../../wording.js';
import { KEY_OPTION, readExport, requireFile, verifierKeyOf } from './inputs.js';

export function importLog(group: Command): void {
  group
    .command('import')
    .summary('load an export into an empty database')
    .description(
      'Verifies an export and loads it, with the same positions and checkpoints. It finds the database as serve does.',
    )
    .argument('<file>', 'an export', existingPath)
    .option(...KEY_OPTION)
    .option('--data <folder>', 'where the embedded database is kept', nonEmpty, '.spine')
    .configureHelp({ showGlobalOptions: false })
    .addHelpText('after', '\nWith --json, it prints what was imported as JSON.')
    .action(run);
}

async function run(file: string, flags: HubFlags, command: Command): Promise<void> {
  keepHeapSmall();
  requireFile(file);
  const key = verifierKeyOf(command);
  const { hubSettings, importIntoDatabase } = await import('#hub');
  const settings = checkingCall(() => hubSettings(flags, process.env));
  const { namespace, entries, checkpoint } = await importIntoDatabase(settings, readExport(file, 'Importing'), key);
  report(command, { namespace, entries, checkpoint }, () => [
    `Imported ${count(entries, 'event')} into the namespace ${namespace}. Start a hub on it with the same hub key as before.`,
  ]);
}
