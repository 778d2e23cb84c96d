import type { Command } from 'commander';
import { nonEmpty, sourceArgument } from '../../arguments.js';
import { unlessRefused } from '../../failure.js';
import { hubClient } from '../../hub-client.js';
import { report } from '../../report.js';
import { DEFAULT_LIMIT, describeReach, readReach } from './reach.js';

const RETRACT = 'mutation ($id: ID!, $reason: String!) { retract(id: $id, reason: $reason) }';

export function retract(program: Command): void {
  program
    .command('retract')
    .summary('say that a message or a record is wrong')
    .description(
      'Marks all that rests on it as suspect, tells those who consumed it, and holds the work that has effects. ' +
        'An operator is then shown what that reached.',
    )
    .addArgument(sourceArgument())
    .requiredOption('--reason <text>', 'why it is wrong, for the log', nonEmpty)
    .action(run);
}

async function run(id: string, { reason }: { reason: string }, command: Command): Promise<void> {
  const client = hubClient(command);
  await client.request(RETRACT, { id, reason });
  // An agent may retract what is its own, and may not see what came of it.
  const affected = await unlessRefused(readReach(client, id, DEFAULT_LIMIT), 'FORBIDDEN');
  report(command, { id, retracted: true, affected }, () => [
    `${id} is retracted, and all that rests on it is suspect.`,
    ...(affected ? describeReach(affected) : []),
  ]);
}
