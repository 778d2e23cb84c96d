import type { Command } from 'commander';
import { quote } from '#protocol';
import { nonEmpty } from '../../arguments.js';
import { type Circle, circleOf, describeCircle } from '../../circle.js';
import { factLines } from '../../facts.js';
import { WrongCall } from '../../failure.js';
import { hubClient } from '../../hub-client.js';
import { report } from '../../report.js';

const NOBODY: Circle = { agents: [], teams: [] };

interface Flags {
  readers?: Circle | false;
  writers?: Circle | false;
  reason: string;
}

export function share(records: Command): void {
  records
    .command('share')
    .summary('change who may read or write a record')
    .description('Replaces each list that is given. Whoever is left out loses access at once. Writers may read too.')
    .argument('<name>', "the record's name", nonEmpty)
    .option('--readers <list>', 'agents and teams, as in scorer,team:risk', circleOf)
    .option('--no-readers', 'only its writers may read it')
    .option('--writers <list>', 'agents and teams', circleOf)
    .option('--no-writers', 'nobody may write it')
    .requiredOption('--reason <text>', 'why, for the log', nonEmpty)
    .action(run);
}

async function run(name: string, flags: Flags, command: Command): Promise<void> {
  const [readers, writers] = [flags.readers, flags.writers].map((circle) => (circle === false ? NOBODY : circle));
  if (!readers && !writers) throw new WrongCall('Give --readers, --writers or both.');
  await hubClient(command).records.share(
    name,
    { ...(readers && { readers }), ...(writers && { writers }) },
    flags.reason,
  );
  report(command, { name, readers, writers }, () => [
    `Access to ${quote(name)} is changed.`,
    ...factLines({ Readers: readers && describeCircle(readers), Writers: writers && describeCircle(writers) }),
  ]);
}
