import type { Spine } from '../harness/spine.js';
import { enter } from '../protocol/scene.js';
import { atWork, ENTRY, handling, POSTING, yardEntries } from '../waits/yard.js';

/** Locks and lines, some of each left open. Every name and key says "marker". */
export async function waitHistory(spine: Spine) {
  const { admin, foreman, ann, bob, cy, di } = await enter(spine, yardEntries());
  const [holder, waiter] = [await atWork(foreman, ann), await atWork(foreman, bob)];
  await holder.lock('marker 1', 'marker 2', 'marker 3');
  await waiter.lock('marker 1', 'marker 4');
  await waiter.unlock('marker 4');
  await holder.unlock('marker 2');
  await waiter.lock('marker 2');
  await waiter.finish();

  const ids = [];
  for (const priority of [0, 0, 1, 3, 0])
    ids.push(await foreman.send({ contract: ENTRY, key: 'marker', to: 'cy', priority }));
  await admin.mutate('cancel', { id: ids[2], reason: 'marker' });
  await (await handling(cy)).finish();

  for (let asked = 0; asked < 2; asked++) await holder.request({ contract: POSTING, key: 'marker', to: 'ed' });
  await (await atWork(foreman, di, { priority: 5 })).lock('marker 3', 'marker 5');
}
