import type { Command } from 'commander';
import { askAt, atOption } from '../moment.js';
import { report } from '../report.js';
import { describeStatus, type Status, STATUS_FIELDS } from '../status.js';
import { table } from '../table.js';

const AGENTS = `{
  agents { name team ${STATUS_FIELDS} sends reads { contract fields } startsRuns a2a keys { kid status } }
  pauses { agent }
}`;

interface Agent extends Status {
  name: string;
  team: string;
  sends: string[];
  reads: { contract: string; fields: string[] | null }[];
  startsRuns: boolean;
  a2a: boolean;
  paused: boolean;
  keys: { kid: string; status: string }[];
}

export function agents(program: Command): void {
  program
    .command('agents')
    .summary('list the agents')
    .description(
      'Lists every agent, with what it sends and reads, and whether it is active, paused, deprecated or retired.',
    )
    .addOption(atOption())
    .action(run);
}

async function run(_: object, command: Command): Promise<void> {
  const found = await askAt<{ agents: Agent[]; pauses: { agent: string | null }[] }>(command, AGENTS);
  const paused = new Set(found.pauses.map(({ agent }) => agent));
  const all = found.agents.map((agent) => ({ ...agent, paused: paused.has(agent.name) }));
  report(command, all, describe);
}

function describe(all: readonly Agent[]): string[] {
  if (all.length === 0) return ['No agents are registered. Register some with spine apply.'];
  return table(all, {
    agent: ({ name }) => name,
    team: ({ team }) => team,
    'active keys': ({ keys }) => keys.filter(({ status }) => status === 'ACTIVE').length,
    sends: ({ sends }) => sends.join(', '),
    reads: ({ reads }) =>
      reads.map(({ contract, fields }) => (fields ? `${contract} (${fields.join(', ')})` : contract)).join(', '),
    status: (agent) =>
      [
        describeStatus(agent),
        ...(agent.paused ? ['paused'] : []),
        ...(agent.startsRuns ? [] : ['starts no runs']),
        ...(agent.a2a ? ['takes A2A calls'] : []),
      ].join(', '),
  });
}
