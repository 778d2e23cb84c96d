import { existsSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { decodeText } from '#sdk';
import { parseDocument, readDocument } from './documents/index.js';
import { WrongCall } from './failure.js';

/** Reads JSON that is given as it is, as @file, or as - for standard input. `what` names it in a refusal. */
export async function readValue(source: string, what: string): Promise<unknown> {
  if (source === '-') {
    const name = 'standard input';
    return parseDocument(decodeText(await buffer(process.stdin), name), name, 'json').value;
  }
  if (source.startsWith('@')) {
    const file = source.slice(1);
    if (!existsSync(file)) throw new WrongCall(`Cannot read ${file}: there is no such file.`);
    return readDocument(file, 'json').value;
  }
  if (/[./]\D/.test(source) && existsSync(source)) throw new WrongCall(`To send what is in a file, write @${source}.`);
  return parseDocument(source, what, 'json').value;
}
