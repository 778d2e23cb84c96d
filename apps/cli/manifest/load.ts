import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Issue, type Manifest, type ManifestInput, parseManifest, SpineError } from '#protocol';
import { DocumentError } from '../documents/index.js';
import { entriesOf, type Entry } from './entries.js';
import { locate } from './locate.js';
import { SECTIONS } from './members.js';
import type { Trees } from './python.js';
import { ManifestRefusal } from './refusal.js';
import { readSources, type Sources } from './sources.js';

export interface LoadedManifest {
  /** All the files as one manifest with its schemas inline, as a hub takes it. */
  input: ManifestInput;
  /** The same, checked and with its defaults. */
  manifest: Manifest;
  warnings: string[];
  /** Gives a hub's MANIFEST_INVALID its places in the files. Any other error is returned as it is. */
  located(error: unknown): unknown;
}

/** Reads files, folders and modules as one manifest, with no hub. What is wrong in them is a `ManifestRefusal`. */
export async function loadManifest(paths: readonly string[], trees?: Trees): Promise<LoadedManifest> {
  const { entries, warnings } = await readEntries(paths, trees);
  const input: ManifestInput = Object.fromEntries(
    SECTIONS.map((section) => [
      section,
      entries.filter((entry) => entry.section === section).map(({ value }) => value),
    ]),
  );
  const located = (error: unknown): unknown => {
    if (!(error instanceof SpineError) || error.code !== 'MANIFEST_INVALID') return error;
    const issues = error.details.issues as Issue[];
    return new ManifestRefusal(issues.map((issue) => locate(issue, entries, { file: paths.join(', ') })));
  };
  try {
    return { input, manifest: parseManifest(input), warnings, located };
  } catch (error) {
    throw located(error);
  }
}

async function readEntries(paths: readonly string[], trees?: Trees): Promise<{ entries: Entry[]; warnings: string[] }> {
  try {
    const sources: Sources[] = [];
    for (const path of paths) sources.push(await readSources(path, trees));
    const entries = sources.flatMap(({ documents }) => documents.flatMap(entriesOf));

    const schemaFiles = new Set(entries.flatMap(({ schemaFile }) => (schemaFile ? resolve(schemaFile) : [])));
    const strays = sources.flatMap(({ passedOver }) => passedOver.filter((file) => !schemaFiles.has(resolve(file))));
    const named = new Set(paths.map((path) => resolve(path)));
    const modules = sources.flatMap(({ notRun }) => notRun.filter((file) => !named.has(resolve(file))));
    return {
      entries: withoutRepeats(entries),
      warnings: [
        ...strays.map((file) => `${file} was left out, since it has none of ${SECTIONS.join(', ')}.`),
        ...modules.map((file) => `${file} was left out, since a module is run only where it is named.`),
      ],
    };
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    throw new ManifestRefusal([{ ...error.place, message: error.fault }]);
  }
}

/** Both sides of a seam bring its contract. Entries of one name that differ are both kept, for the hub to refuse. */
function withoutRepeats(entries: readonly Entry[]): Entry[] {
  const nameOf = ({ value }: Entry): unknown => (value as { name?: unknown } | null | undefined)?.name;
  const same = (a: Entry, b: Entry): boolean =>
    a.section === b.section && nameOf(a) === nameOf(b) && isDeepStrictEqual(a.value, b.value);
  return entries.filter((entry, index) => entries.findIndex((other) => same(entry, other)) === index);
}
