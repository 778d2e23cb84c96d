import type { RunningHub } from '../harness/hub.js';
import { freshSpine, type Spine } from '../harness/spine.js';
import { hubWithProvider } from '../people/provider.js';
import { auditHistory } from './audit.js';
import { effectHistory } from './effects.js';
import { erasureHistory } from './erasure.js';
import { keyHistory } from './keys.js';
import { messagingHistory } from './messaging.js';
import { partnerHistory } from './partners.js';
import { peopleHistory } from './people.js';
import { policyHistory } from './policy.js';
import { quotaHistory } from './quotas.js';
import { recordHistory } from './records.js';
import { taskHistory } from './tasks.js';
import { waitHistory } from './waits.js';

/** A namespace whose log has every type of event, and that is quiet once this resolves. By default it is longer than one chunk of a rebuild. */
export async function fullHistory(hub?: RunningHub, { padding = 800 } = {}): Promise<Spine> {
  const spine = await freshSpine(hub ?? (await hubWithProvider()));
  for (const part of [
    auditHistory,
    keyHistory,
    () => messagingHistory(spine, padding),
    taskHistory,
    waitHistory,
    policyHistory,
    effectHistory,
    recordHistory,
    quotaHistory,
    partnerHistory,
    peopleHistory,
    erasureHistory,
  ])
    await part(spine);
  return spine;
}
