import { expect, test } from 'vitest';
import { z } from 'zod';
import { agent, connect, contract, manifestOf } from '#sdk';
import { runHub, runPeer } from '../harness/hub.js';
import { atEnd, testOnPostgres } from '../harness/scratch.js';
import { freshSpine } from '../harness/spine.js';
import { tcpProxy } from '../harness/tcp-proxy.js';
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

test('a hub that freezes is left, with a token or without, and one that is only slow is waited for', async () => {
  const spine = await freshSpine();
  const [frozen, slow] = await Promise.all([tcpProxy(spine.hub.url), tcpProxy(spine.hub.url)]);
  atEnd(() => [frozen, slow].forEach((proxy) => proxy.close()));
  const clientOf = ({ url }: { url: string }, retryFor: string) =>
    connect({ url: [url, spine.hub.url], key: spine.adminKey, retryFor });
  const [known, patient] = [clientOf(frozen, '1m'), clientOf(slow, '0s')];
  await Promise.all([known.check({}), patient.check({})]);
  frozen.watch = (link) => void link.stall();
  let probes = 0;
  let resume = () => {};
  slow.watch = (link, chunk) => {
    if (chunk.includes('POST /graphql')) resume = link.stall();
    if (chunk.includes('GET /healthz') && ++probes === 2) resume();
  };

  const answers = await Promise.all([known, clientOf(frozen, '0s'), patient].map((client) => client.check({})));

  expect(answers).toMatchObject(Array(3).fill({ changes: [], breaks: [] }));
  expect(probes).toBeGreaterThanOrEqual(2);
});
