import type { Command } from 'commander';
import { listOf, nonEmpty, wholeNumber } from '../arguments.js';
import { hubClient } from '../hub-client.js';
import { pages } from '../pages.js';
import { report } from '../report.js';
import { table } from '../table.js';
import { attestation, type Attested } from '../trust.js';

const INBOX = `query ($first: Int!, $after: ID, $kinds: [InboxKind!]) {
  inbox(first: $first, after: $after, kinds: $kinds) { id kind subject openedAt agent teams facts message { id attestedBy } }
}`;

/** The hub checks the kinds, so one that is not listed here is shown all the same. */
const COMMANDS_FOR: Partial<Record<string, string[]>> = {
  DEAD_LETTER: ['spine dead-letters redrive', 'spine dead-letters discard'],
  ESCALATION: ['spine reassign', 'spine cancel'],
  APPROVAL: ['spine approve', 'spine deny'],
  EFFECT_UNKNOWN: ['spine effects resolve'],
  MEMORY_PROPOSAL: ['spine records confirm', 'spine records reject'],
  VERDICT: ['spine judge'],
  SUSPECT: ['spine clear', 'spine cancel'],
  WEBHOOK_FAILING: ['spine webhooks list', 'spine webhooks remove'],
};

interface Item {
  id: string;
  kind: string;
  subject: string;
  openedAt: string;
  agent: string | null;
  teams: string[];
  message: Attested | null;
  facts: Record<string, string | number | boolean | null | string[]>;
}

export function inbox(program: Command): void {
  program
    .command('inbox')
    .summary('list what waits for a person')
    .description('Lists what waits for a person in your teams, oldest first, and the commands that deal with it.')
    .option('--kind <kinds>', `only these, such as ${Object.keys(COMMANDS_FOR).join(', ')}`, listOf(kindOf))
    .option('--limit <count>', 'stop after this many', wholeNumber(1))
    .action(run);
}

function kindOf(text: string): string {
  return nonEmpty(text).toUpperCase().replaceAll('-', '_');
}

async function run({ kind: kinds, limit }: { kind?: string[]; limit?: number }, command: Command): Promise<void> {
  const client = hubClient(command);
  const read = async (first: number, last: Item | undefined): Promise<Item[]> =>
    (await client.request<{ inbox: Item[] }>(INBOX, { first, after: last?.id, kinds })).inbox;
  const items: (Item & { commands: string[] })[] = [];
  for await (const page of pages(read, limit)) {
    items.push(...page.map((item) => ({ ...item, commands: COMMANDS_FOR[item.kind] ?? [] })));
  }

  const none = kinds ? 'Nothing of that kind waits for a person.' : 'Nothing waits for a person.';
  report(command, items, () => (items.length === 0 ? [none] : describe(items)));
}

function describe(items: readonly Item[]): string[] {
  const rows = table(items, {
    kind: ({ kind }) => kind,
    subject: ({ subject }) => subject,
    opened: ({ openedAt }) => openedAt,
    agent: ({ agent }) => agent,
    teams: ({ teams }) => teams.join(','),
    facts: ({ facts, message }) =>
      [...Object.entries(facts).map(([name, value]) => `${name}=${String(value)}`), attestation(message)]
        .filter(Boolean)
        .join(' '),
  });
  const advice = [...new Set(items.map(({ kind }) => kind))].flatMap((kind) => {
    const commands = COMMANDS_FOR[kind];
    return commands ? `For ${kind}, use ${commands.join(' or ')}.` : [];
  });
  return [...rows, '', ...advice];
}
