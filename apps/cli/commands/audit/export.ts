import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import type { Command } from 'commander';
import { causeOf } from '#protocol';
import type { Client } from '#sdk';
import { formatLine, heading } from '#verifier';
import { nonEmpty } from '../../arguments.js';
import { WrongCall } from '../../failure.js';
import { hubClient } from '../../hub-client.js';
import { Progress } from '../../progress.js';
import { report } from '../../report.js';
import { keepHeapSmall } from '../../v8-flags.js';
import { stopSignal } from '../../stop-signal.js';
import { count } from '../../wording.js';
import { type Checkpoint, fetchCheckpoint } from './checkpoint.js';

const ENTRIES = `query ($after: Position!, $first: Int!) {
  entries(after: $after, first: $first) { position fingerprint entry salt body }
}`;
const PAGE_SIZE = 250;

export interface StoredEntry {
  position: string;
  fingerprint: string;
  entry: string;
  salt: string | null;
  body: string | null;
}

type Write = (text: string) => Promise<void>;

export function exportLog(group: Command): void {
  group
    .command('export')
    .summary('write the whole log to a file')
    .description(
      "Writes every entry, every body and a signed checkpoint as JSON Lines. It takes an auditor's or an admin's key.",
    )
    .requiredOption('--out <file>', 'the file to write', nonEmpty)
    .action(run);
}

async function run({ out }: { out: string }, command: Command): Promise<void> {
  keepHeapSmall();
  const client = hubClient(command);
  const { size, root, epoch } = await writeInterruptibly(out, (write) => copyLog(client, write));
  report(command, { file: out, size, root, epoch }, () => [
    `Exported ${count(Number(size), 'event')} to ${out}. It holds every body: keep it as safe as the database.`,
  ]);
}

async function copyLog(client: Client, write: Write): Promise<Checkpoint> {
  using progress = new Progress('Exporting');
  await write(formatLine(heading('log')));
  let after = 0;
  for (;;) {
    const checkpoint = await fetchCheckpoint(client);
    const size = Number(checkpoint.size);
    let lacksBody = false;
    while (after < size) {
      const first = Math.min(PAGE_SIZE, size - after);
      const { entries } = await client.request<{ entries: StoredEntry[] }>(ENTRIES, { after: String(after), first });
      await write(entries.map(lineOf).join(''));
      lacksBody ||= entries.some(({ entry, body }) => body === null && entry.includes('digest'));
      // A gap is the verifier's to report.
      after = Number(entries.at(-1)?.position ?? after + first);
      progress.show(after, size, 'events');
    }
    // A body may have been erased since the checkpoint was signed. The file must then reach the record of that.
    if (lacksBody) continue;
    await write(formatLine({ checkpoint: checkpoint.note }));
    return checkpoint;
  }
}

export function lineOf({ position, salt, body, ...stored }: StoredEntry): string {
  return formatLine({ ...stored, position: Number(position), salt: salt ?? undefined, body: body ?? undefined });
}

/** Ctrl-C is caught, so that half a file of bodies is not left behind. */
export function writeInterruptibly<T>(path: string, fill: (write: Write) => Promise<T>): Promise<T> {
  const stopAsked = once(stopSignal(), 'abort');
  const interruption = (): Promise<never> =>
    stopAsked.then(() => Promise.reject(new Error('The export was interrupted.')));
  return writeWhole(path, (write) => Promise.race([fill(write), interruption()]));
}

/** The file appears whole or not at all, so a failed export never replaces a good one. A pipe is written as it is. */
async function writeWhole<T>(path: string, fill: (write: Write) => Promise<T>): Promise<T> {
  const isPipe = statSync(path, { throwIfNoEntry: false })?.isFile() === false;
  const draft = isPipe ? path : `${path}.${randomUUID()}`;
  const file = await open(draft, 'w', 0o600).catch((error: NodeJS.ErrnoException) => {
    const faults: Record<string, string> = {
      ENOENT: 'its folder does not exist',
      EISDIR: 'it is a folder',
      EACCES: 'permission is denied',
    };
    throw new WrongCall(`Cannot write ${path}: ${faults[error.code ?? ''] ?? causeOf(error)}.`);
  });
  try {
    const result = await fill((text) => file.writeFile(text));
    if (!isPipe) await file.sync().then(() => rename(draft, path));
    return result;
  } finally {
    await file.close();
    if (!isPipe) await rm(draft, { force: true });
  }
}
