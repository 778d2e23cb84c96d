import type { Command } from 'commander';
import { requireKnownSubcommand } from '../../subcommands.js';
import { add } from './add.js';
import { create } from './create.js';
import { retire, revoke } from './end.js';
import { list } from './list.js';
import { recoverAdmin } from './recover-admin.js';
import { rotate } from './rotate.js';
import { rotateHub } from './rotate-hub.js';

export function keys(program: Command): void {
  const group = program
    .command('keys')
    .summary('make, list, rotate and end keys')
    .description(
      'Manages the keys of agents, operators and the hub. A private key is made here, and never sent to the hub.',
    )
    .hook('preSubcommand', requireKnownSubcommand);
  for (const register of [add, create, list, rotate, retire, revoke, rotateHub, recoverAdmin]) register(group);
}
