import type { Command } from 'commander';
import { LIMITS } from '#protocol';
import { sourceArgument, wholeNumber } from '../../arguments.js';
import { hubClient } from '../../hub-client.js';
import { report } from '../../report.js';
import { DEFAULT_LIMIT, describeReach, readReach } from './reach.js';

export function affected(program: Command): void {
  program
    .command('affected')
    .summary('list what rests on a message or a record')
    .description(
      'Lists the messages and records that rest on something, what is held, and the effects already carried out. ' +
        'Before a retraction, it is what that would reach.',
    )
    .addArgument(sourceArgument())
    .option('--limit <count>', 'keep this many of the nearest', wholeNumber(1, LIMITS.pageSize.max), DEFAULT_LIMIT)
    .action(run);
}

async function run(id: string, { limit }: { limit: number }, command: Command): Promise<void> {
  report(command, await readReach(hubClient(command), id, limit), describeReach);
}
