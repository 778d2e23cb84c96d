import { join } from 'node:path';
import type { Command } from 'commander';
import { type Applied, type Manifest, type ManifestInput, PERSON_NAME_PATTERN, thumbprint } from '#protocol';
import type { Client } from '#sdk';
import { each, existingPath, nonEmpty } from '../arguments.js';
import { hubClient } from '../hub-client.js';
import { type LoadedManifest, loadManifest } from '../manifest/index.js';
import { describeNewKey, type NewKey, withNewKeys } from '../new-keys.js';
import { describeChanges, describeWarnings, withBreaksListed } from '../plan/index.js';
import { type Directory, keysOf, readDirectory } from '../principals.js';
import { report } from '../report.js';

interface Options {
  keys?: string;
  override?: string;
}

interface Outcome extends Applied {
  keys: NewKey[];
}

export function apply(program: Command): void {
  program
    .command('apply')
    .summary('register contracts, agents and operators')
    .description('Registers what the manifests name: all of it, or none. It leaves every other entry as it is.')
    .argument(
      '<file...>',
      'YAML, JSON, a folder of them, or a module that exports SDK declarations',
      each(existingPath),
    )
    .option('--keys <folder>', 'make <folder>/<name>.key.json for each agent or operator with no active key', nonEmpty)
    .option('--override <reason>', 'go ahead in spite of dependents and queued work, on the record', nonEmpty)
    .action(run);
}

async function run(files: string[], { keys: keyFolder, override }: Options, command: Command): Promise<void> {
  const loaded = await loadManifest(files);
  const client = hubClient(command);
  let outcome: Outcome;
  try {
    outcome = keyFolder
      ? await applyWithKeys(client, loaded, keyFolder, override)
      : { ...(await client.apply(loaded.input, { override })), keys: [] };
  } catch (error) {
    throw withBreaksListed(loaded.located(error));
  }
  report(command, { ...outcome, warnings: [...loaded.warnings, ...outcome.warnings] }, describe);
}

async function applyWithKeys(
  client: Client,
  { input, manifest }: LoadedManifest,
  folder: string,
  override: string | undefined,
): Promise<Outcome> {
  const directory = await readDirectory(client);
  return withNewKeys(directory, async (newKey) => {
    const keys = keyless(manifest, directory).map((name) => newKey(name, join(folder, `${name}.key.json`)));
    return { ...(await client.apply(including(keys, input), { override })), keys };
  });
}

/** The names that would have no active key once the manifest is in. */
function keyless({ agents, operators }: Manifest, directory: Directory): string[] {
  const lacking = [...agents, ...operators].filter(({ name, keys, retired }) => {
    const known = [
      ...keys.map((key) => ({ kid: thumbprint(key), active: key.status === 'active' })),
      ...keysOf(directory, name).map(({ kid, status }) => ({ kid, active: status === 'ACTIVE' })),
    ];
    // A key that either side has ended stays ended.
    return (
      !retired &&
      !PERSON_NAME_PATTERN.test(name) &&
      known.every(({ kid }) => known.some((key) => key.kid === kid && !key.active))
    );
  });
  return [...new Set(lacking.map(({ name }) => name))];
}

/** New keys go last in their lists, so that the hub's pointers still match the files. */
function including(made: readonly NewKey[], input: ManifestInput): ManifestInput {
  const keyed = <Entry extends { name: string; keys?: unknown[] | null }>(entry: Entry): Entry => {
    const added = made.filter(({ principal }) => principal === entry.name).map(({ jwk }) => jwk);
    return { ...entry, keys: [...(entry.keys ?? []), ...added] };
  };
  return { ...input, agents: input.agents?.map(keyed), operators: input.operators?.map(keyed) };
}

function describe({ changes, keys, warnings }: Outcome): string[] {
  return [
    ...(changes.length === 0 ? ['Nothing changed: the hub already has all of this.'] : describeChanges(changes)),
    ...keys.map(describeNewKey),
    ...describeWarnings(warnings),
  ];
}
