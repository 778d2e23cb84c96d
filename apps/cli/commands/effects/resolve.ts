import type { Command } from 'commander';
import { nonEmpty, uuid } from '../../arguments.js';
import { DocumentError } from '../../documents/index.js';
import { WrongCall } from '../../failure.js';
import { hubClient } from '../../hub-client.js';
import { readValue } from '../../json-argument.js';
import { report } from '../../report.js';

const RESOLVE = `mutation ($key: ID!, $happened: Boolean!, $receipt: JSON, $reason: String!) {
  resolveEffect(key: $key, happened: $happened, receipt: $receipt, reason: $reason)
}`;

interface Flags {
  happened?: true;
  notHappened?: true;
  receipt?: string;
  reason: string;
}

export function resolve(effects: Command): void {
  effects
    .command('resolve')
    .summary('record whether an effect happened')
    .description('Records what you found out about an effect of unknown outcome, so that its message can go on.')
    .argument('<key>', 'a key from spine effects list', uuid)
    .option('--happened', 'a retry skips it, and gets the receipt')
    .option('--not-happened', 'a retry runs it again')
    .option('--receipt <json>', 'what the handler would have returned: JSON, @file or - (default: null)')
    .requiredOption('--reason <text>', 'how you know, for the log', nonEmpty)
    .action(run);
}

async function run(key: string, flags: Flags, command: Command): Promise<void> {
  const { receipt: source, reason } = flags;
  if (flags.happened === flags.notHappened) throw new WrongCall('Give either --happened or --not-happened.');
  const happened = flags.happened === true;
  if (!happened && source !== undefined) throw new WrongCall('--receipt goes only with --happened.');
  const receipt = await readValue(source ?? 'null', '--receipt').catch((error: unknown) => {
    throw error instanceof DocumentError ? new WrongCall(error.message) : error;
  });
  await hubClient(command).request(RESOLVE, { key, happened, receipt, reason });
  report(command, { key, happened }, () => [
    happened ? `${key} happened. A retry will skip it.` : `${key} did not happen. A retry will run it again.`,
  ]);
}
