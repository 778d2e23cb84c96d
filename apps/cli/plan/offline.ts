import { existsSync } from 'node:fs';
import { contractName, contractRef, type Manifest, type ManifestInput, type Plan } from '#protocol';
import { WrongCall } from '../failure.js';
import { type Fault, holdsManifest, type LoadedManifest, loadManifest, ManifestRefusal } from '../manifest/index.js';
import { type Snapshot, withSnapshot } from './snapshot.js';

/** The hub's own check, run in this process. With `ref`, the same paths at that commit stand for what is registered. */
export async function planOffline(paths: readonly string[], ref: string | undefined): Promise<Plan> {
  if (ref === undefined) {
    const loaded = await loadManifest(paths);
    return plan(loaded, asWholeRegistry(loaded.input));
  }
  return withSnapshot(ref, paths, async (snapshot) => {
    const earlier = paths.filter((path) => holdsManifest(snapshot.pathOf(path)));
    // A path that holds nothing now was emptied or deleted, if it ever held anything. Otherwise it is a mistake.
    const current = paths.filter((path) => holdsManifest(path) || !earlier.includes(path));
    const absent = current.find((path) => !existsSync(path));
    if (absent !== undefined) throw new WrongCall(`There is no ${absent}, either here or in ${ref}.`);

    const loaded = await loadManifest(current);
    const base = await loadBase(earlier, snapshot);
    const found = await plan(loaded, loaded.input, asRegistered(base));
    const warnings = [
      ...paths
        .filter((path) => !earlier.includes(path))
        .map((path) => `${path} is not in ${ref}, so it counts as new.`),
      ...dropped(base.manifest, loaded.manifest),
    ];
    return { ...found, warnings: [...warnings, ...found.warnings] };
  });
}

async function plan(loaded: LoadedManifest, input: ManifestInput, base?: ManifestInput): Promise<Plan> {
  // The hub takes long to load, and most commands never need it.
  const { checkOffline } = await import('#hub');
  try {
    const found = checkOffline(input, base);
    return { ...found, warnings: [...loaded.warnings, ...found.warnings] };
  } catch (error) {
    throw loaded.located(error);
  }
}

/** Checks the base by itself, so that its faults are not taken for those of the change. */
async function loadBase(paths: readonly string[], snapshot: Snapshot): Promise<LoadedManifest> {
  try {
    const base = await loadManifest(
      paths.map((path) => snapshot.pathOf(path)),
      snapshot,
    );
    await plan(base, asRegistered(base));
    return base;
  } catch (error) {
    if (!(error instanceof ManifestRefusal)) throw error;
    const inGitTerms = (fault: Fault): Fault => ({
      ...fault,
      file: snapshot.reworded(fault.file),
      message: snapshot.reworded(fault.message),
    });
    throw new ManifestRefusal(
      error.faults.map(inGitTerms),
      `The files in ${snapshot.ref} are wrong, so there is nothing to compare with. --offline checks without them.`,
    );
  }
}

/** An entry that only retires relies on a hub to know the rest. With no hub, any filling will do for what is gone. */
function asWholeRegistry(input: ManifestInput): ManifestInput {
  const filled = <Entry extends { retired?: boolean }>(entry: Entry, filling: Partial<Entry>): Entry =>
    entry.retired ? { ...filling, ...entry } : entry;
  return {
    ...input,
    contracts: input.contracts?.map((entry) => filled(entry, { owner: 'unknown', schema: { type: 'null' } })),
    agents: input.agents?.map((entry) => filled(entry, { team: 'unknown' })),
  };
}

/** A hub lets a waiver outlive its reading. In a base, one that has must not fail the very change that removes it. */
function asRegistered({ input, manifest }: LoadedManifest): ManifestInput {
  const waivers = manifest.waivers.filter((waiver) => {
    const reads = manifest.agents.find(({ name }) => name === waiver.reader)?.reads ?? [];
    return reads.some(({ contract }) => contractName(contract) === contractName(waiver.contract));
  });
  return asWholeRegistry({ ...input, waivers });
}

/** Whoever deletes an entry may think that it is gone, and a later check would no longer see it. */
function dropped(base: Manifest, now: Manifest): string[] {
  const entriesOf = ({ contracts, agents }: Manifest): { title: string; retired: boolean }[] => [
    ...contracts.map((entry) => ({ title: `The contract ${contractRef(entry)}`, retired: entry.retired })),
    ...agents.map(({ name, retired }) => ({ title: `The agent ${name}`, retired })),
  ];
  const kept = new Set(entriesOf(now).map(({ title }) => title));
  const gone = entriesOf(base).flatMap(({ title, retired }) => (retired || kept.has(title) ? [] : title));
  return [...new Set(gone)].map(
    (title) => `${title} is no longer in the files, but stays registered. To remove it, give it retired: true.`,
  );
}
