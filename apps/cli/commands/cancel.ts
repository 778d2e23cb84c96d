import type { Command } from 'commander';
import { messageIdSchema } from '#protocol';
import { matching, nonEmpty } from '../arguments.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';

const CANCEL = 'mutation ($id: ID!, $reason: String!) { cancel(id: $id, reason: $reason) }';

export function cancel(program: Command): void {
  program
    .command('cancel')
    .summary('cancel a message and all that descends from it')
    .description(
      'Ends the open deliveries of a message and of its descendants, and lets nothing more follow from them.',
    )
    .argument('<id>', "the message's id", matching(messageIdSchema))
    .requiredOption('--reason <text>', 'why, for the log and for whoever waits', nonEmpty)
    .action(run);
}

async function run(id: string, { reason }: { reason: string }, command: Command): Promise<void> {
  await hubClient(command).request(CANCEL, { id, reason });
  report(command, { id, cancelled: true }, () => [`${id} is cancelled, with all that descends from it.`]);
}
