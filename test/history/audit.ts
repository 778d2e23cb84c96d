import { KeptCheckpoints, recover } from '#audit';
import { Hooks } from '#messaging';
import { readKeyFile } from '#sdk';
import { scratchFolder } from '../harness/scratch.js';
import type { Spine } from '../harness/spine.js';

/** A recovery that loses nothing. It must come while the log is quiet and no lease is open. */
export async function auditHistory({ hub, namespace, admin }: Spine) {
  const former = { held: [], hasLeaked: () => false, othersAreLost: false };
  const own = { folder: new KeptCheckpoints(scratchFolder()), key: readKeyFile(hub.settings.hubKeyPath), former };
  await recover(hub.log, new Hooks(), own, { namespace, reason: 'marker' });
  await admin.request('mutation { resumeDelivery(reason: "marker") }');
}
