import { handOver } from '#audit';
import { addKey, namespaceRequested, recoverAdmin } from '#identity';
import { planReencryption } from '#inbox';
import { generateKeyFile, publicHalf, signingKey } from '#protocol';
import { readKeyFile } from '#sdk';
import type { Spine } from '../harness/spine.js';
import { Receiver } from '../inbox/receiver.js';

/** A recovered admin, a request for a namespace, and a rotation that ends at the running hub's key, so that it goes on. */
export async function keyHistory({ hub: { log, settings }, namespace, admin }: Spine) {
  const [hubKey, former] = [readKeyFile(settings.hubKeyPath), signingKey(generateKeyFile('spine'), 'key')];
  const recovery = { namespace, operator: 'rescue', reason: 'marker' };
  await recoverAdmin(log, hubKey, recovery, publicHalf(generateKeyFile('rescue')));

  await Receiver.add(admin, { name: 'rotated' });
  await log.submit(
    { namespace, name: 'spine' },
    {
      plan: async (registry) => {
        const reencryption = await planReencryption(log.database, registry, former, [hubKey]);
        return {
          decide: (decision) => {
            decision.append(namespaceRequested, { name: 'next-door', kid: former.kid });
            addKey(decision, 'spine', former.publicJwk);
            reencryption.decide(decision);
          },
        };
      },
    },
  );
  await handOver(log, namespace, hubKey, { held: [former], hasLeaked: () => false, othersAreLost: false });
  await admin.request('mutation { removeWebhook(name: "rotated") }');
}
