import type { Command } from 'commander';
import { listOf, nonEmpty } from '../arguments.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';

export function token(program: Command): void {
  program
    .command('token')
    .summary('print an access token')
    .description("Prints a short-lived bearer token for the key's holder, for curl and other tools.")
    .option('--scope <scope>', 'narrow it, as in "send:claims.extracted read:claims.raw"; repeatable', listOf(nonEmpty))
    .action(run);
}

async function run({ scope }: { scope?: string[] }, command: Command): Promise<void> {
  const issued = await hubClient(command, scope?.join(' ')).token();
  report(command, issued, () => [issued.token]);
}
