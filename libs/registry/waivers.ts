import { contracts } from '#contracts';
import { agents } from '#identity';
import { erasable, on, type Projection, type Recorder, Table } from '#log';
import { contractName, type Issue, type WaiverEntry } from '#protocol';
import { waiverRecorded } from './events.js';

export const waivers = new Table<Omit<WaiverEntry, 'reason'>, 'reader' | 'contract'>({
  name: 'waivers',
  kind: 'registry',
  key: ['reader', 'contract'],
  columns: { reader: 'text', contract: 'text', until: 'text' },
});

export const waiversProjection: Projection = {
  tables: [waivers],
  reactions: [
    on(waiverRecorded, {
      evolve: (view, { data: { reader, contract, until } }) => view.put(waivers, { reader, contract, until }),
    }),
  ],
};

/** Appends the waiver unless it is on the record already, and returns what is wrong with it. */
export function recordWaiver(recorder: Recorder, { reason, ...entry }: WaiverEntry): Issue[] {
  const { view } = recorder;
  // One that has been outlived may stay in its file. Reasons are not compared, or a file would bring back an erased one.
  if (view.get(waivers, entry)?.until === entry.until) return [];
  const reader = view.get(agents, { name: entry.reader });
  const name = contractName(entry.contract);
  if (!view.get(contracts, { ref: entry.contract }))
    return [{ path: '/contract', message: `${entry.contract} is not registered` }];
  if (!reader?.reads.some(({ contract }) => contractName(contract) === name)) {
    return [{ path: '/reader', message: `${entry.reader} is not an agent that reads ${name}` }];
  }
  const body = erasable({ reason });
  recorder.append(waiverRecorded, { ...entry, digest: body.digest }, body);
  return [];
}
