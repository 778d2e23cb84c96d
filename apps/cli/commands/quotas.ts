import type { Command } from 'commander';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';
import { table } from '../table.js';
import { duration } from '../wording.js';

const AMOUNTS = '{ messages tokens cost }';
const QUOTAS = `{ quotas { name agent team owner perMs max ${AMOUNTS} used ${AMOUNTS} usedUp resetsAt } }`;

type Measure = 'messages' | 'tokens' | 'cost';

interface Quota {
  name: string;
  agent: string | null;
  team: string | null;
  owner: string | null;
  perMs: number;
  max: Record<Measure, number | null>;
  used: Record<Measure, number>;
  usedUp: boolean;
  resetsAt: string | null;
}

export function quotas(program: Command): void {
  program
    .command('quotas')
    .summary('show use against each rate limit and spending cap')
    .description("Shows what has been used of each quota in its current window. An agent's key shows those on it.")
    .action(run);
}

async function run(_: object, command: Command): Promise<void> {
  report(command, (await hubClient(command).request<{ quotas: Quota[] }>(QUOTAS)).quotas, describe);
}

function describe(all: readonly Quota[]): string[] {
  if (all.length === 0) return ['No quota applies. Set one under `quotas` in a manifest.'];
  const use =
    (measure: Measure) =>
    ({ used, max }: Quota): string | null =>
      max[measure] === null ? null : `${used[measure]}/${max[measure]}`;
  return table(all, {
    quota: ({ name }) => name,
    on: ({ agent, team }) => agent ?? `team ${team}`,
    owner: ({ owner }) => owner,
    per: ({ perMs }) => duration(perMs),
    messages: use('messages'),
    tokens: use('tokens'),
    cost: use('cost'),
    resets: ({ resetsAt }) => resetsAt,
    state: ({ usedUp }) => (usedUp ? 'used up' : 'ok'),
  });
}
