import type { Command } from 'commander';
import { parseSourceId, quote, SpineError } from '#protocol';
import type { Client } from '#sdk';
import { nonEmpty } from '../../arguments.js';
import { describeCircle } from '../../circle.js';
import { factLines, jsonLines } from '../../facts.js';
import { unlessRefused } from '../../failure.js';
import { hubClient } from '../../hub-client.js';
import { report } from '../../report.js';
import { section } from '../../run-record.js';
import { count, inWords } from '../../wording.js';
import { describeConfirmations, nameOf, readVersions, type Version, VERSION_FIELDS, versionTable } from './versions.js';

const BY_NAME = `query ($name: String!, $first: Int!, $after: Position) {
  versions: recordVersions(name: $name, first: $first, after: $after) { ${VERSION_FIELDS} }
}`;
const BY_ID = `query ($id: ID!) { recordVersion(id: $id) { ${VERSION_FIELDS} } }`;
const VALUE = 'query ($id: ID!) { recordVersion(id: $id) { value } }';

/** It has no `value` where this key may not read it. */
type Shown = Version & { value?: unknown; versions: Version[] };

export function show(records: Command): void {
  records
    .command('show')
    .summary('show a record and its versions, or one version')
    .description("Shows a version with its value. Under an agent's key that is a read, and is logged.")
    .argument('<name-or-id>', "a record's name, or the id of a version, such as record:42", nonEmpty)
    .action(run);
}

async function run(sought: string, _: object, command: Command): Promise<void> {
  const client = hubClient(command);
  const versions = await find(client, sought);
  const version = versions.find(({ state }) => state === 'CURRENT' || state === 'EXPIRED') ?? versions.at(-1);
  if (!version)
    throw new SpineError('NOT_FOUND', `No record that this key may read has the name or id ${quote(sought)}.`);
  report(command, { ...version, value: await valueOf(client, version), versions }, describe);
}

async function find(client: Client, sought: string): Promise<Version[]> {
  if (parseSourceId(sought)?.kind !== 'record') return readVersions(client, BY_NAME, { name: sought });
  const { recordVersion } = await client.request<{ recordVersion: Version | null }>(BY_ID, { id: sought });
  return recordVersion ? [recordVersion] : [];
}

/** No query shows an agent a value, and only an agent may make the read that is logged. */
async function valueOf(client: Client, { id, erased }: Version): Promise<unknown> {
  if (erased) return undefined;
  const { recordVersion } = await client.request<{ recordVersion: { value: string | null } | null }>(VALUE, { id });
  if (recordVersion?.value != null) return JSON.parse(recordVersion.value);
  return (await unlessRefused(client.records.readVersion(id), 'FORBIDDEN'))?.value;
}

function describe(shown: Shown): string[] {
  const { value, versions, readers, writers } = shown;
  const absence = shown.erased ? 'Its value was erased.' : 'This key may not read the value.';
  return [
    ...factLines({
      Record: nameOf(shown),
      Version: `${shown.version}, as ${shown.id}`,
      Kind: inWords(shown.kind),
      State: inWords(shown.state),
      Standing: inWords(shown.standing),
      Purpose: shown.purpose,
      Supersedes: shown.supersedes,
      Contract: shown.contract,
      Owner: shown.owner,
      Written: `${shown.at}, by ${shown.writer}`,
      Size: count(shown.bytes, 'byte'),
      Sources: shown.sources.join(', '),
      Marks: shown.marks.join(', '),
      Confidence: shown.confidence,
      Expires: shown.expiresAt,
      Confirmed: describeConfirmations(shown),
      Readers: readers && describeCircle(readers),
      Writers: writers && describeCircle(writers),
    }),
    '',
    ...(value === undefined ? [absence] : jsonLines(value)),
    ...section('Versions', versions.length > 1 ? versionTable(versions) : []),
  ];
}
