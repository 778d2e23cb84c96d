import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Document, DocumentError, formatOf, isMapping, readDocuments } from '../documents/index.js';
import { nearestMember, SECTIONS } from './members.js';
import { isModule, readModule } from './module.js';

export interface Sources {
  documents: Document[];
  /** The files in a folder that are no manifests. Most are schemas. */
  passedOver: string[];
}

/** Reads a file, or the YAML and JSON files directly in a folder. A module runs only where it is named. */
export async function readSources(path: string): Promise<Sources> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return readFolder(path);
  const documents = stats && isModule(path) ? await readModule(path) : readDocuments(path, 'yaml');
  if (documents.length === 0) throw new DocumentError({ file: path }, 'it is empty');
  return { documents, passedOver: [] };
}

function readFolder(folder: string): Sources {
  const sources: Sources = { documents: [], passedOver: [] };
  for (const name of readdirSync(folder).sort()) {
    // Editors and macOS leave hidden twins beside a file.
    if (name.startsWith('.') || name.endsWith('.key.json') || !formatOf(name)) continue;
    const file = join(folder, name);
    const documents = readDocuments(file, 'yaml');
    if (documents.some(looksLikeManifest)) sources.documents.push(...documents);
    else sources.passedOver.push(file);
  }
  if (sources.documents.length === 0) {
    throw new DocumentError({ file: folder }, 'there is no .yaml, .yml or .json manifest directly in this folder');
  }
  return sources;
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
