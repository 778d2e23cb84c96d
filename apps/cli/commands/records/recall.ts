import type { Command } from 'commander';
import { LIMITS } from '#protocol';
import type { ReadVersion } from '#sdk';
import { enumValue, fraction, listOf, nonEmpty, wholeNumber } from '../../arguments.js';
import { hubClient } from '../../hub-client.js';
import { parseSince } from '../../period.js';
import { report } from '../../report.js';
import { inWords } from '../../wording.js';

const KINDS = ['EPISODIC', 'CANONICAL'] as const;

interface Flags {
  kind?: (typeof KINDS)[number][];
  minConfidence?: number;
  since?: Date;
  untrusted?: true;
  limit?: number;
}

export function recall(records: Command): void {
  records
    .command('recall')
    .summary('search memory as an agent does')
    .description("Shows the entries that have any of these words, best first. It takes an agent's key, and is logged.")
    .argument('<text>', 'the words to look for', nonEmpty)
    .option('--kind <kind>', 'only episodic, or only canonical', listOf(enumValue(KINDS)))
    .option('--min-confidence <number>', 'from 0 to 1', fraction)
    .option('--since <duration>', 'only what was written since that long ago', (text) => parseSince(text))
    .option('--untrusted', 'include what rests on untrusted input')
    .option('--limit <count>', 'how many (default: 5)', wholeNumber(1, LIMITS.recalled.max))
    .action(run);
}

async function run(text: string, { kind: kinds, limit: first, ...filter }: Flags, command: Command): Promise<void> {
  const found = await hubClient(command).records.recall(text, { ...filter, kinds, first });
  report(command, found, () => (found.length === 0 ? ['Nothing in memory matches.'] : found.flatMap(describe)));
}

function describe({ id, name, kind, writer, at, confidence, value }: ReadVersion): string[] {
  return [
    `${id}  ${inWords(kind)}  ${writer}  ${at.toISOString()}  confidence ${confidence}  ${name}`,
    `  ${JSON.stringify(value)}`,
  ];
}
