import type { Spine } from '../harness/spine.js';
import { invite, partnerOf } from '../partners/invited.js';
import { contract, enter } from '../protocol/scene.js';

/** A partner that has joined and been sent something, and an invitation that was revoked. */
export async function partnerHistory(spine: Spine) {
  const { admin, procurer } = await enter(spine, {
    contracts: [contract('supply@1')],
    agents: { procurer: { sends: ['supply@1'] } },
  });
  const acme = await partnerOf(admin, { reads: ['supply@1'] });
  await procurer.send({ contract: 'supply@1' });
  await acme.finish(await acme.take());
  await invite(admin, { name: 'globex' });
  await admin.mutate('revokeInvitation', { name: 'globex' });
}
