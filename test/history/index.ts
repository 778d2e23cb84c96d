import { freshSpine, type Spine } from '../harness/spine.js';
import { effectHistory } from './effects.js';
import { messagingHistory } from './messaging.js';
import { policyHistory } from './policy.js';
import { quotaHistory } from './quotas.js';
import { taskHistory } from './tasks.js';
import { waitHistory } from './waits.js';

/** A namespace whose log has every type of event, and that is quiet once this resolves. */
export async function fullHistory(): Promise<Spine> {
  const spine = await freshSpine();
  for (const part of [messagingHistory, taskHistory, waitHistory, policyHistory, effectHistory, quotaHistory])
    await part(spine);
  return spine;
}
