import { expect, test } from 'vitest';
import { COMMANDS } from './commands/index.js';
import { createProgram } from './program.js';

const loadedFor = async (...args: string[]) => (await createProgram(args)).commands.map((command) => command.name());

test.each(Object.keys(COMMANDS))('a call loads its own command and no others: %s', async (entry) => {
  const names = entry.split(' ');
  for (const name of names) expect(await loadedFor('--key', 'run', '--json', name, 'task')).toEqual(names);
});

test.each(['', 'help run', '--help run', 'mesage run'])(
  'help and a misspelt name load every command: %s',
  async (line) => {
    expect(await loadedFor(...line.split(' '))).toEqual(Object.keys(COMMANDS).join(' ').split(' '));
  },
);
