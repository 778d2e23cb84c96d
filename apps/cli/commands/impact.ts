import type { Command } from 'commander';
import { nameSchema } from '#protocol';
import { matching } from '../arguments.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';
import { table } from '../table.js';
import { count } from '../wording.js';

const DEPENDENTS = `query ($agent: String!) {
  dependents(agent: $agent) { agent team relation depth path contracts declared breaks standIns queued lastSeenAt }
}`;

interface Dependent {
  agent: string;
  team: string;
  relation: 'DOWNSTREAM' | 'UPSTREAM';
  path: string[];
  contracts: string[];
  declared: boolean;
  breaks: boolean;
  standIns: string[];
  queued: number;
  lastSeenAt: string | null;
}

export function impact(program: Command): void {
  program
    .command('impact')
    .summary('show what breaks without an agent')
    .description('Shows who depends on an agent, directly or through others, from declarations and from traffic.')
    .argument('<agent>', "the agent's name", matching(nameSchema))
    .action(run);
}

async function run(agent: string, _: object, command: Command): Promise<void> {
  const { dependents } = await hubClient(command).request<{ dependents: Dependent[] }>(DEPENDENTS, { agent });
  report(command, dependents, () => describe(agent, dependents));
}

function describe(subject: string, dependents: readonly Dependent[]): string[] {
  if (dependents.length === 0) return [`No agent depends on ${subject}.`];
  const broken = [...new Set(dependents.filter(({ breaks }) => breaks).map(({ agent }) => agent))];
  const downstream = dependents.filter(({ relation }) => relation === 'DOWNSTREAM');
  const upstream = dependents.filter(({ relation }) => relation === 'UPSTREAM');
  return [
    broken.length === 0
      ? `Without ${subject}, no agent would break.`
      : `Without ${subject}, ${count(broken.length, 'agent')} would break: ${broken.join(', ')}.`,
    '',
    ...section(`Downstream, reading what ${subject} sends:`, downstream, ' → '),
    '',
    ...section(`Upstream, sending what ${subject} reads:`, upstream, ' ← '),
  ];
}

function section(heading: string, dependents: readonly Dependent[], arrow: string): string[] {
  if (dependents.length === 0) return [`${heading} nobody.`];
  const rows = table(dependents, {
    agent: ({ agent }) => agent,
    team: ({ team }) => team,
    breaks: ({ breaks }) => (breaks ? 'yes' : 'no'),
    'stand-ins': ({ standIns }) => standIns.join(', '),
    queued: ({ queued }) => queued,
    'last seen': ({ lastSeenAt }) => lastSeenAt ?? 'never',
    contracts: ({ contracts, declared }) => `${contracts.join(', ')}${declared ? '' : ' (no longer declared)'}`,
    path: ({ path }) => path.join(arrow),
  });
  return [heading, ...rows];
}
