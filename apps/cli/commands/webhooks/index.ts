import type { Command } from 'commander';
import { requireKnownSubcommand } from '../../subcommands.js';
import { add } from './add.js';
import { list } from './list.js';
import { remove } from './remove.js';

export function webhooks(program: Command): void {
  const group = program
    .command('webhooks')
    .summary('add, list and remove the webhooks that get alerts')
    .description('Manages where alerts go. Requests are signed as Standard Webhooks specifies.')
    .hook('preSubcommand', requireKnownSubcommand);
  for (const register of [add, list, remove]) register(group);
}
