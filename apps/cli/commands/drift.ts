import type { Command } from 'commander';
import type { Drift } from '#protocol';
import { EXIT } from '../failure.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';
import { screenWidth, wrap } from '../screen.js';
import { count } from '../wording.js';

const DRIFT = '{ drift { agent side contract compatible difference reportedAt } }';

interface Difference extends Omit<Drift, 'claims'> {
  difference: string;
  reportedAt: string;
}

export function drift(program: Command): void {
  program
    .command('drift')
    .summary('show where deployed code differs from the registry')
    .description("Compares what each agent's code last reported with the registry, and exits 1 if any is incompatible.")
    .action(run);
}

async function run(_: object, command: Command): Promise<void> {
  const { drift: differences } = await hubClient(command).request<{ drift: Difference[] }>(DRIFT);
  report(command, differences, describe);
  if (differences.some(({ compatible }) => !compatible)) process.exitCode = EXIT.refused;
}

function describe(differences: readonly Difference[]): string[] {
  if (differences.length === 0)
    return ['No reported code differs from the registry. An agent that has never reported is not compared.'];
  const incompatible = differences.filter(({ compatible }) => !compatible).length;
  return [
    ...differences.flatMap(({ agent, side, contract, compatible, difference, reportedAt }) => [
      `${compatible ? 'Compatible' : 'INCOMPATIBLE'}: ${agent} ${side.toLowerCase()} ${contract}, reported at ${reportedAt}`,
      ...wrap('  ', difference, screenWidth()),
    ]),
    '',
    `${count(differences.length, 'difference')}, ${incompatible || 'none'} incompatible.`,
  ];
}
