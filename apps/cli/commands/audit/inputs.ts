// What verify and import are given: an export, a verifier key, and perhaps an earlier checkpoint.
import { createReadStream, existsSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { causeOf } from '#protocol';
import { readTextFile } from '#sdk';
import { parseCheckpoint, parseLine, parseVerifierKey, type SignedCheckpoint, type VerifierKey } from '#verifier';
import { checkingCall, WrongCall } from '../../failure.js';
import { Progress } from '../../progress.js';

const MIB = 2 ** 20;
/** More than any checkpoint has. */
const TAIL_BYTES = 64 * 1024;

export const KEY_OPTION = ['--key <key>', 'the line that `spine audit key` prints, or a file that holds it'] as const;

/** The program has a --key of its own, and takes the value whichever command it was meant for. */
export function verifierKeyOf(command: Command): VerifierKey {
  const given = command.optsWithGlobals<{ key?: string }>().key?.trim();
  if (!given) throw new WrongCall('Pass --key with the line that `spine audit key` prints.');
  const text = existsSync(given) ? checkingCall(() => readTextFile(given)).trim() : given;
  try {
    return parseVerifierKey(text);
  } catch (error) {
    // Never quoted: it may be a private key, given by mistake.
    throw new WrongCall(`--key is no verifier key: ${causeOf(error)}. \`spine audit key\` prints it.`);
  }
}

export function requireFile(path: string): void {
  if (statSync(path).isDirectory()) throw new WrongCall(`Cannot read ${path}: it is a folder.`);
}

export async function* readExport(path: string, doing: string): AsyncGenerator<Buffer> {
  using progress = new Progress(doing);
  const total = Math.ceil(statSync(path).size / MIB);
  let bytes = 0;
  for await (const chunk of createReadStream(path, { highWaterMark: MIB / 4 }) as AsyncIterable<Buffer>) {
    yield chunk;
    progress.show(Math.ceil((bytes += chunk.length) / MIB), total, 'MiB');
  }
}

/** From a file that holds a checkpoint, or from the end of an earlier export. */
export async function readCheckpoint(path: string): Promise<SignedCheckpoint> {
  requireFile(path);
  const start = Math.max(0, statSync(path).size - TAIL_BYTES);
  const tail =
    start > 0 ? Buffer.concat(await createReadStream(path, { start }).toArray()).toString() : readTextFile(path);
  const text = tail.replaceAll('\r\n', '\n').trim();
  const { line } = parseLine(Buffer.from(text.slice(text.lastIndexOf('\n') + 1))) ?? {};
  try {
    return parseCheckpoint(line && 'checkpoint' in line ? line.checkpoint : `${text}\n`);
  } catch (error) {
    throw new WrongCall(`${path} is neither a checkpoint nor a whole export: ${causeOf(error)}.`);
  }
}
