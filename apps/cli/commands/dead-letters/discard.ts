import type { Command } from 'commander';
import { nonEmpty } from '../../arguments.js';
import { resolveEach } from './resolve-each.js';

const DISCARD = 'mutation ($ids: [ID!]!, $reason: String!) { discard(ids: $ids, reason: $reason) }';

export function discard(deadLetters: Command): void {
  deadLetters
    .command('discard')
    .summary('cancel dead letters, on the record')
    .description('Cancels dead letters for good. The log records who did it, and why.')
    .argument('<id...>', 'ids from spine dead-letters')
    .requiredOption('--reason <text>', 'why they need no delivery', nonEmpty)
    .action((ids: string[], { reason }: { reason: string }, command: Command) =>
      resolveEach(command, { mutation: DISCARD, variables: { ids, reason }, done: 'discarded' }),
    );
}
