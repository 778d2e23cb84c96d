import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { requireShallow, SchemaError } from '#compat';
import { type Document, DocumentError, isMapping, type Place, readDocument } from '../documents/index.js';
import { nearestMember, SECTIONS } from './members.js';

/** One contract, agent, operator or waiver, with its schema inline. */
export interface Entry extends Document {
  section: string;
  schemaFile?: string;
}

export function entriesOf(document: Document): Entry[] {
  const { value: manifest, anchorHolders = [] } = document;
  const refuse = (path: string[], fault: string): never => {
    throw new DocumentError(document.placeOf(path), fault);
  };
  if (!isMapping(manifest)) return refuse([], `a manifest is a mapping with the members ${SECTIONS.join(', ')}`);

  return Object.entries(manifest).flatMap(([section, list]) => {
    if (!SECTIONS.includes(section)) {
      if (section === '$schema' || section.startsWith('x-')) return [];
      const nearest = nearestMember([section]);
      if (!nearest && anchorHolders.includes(section)) return [];
      const advice = nearest ? `It may be a misspelling of ${nearest}` : `A manifest has ${SECTIONS.join(', ')}`;
      return refuse([section], `${section} is not a known member. ${advice}`);
    }
    if (list === null || list === undefined) return [];
    if (!Array.isArray(list))
      return refuse([section], `${section} must be a list. In YAML, each entry starts with "- "`);
    return list.map((value: unknown, index) =>
      shallow(
        withSchemaInline({ section, value, placeOf: (path) => document.placeOf([section, String(index), ...path]) }),
      ),
    );
  });
}

/** The hub would say the same, but comparing such a schema or sending it there could use up the stack first. */
function shallow(entry: Entry): Entry {
  try {
    if (isMapping(entry.value)) requireShallow(entry.value.schema);
    return entry;
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
    throw new DocumentError(entry.placeOf(['schema']), `the schema ${error.issues[0]?.message}`);
  }
}

function withSchemaInline(entry: Entry): Entry {
  const { section, value } = entry;
  if (section !== 'contracts' || !isMapping(value) || typeof value.schema !== 'string') return entry;

  const mention = entry.placeOf(['schema']);
  const schemaFile = schemaPath(value.schema, mention);
  const schema = readDocument(schemaFile, 'yaml');
  if (typeof schema.value === 'string') throw new DocumentError(schema.placeOf([]), 'this is text, and no JSON Schema');
  return {
    section,
    schemaFile,
    value: { ...value, schema: schema.value },
    placeOf: (path) => (path[0] === 'schema' && path.length > 1 ? schema.placeOf(path.slice(1)) : entry.placeOf(path)),
  };
}

function schemaPath(written: string, mention: Place): string {
  if (/^https?:\/\//i.test(written)) throw new DocumentError(mention, 'a schema is never fetched. Save it as a file');
  // A manifest that was written on Windows must work in CI on Linux.
  const path = written.trim().replaceAll('\\', '/');
  const file = isAbsolute(path) ? path : join(dirname(mention.file), path);
  if (existsSync(file)) return file;
  throw new DocumentError(mention, `there is no schema file ${file}. Its path starts at the manifest's folder`);
}
