import type { Command } from 'commander';
import { add } from './add.js';
import { create } from './create.js';
import { retire, revoke } from './end.js';
import { list } from './list.js';
import { rotate } from './rotate.js';

export function keys(program: Command): void {
  const group = program
    .command('keys')
    .summary('make, list, rotate and end keys')
    .description('Manages the keys of agents and operators. A private key is made here, and never sent to the hub.');
  for (const register of [add, create, list, rotate, retire, revoke]) register(group);
}
