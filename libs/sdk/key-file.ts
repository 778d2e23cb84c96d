import { randomUUID } from 'node:crypto';
import { linkSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parse, type ParseError } from 'jsonc-parser';
import { type KeyFile, signingKey, type SigningKey } from '#protocol';
import { readTextFile } from './text-file.js';

export function readKeyFile(path: string): SigningKey {
  const text = readTextFile(path);
  if (text.trim() === '') throw new Error(`${path} is not a Spine key: it is empty.`);
  // People note in a key file what it is for, and their editors allow that.
  const errors: ParseError[] = [];
  const content: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors[0]) {
    // Only the place: to quote the file might be to quote the key.
    const line = text.slice(0, errors[0].offset).split('\n').length;
    throw new Error(`${path} is not a Spine key: it is not JSON at line ${line}.`);
  }
  return signingKey(content, path);
}

/**
 * Writes a key for its owner's eyes only, and never over another. Returns false if the file exists.
 * The file appears whole or not at all, so processes that race for it all end up reading the same key.
 */
export function createKeyFile(path: string, key: KeyFile): boolean {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${randomUUID()}`;
  try {
    writeFileSync(draft, `${JSON.stringify(key, null, 2)}\n`, { mode: 0o600, flush: true });
    linkSync(draft, path);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
