import type { Command } from 'commander';
import { csv } from '../csv.js';
import { WrongCall } from '../failure.js';
import { hubClient } from '../hub-client.js';
import { report, wantsJson } from '../report.js';
import { table } from '../table.js';

const ACCESS = `{ access { principal kind team action contract owner restricted class allowances fields role teams why through until } }`;

interface Entry {
  principal: string;
  kind: string;
  team: string | null;
  action: string;
  contract: string | null;
  owner: string | null;
  restricted: boolean | null;
  class: string | null;
  allowances: string[] | null;
  fields: string[] | null;
  role: string | null;
  teams: string[] | null;
  why: string;
  through: string | null;
  until: string | null;
}

export function access(program: Command): void {
  program
    .command('access')
    .summary('list who may send and read what')
    .description("Lists what each agent may send and read, and why, and then the operators' roles.")
    .option('--csv', 'print CSV that a spreadsheet keeps as text')
    .action(run);
}

async function run(options: { csv?: true }, command: Command): Promise<void> {
  if (options.csv && wantsJson(command)) throw new WrongCall('Give either --csv or --json.');
  const { access: entries } = await hubClient(command).request<{ access: Entry[] }>(ACCESS);
  report(command, entries, options.csv ? asCsv : asTables);
}

function asCsv(entries: readonly Entry[]): string[] {
  return csv(entries, {
    principal: ({ principal }) => principal,
    kind: ({ kind }) => inWords(kind),
    team: teamsOf,
    action: ({ action }) => inWords(action),
    contract: ({ contract }) => contract,
    owner: ({ owner }) => owner,
    restricted: ({ restricted }) => (restricted === null ? null : restricted ? 'yes' : 'no'),
    class: (entry) => entry.class,
    allowances: ({ allowances }) => allowances?.join(', '),
    fields: fieldsOf,
    role: ({ role }) => role,
    why: ({ why }) => inWords(why),
    through: ({ through }) => through,
    until: ({ until }) => until,
  });
}

function asTables(entries: readonly Entry[]): string[] {
  const ofAgents = entries.filter(({ role }) => role === null);
  const roles = entries.filter(({ role }) => role !== null);
  const reason = ({ why, through, until }: Entry): string =>
    `${inWords(why)}${through === null ? '' : ` (${through})`}${until === null ? '' : ` until ${until}`}`;
  return [
    ...(ofAgents.length === 0
      ? ['No agent may send or read anything.']
      : table(ofAgents, {
          agent: ({ principal, kind }) => (kind === 'PARTNER' ? `${principal} (partner)` : principal),
          team: teamsOf,
          action: ({ action }) => inWords(action),
          contract: ({ contract, restricted }) => (restricted ? `${contract} (restricted)` : contract),
          owner: ({ owner }) => owner,
          class: (entry) => entry.class,
          why: reason,
          allowances: ({ allowances }) => allowances?.join(', '),
          fields: fieldsOf,
        })),
    '',
    ...table(roles, {
      operator: ({ principal }) => principal,
      kind: ({ kind }) => inWords(kind),
      role: ({ role }) => role,
      teams: teamsOf,
      why: reason,
    }),
  ];
}

/** No name has a space, so no team can pass for all of them. */
function teamsOf({ team, teams }: Entry): string {
  return team ?? teams?.join(', ') ?? 'all teams';
}

function fieldsOf({ action, fields }: Entry): string | null {
  return action === 'READ' ? (fields?.join(', ') ?? 'all fields') : null;
}

function inWords(value: string): string {
  return value.toLowerCase().replaceAll('_', ' ');
}
