import { existsSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { type ErrorCode, SpineError } from '#protocol';
import { decodeText } from '#sdk';
import { DocumentError, parseDocument, readDocument } from './documents/index.js';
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

/** The same for what a command sends, which by default is piped in. A fault in it is a refusal with this code. */
export async function readContent(source: string | undefined, what: string, code: ErrorCode): Promise<unknown> {
  if (source === undefined && process.stdin.isTTY) {
    throw new WrongCall(`The ${what} is missing. Give it as JSON, as @file, or on standard input.`);
  }
  return readValue(source ?? '-', what).catch((error: unknown) => {
    throw error instanceof DocumentError ? new SpineError(code, error.message, { ...error.place }) : error;
  });
}
