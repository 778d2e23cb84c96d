import type { Command } from 'commander';
import { requireKnownSubcommand } from '../../subcommands.js';
import { list } from './list.js';
import { resolve } from './resolve.js';

export function effects(program: Command): void {
  const group = program
    .command('effects')
    .summary('list effects, and resolve those of unknown outcome')
    .description('Shows what handlers did outside the hub, and records what a person found where there is no receipt.')
    .hook('preSubcommand', requireKnownSubcommand);
  for (const register of [list, resolve]) register(group);
}
