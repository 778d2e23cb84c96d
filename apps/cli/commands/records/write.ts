import type { Command } from 'commander';
import { contractRefSchema, RECORD_KINDS, sourceIdSchema } from '#protocol';
import type { RecordVersion, WriteOptions } from '#sdk';
import { durationText, enumValue, fraction, listOf, matching, nonEmpty, wholeNumber } from '../../arguments.js';
import { circleOf } from '../../circle.js';
import { hubClient } from '../../hub-client.js';
import { readContent } from '../../json-argument.js';
import { report } from '../../report.js';

/** Working memory is written only under a lease. */
const KINDS = RECORD_KINDS.filter((kind) => kind !== 'WORKING');

interface Flags extends Omit<WriteOptions, 'sources'> {
  source?: string[];
}

export function write(records: Command): void {
  records
    .command('write')
    .summary('write a version of a record')
    .description("Writes a new version, or proposes a canonical one. It takes an agent's key.")
    .argument('<name>', "the record's name", nonEmpty)
    .argument('[value]', 'JSON, or @file for a JSON or YAML file, or - for standard input (default: what is piped in)')
    .option('--expect <version>', 'the version that the record has now, or 0 if it is new', wholeNumber(0), 0)
    .option('--purpose <text>', 'what it is for; a new record must say', nonEmpty)
    .option('--kind <kind>', `one of ${KINDS.join(', ').toLowerCase()} (default: artifact)`, enumValue(KINDS))
    .option('--contract <contract@version>', 'what the value must satisfy', matching(contractRefSchema))
    .option('--source <id>', 'what it rests on; repeatable', listOf(matching(sourceIdSchema)))
    .option('--confidence <number>', 'from 0 to 1; memory must state it', fraction)
    .option('--ttl <duration>', 'when it expires', durationText)
    .option('--supersedes <reason>', 'retract the version before, for this reason', nonEmpty)
    .option('--readers <list>', "for a new record, as in scorer,team:risk (default: the writer's team)", circleOf)
    .option('--writers <list>', "for a new record (default: the writer's team)", circleOf)
    .action(run);
}

async function run(name: string, given: string | undefined, flags: Flags, command: Command): Promise<void> {
  const { source: sources, ...options } = flags;
  const value = await readContent(given, 'value', 'BAD_REQUEST');
  report(command, await hubClient(command).records.write(name, value, { ...options, sources }), describe);
}

function describe({ id, version, state }: RecordVersion): string[] {
  return state === 'PROPOSED'
    ? [`Proposed version ${version} as ${id}. It waits for spine records confirm.`]
    : [`Wrote version ${version} as ${id}.`];
}
