import type { Command } from 'commander';
import { listOf, nonEmpty } from '../arguments.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';

export function consoleLink(program: Command): void {
  program
    .command('console')
    .summary('print a one-time sign-in link')
    .description("Prints a link that signs a browser in as the key's operator. It works once, within five minutes.")
    .option('--scope <scope>', 'narrow the session, as in "role:auditor"; repeatable', listOf(nonEmpty))
    .action(run);
}

async function run({ scope }: { scope?: string[] }, command: Command): Promise<void> {
  const link = await hubClient(command, scope?.join(' ')).signInLink();
  report(command, link, ({ url }) => [url]);
}
