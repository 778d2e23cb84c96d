import type { Command } from 'commander';
import { nonEmpty, sourceArgument } from '../../arguments.js';
import { hubClient } from '../../hub-client.js';
import { report } from '../../report.js';

const CLEAR = 'mutation ($id: ID!, $reason: String!) { clear(id: $id, reason: $reason) }';

export function clear(program: Command): void {
  program
    .command('clear')
    .summary('say that something suspect or retracted can be relied on')
    .description('Lifts its mark, and that of all that was suspect only through it, and frees the work that was held.')
    .addArgument(sourceArgument())
    .requiredOption('--reason <text>', 'why it can be relied on, for the log', nonEmpty)
    .action(run);
}

async function run(id: string, { reason }: { reason: string }, command: Command): Promise<void> {
  await hubClient(command).request(CLEAR, { id, reason });
  report(command, { id, cleared: true }, () => [`${id} is sound, and so is all that was suspect only through it.`]);
}
