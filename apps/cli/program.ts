import { createRequire } from 'node:module';
import { parseArgs } from 'node:util';
import { Command } from 'commander';
import { COMMANDS, type Register } from './commands/index.js';

export async function createProgram(args: string[]): Promise<Command> {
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
  for (const register of await commandsFor(args)) register(program);
  return program;
}

/** Only the command that is called, since loading takes most of a call's time. Help and a misspelt name need them all. */
function commandsFor(args: string[]): Promise<Register[]> {
  const options = { url: { type: 'string' }, key: { type: 'string' } } as const;
  const [first] = parseArgs({ args, options, strict: false, tokens: true }).tokens.filter(
    (token) => token.kind !== 'option' || !['url', 'key', 'json'].includes(token.name),
  );
  const all = Object.entries(COMMANDS);
  const called = all.filter(([names]) => first?.kind === 'positional' && names.split(' ').includes(first.value));
  return Promise.all((called.length > 0 ? called : all).map(([, load]) => load()));
}
