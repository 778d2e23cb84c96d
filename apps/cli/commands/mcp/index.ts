import type { Command } from 'commander';
import { Connection } from '#sdk';
import { listOf, nonEmpty } from '../../arguments.js';
import { checkingCall } from '../../failure.js';
import { connectOptions } from '../../hub-client.js';

export function mcp(program: Command): void {
  program
    .command('mcp')
    .summary("serve the hub's MCP tools over stdio")
    .description(
      "Lets an MCP client that starts a command act as the key's holder. It renews tokens by itself, and ends with its input.",
    )
    .option('--scope <scope>', 'narrow it, as in "send:claims.extracted read:claims.raw"; repeatable', listOf(nonEmpty))
    .action(run);
}

async function run({ scope }: { scope?: string[] }, command: Command): Promise<void> {
  const options = connectOptions(command, scope?.join(' '));
  const connection = checkingCall(() => new Connection(options));
  // Loaded here, so that no other command waits for the library.
  const { relayOverStdio } = await import('./relay.js');
  await relayOverStdio(connection);
}
