// Faults to plant in a log. Both leave its positions whole, as a hub that lost or doubled a message would.
import { nameIn } from '../history.js';
import type { Testimony } from './evidence.js';
import type { Entries, Entry } from './ledger.js';

/** Leaves no trace of the message with the last receipt. */
export async function* withLoss(entries: Entries, said: Testimony): AsyncGenerator<Entry> {
  const lost = said.receipt.at(-1)?.id;
  for await (const entry of entries) {
    const { id, approval } = entry.data;
    yield (id ?? approval) === lost ? { position: entry.position, type: 'seal.recorded', data: {} } : entry;
  }
}

/** Admits the last output of a handler again, under a new id, as a second ack of its input would. */
export async function* withDuplicate(entries: Entries): AsyncGenerator<Entry> {
  let output: Entry | undefined;
  let position = 0;
  for await (const entry of entries) {
    if (entry.label && entry.label !== nameIn(entry.label)) output = entry;
    ({ position } = entry);
    yield entry;
  }
  if (output) yield { ...output, position: position + 1, data: { ...output.data, id: `${output.data.id}-again` } };
}
