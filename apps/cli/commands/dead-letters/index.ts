import type { Command } from 'commander';
import { requireKnownSubcommand } from '../../subcommands.js';
import { discard } from './discard.js';
import { list } from './list.js';
import { redrive } from './redrive.js';

export function deadLetters(program: Command): void {
  const group = program
    .command('dead-letters')
    .summary('list, redrive and discard dead letters')
    .description(
      'Handles the deliveries that have failed for good, and wait for a person. For filters, see list --help.',
    )
    .hook('preSubcommand', requireKnownSubcommand);
  for (const register of [list, redrive, discard]) register(group);
}
