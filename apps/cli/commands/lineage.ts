import type { Command } from 'commander';
import { LIMITS } from '#protocol';
import type { Standing } from '#sdk';
import { sourceArgument, wholeNumber } from '../arguments.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';
import { tree } from '../tree.js';
import { attestation, type Attested, unsoundness } from '../trust.js';
import { count } from '../wording.js';

const LINEAGE = `query ($id: ID!, $direction: Direction!, $limit: Int!) {
  lineage(id: $id, direction: $direction, limit: $limit) {
    messages { id position sender attestedBy contract admittedAt marks standing }
    records { id position name version writer at marks standing }
    outsideReads { id position uri reader at standing }
    edges { parent child }
    truncated
  }
}`;

interface Lineage {
  messages: (Attested & { id: string; contract: string; admittedAt: string; marks: string[]; standing: Standing })[];
  records: {
    id: string;
    name: string | null;
    version: number;
    writer: string;
    at: string;
    marks: string[];
    standing: Standing;
  }[];
  outsideReads: { id: string; uri: string | null; reader: string; at: string; standing: Standing }[];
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
    .description('Draws the messages, records and outside reads that one rests on, or with --down what rests on it.')
    .addArgument(sourceArgument())
    .option('--down', 'show its descendants instead of its ancestors')
    .option('--limit <count>', 'keep this many of the nearest', wholeNumber(1, LIMITS.pageSize.max), 1000)
    .action(run);
}

async function run(id: string, flags: Flags, command: Command): Promise<void> {
  const variables = { id, direction: flags.down ? 'DOWN' : 'UP', limit: flags.limit };
  const traced = await hubClient(command).request<{ lineage: Lineage }>(LINEAGE, variables);
  report(command, traced.lineage, (found) => describe(id, found, flags));
}

function describe(root: string, traced: Lineage, { down, limit }: Flags): string[] {
  const { edges, truncated } = traced;
  const labels = labelsOf(traced);
  const ids = [...labels.keys()];
  const next = new Map(ids.map((id) => [id, [] as string[]]));
  for (const { parent, child } of edges) next.get(down ? parent : child)?.push(down ? child : parent);

  // A caller may see a descendant and not the message between, which leaves it with no branch to hang on.
  const reached = new Set([root, ...[...next.values()].flat()]);
  const roots = [root, ...ids.filter((id) => !reached.has(id))];
  const relatives = count(ids.length - 1, down ? 'descendant' : 'ancestor');
  return [
    ...tree(roots, { childrenOf: (id) => next.get(id) ?? [], labelOf: (id) => labels.get(id) ?? id }),
    '',
    truncated
      ? `It has more than the ${relatives} shown: --limit is ${limit}.`
      : `It has ${relatives.replace(/^0/, 'no')}.`,
  ];
}

/** By id. A name or a URI is anyone's text, so it is quoted and comes last. */
function labelsOf({ messages, records, outsideReads }: Lineage): Map<string, string> {
  const label = (id: string, ...parts: (string | null)[]): [string, string] => [
    id,
    [id, ...parts].filter(Boolean).join('  '),
  ];
  return new Map([
    ...messages.map(({ id, contract, admittedAt, marks, standing, attestedBy }) =>
      label(id, contract, admittedAt, attestation({ attestedBy }), ...marks, unsoundness(standing)),
    ),
    ...records.map(({ id, name, version, writer, at, marks, standing }) =>
      label(id, `version ${version} by ${writer}`, at, ...marks, unsoundness(standing), name && JSON.stringify(name)),
    ),
    ...outsideReads.map(({ id, uri, reader, at, standing }) =>
      label(id, `as ${reader} reported`, at, unsoundness(standing), uri && JSON.stringify(uri)),
    ),
  ]);
}
