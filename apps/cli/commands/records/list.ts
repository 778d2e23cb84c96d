import type { Command } from 'commander';
import { RECORD_KINDS, type RecordKind } from '#protocol';
import { enumValue, listOf, nonEmpty, wholeNumber } from '../../arguments.js';
import { hubClient } from '../../hub-client.js';
import { report } from '../../report.js';
import { readVersions, VERSION_FIELDS, versionTable } from './versions.js';

/** Matches come best first and have no cursor, so they are one page. */
const MAX_MATCHES = 50;

const RECORDS = `query ($kinds: [RecordKind!], $text: String, $first: Int!, $after: Position) {
  versions: records(kinds: $kinds, text: $text, first: $first, after: $after) { ${VERSION_FIELDS} }
}`;

interface Flags {
  kind?: RecordKind[];
  search?: string;
  limit?: number;
}

export function list(records: Command): void {
  records
    .command('list', { isDefault: true })
    .summary('list the current version of each record')
    .description('Lists the records that this key may see, oldest first, and by default no working memory.')
    .option(
      '--kind <kinds>',
      `only these, of ${RECORD_KINDS.join(', ').toLowerCase()}`,
      listOf(enumValue(RECORD_KINDS)),
    )
    .option('--search <text>', `the entries of memory that best match, at most ${MAX_MATCHES}; for operators`, nonEmpty)
    .option('--limit <count>', 'stop after this many', wholeNumber(1))
    .action(run);
}

async function run({ kind: kinds, search: text, limit = Infinity }: Flags, command: Command): Promise<void> {
  const most = text === undefined ? limit : Math.min(limit, MAX_MATCHES);
  const found = await readVersions(hubClient(command), RECORDS, { kinds, text }, most);
  const none =
    (kinds ?? text) ? 'No record that this key may see matches.' : 'There is no record that this key may see.';
  report(command, found, () => (found.length === 0 ? [none] : versionTable(found)));
}
