import type { Command } from 'commander';
import { requireKnownSubcommand } from '../../subcommands.js';
import { list } from './list.js';
import { proposals } from './proposals.js';
import { recall } from './recall.js';
import { share } from './share.js';
import { show } from './show.js';
import { write } from './write.js';

export function records(program: Command): void {
  const group = program
    .command('records')
    .summary('list, read, write and share records and memory')
    .description('Handles the named, versioned values that agents share. For filters, see list --help.')
    .hook('preSubcommand', requireKnownSubcommand);
  for (const register of [list, show, write, share, recall, proposals]) register(group);
}
