import { expect } from 'vitest';
import { z } from 'zod';
import { deliveries, deliveryPrioritised, holdLifted, holdPlaced, refOf } from '#messaging';
import { agent, connect, contract, manifestOf, Rejection } from '#sdk';
import type { Spine } from '../harness/spine.js';
import { until } from '../harness/until.js';
import { accept, Receiver } from '../inbox/receiver.js';

const Step = contract('step', 1, {
  owner: 'a',
  schema: z.object({ act: z.string() }).describe('NUL \0, a lone \ud800 and "quotes" \\ in a definition'),
  retry: { attempts: 2, backoff: '1ms' },
});
const Done = contract('done', 1, { owner: 'a', schema: z.object({}) });

/** The registry, deliveries and webhooks, with `padding` more messages that are only acked. */
export async function messagingHistory(spine: Spine, padding: number) {
  const { admin, hub, namespace } = spine;
  const count = async (type: string) => (await spine.events(type)).length;
  const sender = agent('sender', { team: 'a', sends: [Step, Done] });
  const reader = agent('reader', { team: 'b', sends: [Done], drainFor: '0s', onError: () => {} }).on(
    Step,
    async ({ act }, ctx) => {
      if (act === 'reject') throw new Rejection('no');
      if (act === 'fail') throw new Error('again');
      if (act === 'hang') await new Promise(() => {});
      if (act === 'emit') ctx.emit(Done, {});
    },
    { concurrency: 200 },
  );
  await spine.run(sender, reader);

  const pager = await Receiver.add(admin, { name: 'pager', teams: ['a'] });
  pager.answer = (response) => response.writeHead(503).end();
  await Receiver.add(admin, { name: 'spare' });
  await admin.request('mutation { removeWebhook(name: "spare") }');

  const root = await sender.publish(Step, { act: 'emit' }, { key: 'k' });
  const acts = ['reject', 'fail', ...Array<string>(padding).fill('ack')];
  await Promise.all(acts.map((act) => sender.publish(Step, { act }, { parents: [root.id] })));
  await until(async () => expect(await count('delivery.acked')).toBe(padding + 1));
  await until(async () => expect(await count('delivery.dead-lettered')).toBe(3));
  const hanging = await sender.publish(Step, { act: 'hang' });
  await until(async () => expect(await spine.deliveriesOf(hanging.id)).toMatchObject([{ state: 'LEASED' }]));
  await reader.stop();

  const key = { message: Number(hanging.position), slot: 'reader' };
  await hub.log.submit(
    { namespace, name: 'admin' },
    {
      plan: () => ({
        needs: [deliveries.row(key)],
        decide: (decision) => {
          const ref = refOf(decision.view.require(deliveries, key));
          for (const hold of ['one', 'two']) decision.append(holdPlaced, { ...ref, hold });
          decision.append(deliveryPrioritised, { ...ref, priority: 3 });
          decision.append(holdLifted, { ...ref, hold: 'one' });
        },
      }),
    },
  );

  const spare = await spine.keyFor('sender');
  const raw = connect({ url: hub.url, key: spare });
  await expect(raw.publish('step@1', { act: 7 })).rejects.toMatchObject({ code: 'CONTRACT_VIOLATION' });
  await raw.publish('step@1', { act: 'stranded' });
  await admin.request('mutation ($kid: String!) { retireKey(kid: $kid) { kid } revokeKey(kid: $kid) { kid } }', {
    kid: spare.kid,
  });
  await until(async () => expect(await count('delivery.dead-lettered')).toBe(4));

  await admin.apply(manifestOf(...['late-1', 'late-2'].map((name) => agent(name, { team: 'c' }).on(Done, () => {}))));
  await admin.request('mutation { redriveAll(filter: { reason: NO_READER }) { redriven } }');
  const { deadLetters } = await admin.request<any>('{ deadLetters(filter: { reason: REJECTED }) { id } }');
  await admin.request('mutation ($id: ID!) { discard(ids: [$id], reason: "known") }', { id: deadLetters[0].id });
  await admin.apply(
    {
      contracts: [
        { name: 'step', version: 1, owner: 'b', lease: '1m' },
        { name: 'step', version: 2, owner: 'b', schema: true, deprecated: { sunset: '2999-01-01' } },
        { name: 'old', version: 1, owner: 'b', schema: true, retired: true },
      ],
      agents: [
        { name: 'late-2', retired: true },
        { name: 'next', team: 'a', sends: ['step@2'] },
      ],
      operators: [{ name: 'gone', roles: ['auditor'], teams: ['a'], retired: true }],
      waivers: [{ reader: 'reader', contract: 'step@2', until: '2999-01-01', reason: 'a NUL \0 here too' }],
    },
    { override: 'known' },
  );
  await until(async () => expect(await count('delivery.dead-lettered')).toBe(5));

  await until(async () => expect(await count('webhook.failed')).toBe(1));
  pager.answer = accept;
  await until(async () => expect(await count('webhook.recovered')).toBe(1));
}
