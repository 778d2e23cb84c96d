import type { Command } from 'commander';
import { contractName, SpineError } from '#protocol';
import { nameOrVersion } from '../arguments.js';
import { WrongCall } from '../failure.js';
import { hubClient } from '../hub-client.js';
import { askAt, atOption, isAboutThePast } from '../moment.js';
import { describeRetirement, retirementOf } from '../plan/index.js';
import { report } from '../report.js';
import { describeStatus, type Status, STATUS_FIELDS } from '../status.js';
import { table } from '../table.js';
import { count } from '../wording.js';

const DEPENDENTS = `query ($agent: String!) {
  dependents(agent: $agent) { agent team relation depth path contracts declared breaks standIns queued lastSeenAt }
  status: agent(name: $agent) { ${STATUS_FIELDS} }
}`;
const PAST_DEPENDENTS = `query ($agent: String!) {
  dependents(agent: $agent) { agent team relation depth path contracts declared breaks standIns }
}`;
const VERSION = `query ($name: String!, $version: Int!) {
  status: contract(name: $name, version: $version) { ${STATUS_FIELDS} }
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
  /** The past has no figures of traffic. */
  queued?: number;
  lastSeenAt?: string | null;
}

export function impact(program: Command): void {
  program
    .command('impact')
    .summary('show what breaks without an agent or a contract version')
    .description(
      'Shows who depends on an agent, directly or through others, from declarations and from traffic. ' +
        'For a deprecated agent, or any contract version, it lists who has yet to move and the work that waits.',
    )
    .argument('<subject>', "an agent's name, or a contract's name@version", nameOrVersion)
    .addOption(atOption())
    .action((subject: string, _: object, command: Command) =>
      (subject.includes('@') ? ofVersion : ofAgent)(subject, command),
    );
}

async function ofVersion(contract: string, command: Command): Promise<void> {
  if (isAboutThePast(command)) throw new WrongCall('--at takes an agent. For versions, use spine contracts --at.');
  const client = hubClient(command);
  const subject = { name: contractName(contract), version: Number(contract.split('@')[1]) };
  const { status } = await client.request<{ status: Status | null }>(VERSION, subject);
  if (!status) throw new SpineError('NOT_FOUND', `There is no contract ${contract}.`);
  const retirement = await retirementOf(client, subject);
  report(command, { contract, ...status, ...retirement }, () => [
    `${contract} is ${describeStatus(status)}.`,
    ...(status.retired ? [] : ['', ...describeRetirement(retirement)]),
  ]);
}

async function ofAgent(agent: string, command: Command): Promise<void> {
  if (isAboutThePast(command)) {
    const past = await askAt<{ dependents: Dependent[] }>(command, PAST_DEPENDENTS, { agent });
    return report(command, past.dependents, (all) => describe(agent, all));
  }
  const client = hubClient(command);
  const { dependents, status } = await client.request<{ dependents: Dependent[]; status: Status | null }>(DEPENDENTS, {
    agent,
  });
  if (!status?.deprecation || status.retired) return report(command, dependents, () => describe(agent, dependents));

  const retirement = await retirementOf(client, { name: agent });
  const movers = new Set(retirement.yetToMove.map((one) => one.agent));
  const marked = dependents.map((dependent) => ({ ...dependent, yetToMove: movers.has(dependent.agent) }));
  report(command, marked, () => [
    ...describe(agent, dependents),
    '',
    `${agent} is ${describeStatus(status)}.`,
    '',
    ...describeRetirement(retirement),
  ]);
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
    ...(dependents[0]?.queued !== undefined && {
      queued: ({ queued }: Dependent) => queued,
      'last seen': ({ lastSeenAt }: Dependent) => lastSeenAt ?? 'never',
    }),
    contracts: ({ contracts, declared }) => `${contracts.join(', ')}${declared ? '' : ' (no longer declared)'}`,
    path: ({ path }) => path.join(arrow),
  });
  return [heading, ...rows];
}
