import type { Command } from 'commander';
import { contractRef } from '#protocol';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';
import { table } from '../table.js';
import { duration } from '../wording.js';

const CONTRACTS = `{
  contracts { name version owner retired leaseMs timeoutMs attempts backoffMs requireReader schema }
}`;

interface Contract {
  name: string;
  version: number;
  owner: string;
  retired: boolean;
  leaseMs: number;
  timeoutMs: number;
  attempts: number;
  backoffMs: number;
  requireReader: boolean;
}

export function contracts(program: Command): void {
  program
    .command('contracts')
    .summary('list the contracts')
    .description('Lists every version of every contract, with its terms. With --json, the schemas too.')
    .action(run);
}

async function run(_: object, command: Command): Promise<void> {
  report(command, (await hubClient(command).request<{ contracts: Contract[] }>(CONTRACTS)).contracts, describe);
}

function describe(all: readonly Contract[]): string[] {
  if (all.length === 0) return ['No contracts are registered. Register some with spine apply.'];
  return table(all, {
    contract: (version) => `${contractRef(version)}${version.retired ? ' (retired)' : ''}`,
    owner: ({ owner }) => owner,
    lease: ({ leaseMs }) => duration(leaseMs),
    timeout: ({ timeoutMs }) => duration(timeoutMs),
    attempts: ({ attempts }) => attempts,
    backoff: ({ backoffMs }) => duration(backoffMs),
    reader: ({ requireReader }) => (requireReader ? 'required' : 'optional'),
  });
}
