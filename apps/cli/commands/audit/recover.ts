import type { Command } from 'commander';
import type { HubFlags, Recovered, Recovery } from '#hub';
import { nameSchema } from '#protocol';
import { matching, nonEmpty, wholeNumber } from '../../arguments.js';
import { checkingCall } from '../../failure.js';
import { report } from '../../report.js';
import { count } from '../../wording.js';
import { describeHandover } from '../keys/rotate-hub.js';

export function recover(group: Command): void {
  group
    .command('recover')
    .summary('go on from a database that was restored on purpose')
    .description(
      'Starts a new epoch, voids the leases and pauses delivery. Stop the hubs first. It finds the database and the hub key as serve does.',
    )
    .requiredOption('--reason <text>', 'why the database was restored', nonEmpty)
    .option('--data <folder>', "where the hub's key and checkpoints are kept", nonEmpty, '.spine')
    .option('--namespace <name>', 'recover only this namespace', matching(nameSchema))
    .option(
      '--lost-from <position>',
      'the first position that the backup lacked, if a hub has written since',
      wholeNumber(1),
    )
    .option(
      '--lost-until <position>',
      "how far the log had got, if further than this folder's checkpoint",
      wholeNumber(1),
    )
    .option('--lost-key', "go on though nobody has the hub key of the backup's time")
    .action(run);
}

async function run({ data, ...recovery }: HubFlags & Recovery, command: Command): Promise<void> {
  const { hubSettings, recoverFromRestore } = await import('#hub');
  const settings = checkingCall(() => hubSettings({ data }, process.env));
  report(command, await recoverFromRestore(settings, recovery), ({ recovered, gone }) => [
    ...recovered.map(describe),
    ...recovered.flatMap(({ rotation }) => (rotation ? describeHandover(rotation) : [])),
    ...gone.map((namespace) => `The namespace ${namespace} is newer than the backup, and is lost whole.`),
    'Delivery is paused. Start the hubs, repeat the revocations and erasures that came after the backup, and run `spine audit resume`.',
  ]);
}

function describe({ namespace, epoch, position, lostFrom, lostUntil, leasesVoided }: Recovered): string {
  const lost =
    lostUntil === null ? 'No checkpoint here shows what was lost' : `Positions ${lostFrom} to ${lostUntil} were lost`;
  return `Epoch ${epoch} of ${namespace} begins at position ${position}. ${lost}. ${count(leasesVoided, 'lease')} voided.`;
}
