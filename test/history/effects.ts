import { begin, end, PAY, paymentEntries, resolve } from '../effects/payments.js';
import type { Spine } from '../harness/spine.js';
import { enter } from '../protocol/scene.js';

/** Effects in every state. All erasable text says "marker". */
export async function effectHistory(spine: Spine) {
  const { admin, shop, payer } = await enter(spine, { ...paymentEntries(), operators: {} });
  await shop.send({ contract: PAY });
  const { lease } = await payer.take();
  const keyOf = async (name: string, idempotent = false) =>
    (await begin(payer, lease, { name: `marker ${name}`, idempotent, input: 'marker' })).key;

  await end(payer, lease, await keyOf('done'), 'marker');
  const [late, happened, missed] = [await keyOf('late'), await keyOf('happened'), await keyOf('missed')];
  await keyOf('unknown');
  await keyOf('open', true);
  await payer.nack(lease, 'marker');
  await end(payer, lease, late, 'marker');
  await resolve(admin, happened, true, 'marker', 'marker');
  await resolve(admin, missed, false, undefined, 'marker');
}
