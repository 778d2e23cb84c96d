import type { Command } from 'commander';
import { nameSchema } from '#protocol';
import { matching, nameOrVersion } from '../arguments.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';
import { table } from '../table.js';

const TRACK_RECORDS = `query ($agent: String, $contract: String) {
  trackRecords(agent: $agent, contract: $contract) { agent contract judged verified rate low high }
}`;

interface TrackRecord {
  agent: string;
  contract: string;
  judged: number;
  verified: number;
  rate: number | null;
  low: number;
  high: number;
}

export function trackRecords(program: Command): void {
  program
    .command('track-records')
    .summary("show how often each agent's work was verified")
    .description('Shows the verified success rate for each agent and contract, with its sample size and 95% interval.')
    .option('--agent <name>', "only this agent's", matching(nameSchema))
    .option('--contract <name>', 'only those under this contract, with or without @version', nameOrVersion)
    .action(run);
}

async function run(filter: { agent?: string; contract?: string }, command: Command): Promise<void> {
  const found = await hubClient(command).request<{ trackRecords: TrackRecord[] }>(TRACK_RECORDS, filter);
  report(command, found.trackRecords, describe);
}

function describe(all: readonly TrackRecord[]): string[] {
  if (all.length === 0) return ['There is no such track record yet. One begins with a verdict: see spine judge.'];
  return table(all, {
    agent: ({ agent }) => agent,
    contract: ({ contract }) => contract,
    judged: ({ judged }) => judged,
    verified: ({ verified }) => verified,
    rate: ({ rate }) => (rate === null ? null : percent(rate)),
    '95% interval': ({ low, high }) => `${percent(low)} to ${percent(high)}`,
  });
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}
