import { randomUUID } from 'node:crypto';
import type { Spine } from '../harness/spine.js';
import { contract, enter } from '../protocol/scene.js';

/** A message erased from the front of its line, while it held a lock and shared a source with one that stays. */
export async function erasureHistory(spine: Spine) {
  const { admin, clerk, archivist } = await enter(spine, {
    contracts: [contract('file@1', { ordered: true, retention: '3650d' })],
    agents: { clerk: { sends: ['file@1'] }, archivist: { reads: ['file@1'] } },
  });
  const kept = await clerk.send({ contract: 'file@1', key: 'marker 1' });
  const erased = await clerk.send({ contract: 'file@1', key: 'marker 2', parents: [kept] });
  await clerk.send({ contract: 'file@1', key: 'marker 2' });
  for (const name of ['marker 8', 'marker 9']) {
    const { lease } = await archivist.take();
    await archivist.mutate('usage', { lease, id: randomUUID(), sources: ['marker', name] }, '{ tokens }');
    await archivist.mutate('lock', { lease, names: [name] });
  }
  await admin.mutate('erase', { id: erased, reason: 'marker' }, '{ request }');
}
