import { readFileSync } from 'node:fs';
import { causeOf } from '#protocol';

const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

/** Reads text as editors and shells save it: UTF-8 or UTF-16, with or without a byte order mark. */
export function readTextFile(path: string): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    const fault = FILE_FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? causeOf(error);
    throw new Error(`Cannot read ${path}: ${fault}.`, { cause: error });
  }
  return decodeText(bytes, path);
}

/** Bytes that are not valid in their encoding are refused, since a replacement character would change them in silence. */
export function decodeText(bytes: Buffer, source: string): string {
  // JSON and YAML begin with an ASCII character, so even without a mark, a zero byte there means UTF-16.
  const [first, second] = bytes;
  const littleEndian = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  const bigEndian = (first === 0xfe && second === 0xff) || first === 0;
  const encoding = littleEndian ? 'utf-16le' : bigEndian ? 'utf-16be' : 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    const lossy = new TextDecoder(encoding).decode(bytes);
    const line = lossy.slice(0, lossy.indexOf('\uFFFD')).split('\n').length;
    throw new Error(`${source}:${line}: this is not valid ${encoding.toUpperCase()}. Save the file as UTF-8.`, {
      cause: error,
    });
  }
}
