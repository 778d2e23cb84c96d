import { readTextFile } from '#sdk';
import { type Document, DocumentError, placeAt } from './document.js';
import { parseJson } from './json.js';
import { parseYaml } from './yaml.js';

export type Format = 'json' | 'yaml';

/** Every document of a file. `fallback` is the format of a file whose name does not tell, such as /dev/stdin. */
export function readDocuments(file: string, fallback: Format): Document[] {
  return parseDocuments(readTextFile(file), file, formatOf(file) ?? fallback);
}

/** For a file that holds one value, such as a schema or a payload. */
export function readDocument(file: string, fallback: Format): Document {
  return parseDocument(readTextFile(file), file, formatOf(file) ?? fallback);
}

export function parseDocument(text: string, source: string, format: Format): Document {
  const [first, second] = parseDocuments(text, source, format);
  if (!first) throw new DocumentError({ file: source }, 'it is empty');
  if (second) throw new DocumentError(second.placeOf([]), 'a second document starts here, and there may be only one');
  return first;
}

export function formatOf(file: string): Format | undefined {
  if (/\.jsonc?$/i.test(file)) return 'json';
  return /\.ya?ml$/i.test(file) ? 'yaml' : undefined;
}

function parseDocuments(saved: string, source: string, format: Format): Document[] {
  // Neither format lets a raw carriage return stand for itself in a value, so this changes none.
  const text = saved.replace(/\r\n?/g, '\n');
  if (text.trim() === '') return [];
  if (text.trimStart().startsWith('```')) {
    throw new DocumentError(
      placeAt(source, text, text.indexOf('`')),
      'this is a Markdown fence. Remove both ``` lines',
    );
  }
  try {
    return format === 'json' ? [parseJson(text, source)] : parseYaml(text, source);
  } catch (error) {
    // Both parsers recurse, and thousands of levels use up the stack.
    throw error instanceof RangeError ? new DocumentError({ file: source }, 'it is nested too deeply') : error;
  }
}
