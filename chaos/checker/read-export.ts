import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Entry } from './ledger.js';

/** The entries of a file from `spine audit export`, one at a time. docs/audit.md has the format. */
export async function* readExport(path: string): AsyncGenerator<Entry> {
  for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Infinity })) {
    const { entry, body } = JSON.parse(line) as { entry?: string; body?: string };
    if (entry === undefined) continue;
    const { position, type, data } = JSON.parse(entry) as Entry;
    const { payload } = JSON.parse(body ?? '{}') as { payload?: { label?: string } };
    yield { position, type, data, label: payload?.label };
  }
}
