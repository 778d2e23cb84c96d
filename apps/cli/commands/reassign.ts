import type { Command } from 'commander';
import { messageIdSchema, nameSchema } from '#protocol';
import { matching, nonEmpty } from '../arguments.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';

const REASSIGN = 'mutation ($id: ID!, $to: String, $reason: String!) { reassign(id: $id, to: $to, reason: $reason) }';

export function reassign(program: Command): void {
  program
    .command('reassign')
    .summary('give an open task to another agent')
    .description('Takes an open task from its holder, and queues it again with a fresh count of attempts.')
    .argument('<id>', "the task's id", matching(messageIdSchema))
    .option('--to <agent>', 'one of its readers (default: any of them)', matching(nameSchema))
    .requiredOption('--reason <text>', 'why, for the log', nonEmpty)
    .action(run);
}

async function run(id: string, { to, reason }: { to?: string; reason: string }, command: Command): Promise<void> {
  await hubClient(command).request(REASSIGN, { id, to, reason });
  report(command, { id, to: to ?? null }, () => [`${id} is reassigned to ${to ?? 'any of its readers'}.`]);
}
