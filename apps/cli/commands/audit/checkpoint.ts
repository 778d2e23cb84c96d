import type { Command } from 'commander';
import type { Client } from '#sdk';
import { hubClient } from '../../hub-client.js';
import { report } from '../../report.js';

const CHECKPOINT = '{ checkpoint { note size root epoch verifierKey } }';

export interface Checkpoint {
  note: string;
  size: string;
  root: string;
  epoch: number;
  verifierKey: string;
}

export async function fetchCheckpoint(client: Client): Promise<Checkpoint> {
  return (await client.request<{ checkpoint: Checkpoint }>(CHECKPOINT)).checkpoint;
}

export function key(group: Command): void {
  group
    .command('key')
    .summary("print the log's verifier key")
    .description("Prints the public key that checks this log's checkpoints: one line, for verify --key.")
    .action(async (_: object, command: Command) => {
      const { verifierKey } = await fetchCheckpoint(hubClient(command));
      report(command, { key: verifierKey }, () => [verifierKey]);
    });
}

export function checkpoint(group: Command): void {
  group
    .command('checkpoint')
    .summary('print a signed checkpoint')
    .description('Prints a signed checkpoint of the log as it is now. Keep it, for verify --since.')
    .action(async (_: object, command: Command) => {
      report(command, await fetchCheckpoint(hubClient(command)), ({ note }) => note.trimEnd().split('\n'));
    });
}
