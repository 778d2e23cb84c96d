import type { Command } from 'commander';
import { nonEmpty } from '../../arguments.js';
import { hubClient } from '../../hub-client.js';
import { report } from '../../report.js';

const RESUME = 'mutation ($reason: String!) { resumed: resumeDelivery(reason: $reason) }';

export function resume(group: Command): void {
  group
    .command('resume')
    .summary('let delivery go on after a recovery')
    .description('Ends the pause that recover began. Repeat the revocations and erasures that the restore lost first.')
    .requiredOption('--reason <text>', 'why delivery may go on', nonEmpty)
    .action(async ({ reason }: { reason: string }, command: Command) => {
      const result = await hubClient(command).request<{ resumed: boolean }>(RESUME, { reason });
      report(command, result, ({ resumed }) => [resumed ? 'Delivery goes on.' : 'Delivery was not paused.']);
    });
}
