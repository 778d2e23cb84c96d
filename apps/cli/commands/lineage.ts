import type { Command } from 'commander';
import { LIMITS, messageIdSchema } from '#protocol';
import { matching, wholeNumber } from '../arguments.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';
import { tree } from '../tree.js';
import { count } from '../wording.js';

const LINEAGE = `query ($id: ID!, $direction: Direction!, $limit: Int!) {
  lineage(id: $id, direction: $direction, limit: $limit) {
    messages { id position sender contract admittedAt marks }
    edges { parent child }
    truncated
  }
}`;

interface Lineage {
  messages: { id: string; contract: string; admittedAt: string; marks: string[] }[];
  edges: { parent: string; child: string }[];
  truncated: boolean;
}

interface Flags {
  down?: true;
  limit: number;
}

export function lineage(program: Command): void {
  program
    .command('lineage')
    .summary('trace where a message came from, or what came of it')
    .description('Draws the messages that one rests on, or with --down those that rest on it.')
    .argument('<id>', "the message's id", matching(messageIdSchema))
    .option('--down', 'show its descendants instead of its ancestors')
    .option('--limit <count>', 'keep this many of the nearest messages', wholeNumber(1, LIMITS.pageSize.max), 1000)
    .action(run);
}

async function run(id: string, flags: Flags, command: Command): Promise<void> {
  const variables = { id, direction: flags.down ? 'DOWN' : 'UP', limit: flags.limit };
  const traced = await hubClient(command).request<{ lineage: Lineage }>(LINEAGE, variables);
  report(command, traced.lineage, (found) => describe(id, found, flags));
}

function describe(root: string, { messages, edges, truncated }: Lineage, { down, limit }: Flags): string[] {
  const labels = new Map(
    messages.map(({ id, contract, admittedAt, marks }) => [id, [id, contract, admittedAt, ...marks].join('  ')]),
  );
  const next = new Map(messages.map(({ id }) => [id, [] as string[]]));
  for (const { parent, child } of edges) next.get(down ? parent : child)?.push(down ? child : parent);

  // A caller may see a descendant and not the message between, which leaves it with no branch to hang on.
  const reached = new Set([root, ...[...next.values()].flat()]);
  const roots = [root, ...messages.map(({ id }) => id).filter((id) => !reached.has(id))];
  const relatives = count(messages.length - 1, down ? 'descendant' : 'ancestor');
  return [
    ...tree(roots, { childrenOf: (id) => next.get(id) ?? [], labelOf: (id) => labels.get(id) ?? id }),
    '',
    truncated
      ? `It has more than the ${relatives} shown: --limit is ${limit}.`
      : `It has ${relatives.replace(/^0/, 'no')}.`,
  ];
}
