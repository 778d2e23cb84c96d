import { createRequire } from 'node:module';
import { Command } from 'commander';
import { COMMANDS } from './commands/index.js';

export function createProgram(): Command {
  const { version } = createRequire(import.meta.url)('shared-spine/package.json') as { version: string };
  const program = new Command('spine')
    .description('The hub between agents: typed, signed handoffs on an append-only log.')
    .option('--url <url>', "the hub's address (default: SPINE_URL, else http://127.0.0.1:4700)")
    .option(
      '--key <file>',
      'the key file to act with (default: SPINE_KEY, else your login, else .spine/admin.key.json)',
    )
    .option('--json', 'print JSON, for a refusal too')
    // No -V: it would match the start of a key id such as -Vx3….
    .version(version, '--version', 'print the version')
    .helpOption('-h, --help', 'show help')
    .helpCommand('help [command]', 'show help for a command')
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    // A wrong call is thrown instead, and reported like every other failure.
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  for (const register of COMMANDS) register(program);
  return program;
}
