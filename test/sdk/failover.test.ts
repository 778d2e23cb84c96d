import { expect, test } from 'vitest';
import { z } from 'zod';
import { agent, connect, contract, manifestOf } from '#sdk';
import { runHub, runPeer } from '../harness/hub.js';
import { atEnd, testOnPostgres } from '../harness/scratch.js';
import { freshSpine } from '../harness/spine.js';
import { proxyTo } from './proxy.js';

const Note = contract('note', 1, { owner: 'a', schema: z.object({ n: z.int() }) });

testOnPostgres('agents that know two hubs carry on through the second when the first stops, mid-message', async () => {
  const first = await runHub();
  const second = await runPeer(first);
  const spine = await freshSpine(second);
  const handled: number[] = [];
  const writer = agent('writer', { team: 'a', sends: [Note] });
  const reader = agent('reader', { team: 'a', onError: () => {} }).on(Note, async ({ n }) => {
    handled.push(n);
    if (n === 1) await first.stop();
  });
  await spine.admin.apply(manifestOf(writer, reader));
  await writer.start({ url: `${first.url}, ${second.url}`, key: await spine.keyFor('writer') });
  await reader.start({ url: [first.url, second.url], key: await spine.keyFor('reader') });
  atEnd(() => Promise.all([writer.stop(), reader.stop()]));

  for (const n of [1, 2]) {
    const { id } = await writer.publish(Note, { n });
    await expect.poll(() => spine.deliveriesOf(id)).toMatchObject([{ state: 'ACKED', attempts: 1 }]);
  }

  expect(handled).toEqual([1, 2]);
});

test('a client that never retries still finds the hub that is up', async () => {
  const { hub, namespace, adminKey } = await freshSpine();
  const down = await proxyTo(hub.url, () => ({ status: 502, body: 'Bad gateway' }));
  const ask = (...url: string[]) => connect({ url, key: adminKey, retryFor: '0s' }).request('{ namespace { name } }');

  expect(await ask(down.url, hub.url)).toEqual({ namespace: { name: namespace } });
  await expect(ask(down.url, down.url)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
});
