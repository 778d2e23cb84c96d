import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Document, DocumentError, formatOf, isMapping, readDocuments } from '../documents/index.js';
import { nearestMember, SECTIONS } from './members.js';
import { isModule, readModule } from './module.js';
import { isPython, readPythonModule, type Trees } from './python.js';

export interface Sources {
  documents: Document[];
  /** The files in a folder that are no manifests. Most are schemas. */
  passedOver: string[];
  /** The modules in a folder that use the SDK, and so may declare an agent. */
  notRun: string[];
}

/** Reads a file, or the YAML and JSON files in a folder and below it. A module runs only where it is named. */
export async function readSources(path: string, trees?: Trees): Promise<Sources> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return readFolder(path);
  if (stats && isPython(path)) return { documents: [readPythonModule(path, trees)], passedOver: [], notRun: [] };
  const documents = stats && isModule(path) ? await readModule(path) : readDocuments(path, 'yaml');
  if (documents.length === 0) throw new DocumentError({ file: path }, 'it is empty');
  return { documents, passedOver: [], notRun: [] };
}

/** False for a path that is absent, and for a folder with no manifest in it. A manifest that is wrong counts. */
export function holdsManifest(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats !== undefined;
  try {
    return filesBelow(path).some((file) => formatOf(file) && readDocuments(file, 'yaml').some(looksLikeManifest));
  } catch {
    // Reading it for good will say what is wrong.
    return true;
  }
}

function readFolder(folder: string): Sources {
  const files = filesBelow(folder);
  const notRun = files.filter(usesSdk);
  const sources: Sources = { documents: [], passedOver: [], notRun };
  for (const file of files.filter(formatOf)) {
    const documents = readDocuments(file, 'yaml');
    if (documents.some(looksLikeManifest)) sources.documents.push(...documents);
    else sources.passedOver.push(file);
  }
  if (sources.documents.length === 0) {
    const advice = notRun[0] ? `. A module such as ${notRun[0]} is run only where it is named` : '';
    throw new DocumentError({ file: folder }, `there is no .yaml, .yml or .json manifest in this folder${advice}`);
  }
  return sources;
}

function usesSdk(file: string): boolean {
  const sdk = isPython(file) ? 'shared_spine' : isModule(file) && 'shared-spine/sdk';
  return sdk !== false && readFileSync(file, 'utf8').includes(sdk);
}

/** Follows links, and enters no folder twice. Installed packages are left out. */
function filesBelow(folder: string, entered = new Set<string>()): string[] {
  const real = realpathSync(folder);
  if (entered.has(real) || existsSync(join(folder, 'pyvenv.cfg'))) return [];
  entered.add(real);
  return readdirSync(folder)
    .sort()
    .flatMap((name) => {
      // Editors and macOS leave hidden twins beside a file.
      if (name.startsWith('.') || name.endsWith('.key.json') || name === 'node_modules') return [];
      const path = join(folder, name);
      return statSync(path, { throwIfNoEntry: false })?.isDirectory() ? filesBelow(path, entered) : path;
    });
}

/** A misspelt section counts, so that it is refused and not passed over. */
function looksLikeManifest({ value }: Document): boolean {
  return (
    isMapping(value) &&
    Object.entries(value).some(
      ([member, content]) =>
        SECTIONS.includes(member) || (Array.isArray(content) && SECTIONS.includes(nearestMember([member]) ?? '')),
    )
  );
}
