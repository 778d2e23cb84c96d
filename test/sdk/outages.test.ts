// What stands between an agent and its hub fails in ways that the hub itself never would.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { SpineError } from '#protocol';
import { agent, type AgentOptions, contract, manifestOf } from '#sdk';
import { runHub, scratchSettings } from '../harness/hub.js';
import { runNode } from '../harness/processes.js';
import { scratchFolder } from '../harness/scratch.js';
import { freshSpine, type Spine } from '../harness/spine.js';
import { type Interference, proxyTo } from './proxy.js';

const Red = contract('red', 1, { owner: 'a', schema: z.object({ n: z.int() }) });
const FAULTS: [string, Interference][] = [
  ["a proxy's 404", { status: 404, body: 'no such backend' }],
  [
    'an INTERNAL',
    { status: 200, body: JSON.stringify({ errors: [{ message: 'It failed.', extensions: { code: 'INTERNAL' } }] }) },
  ],
];

/** A boss that reaches the hub, and a worker that is not yet started and has a proxy in its way. */
async function behindProxy(
  interfere: (request: string) => Interference,
  options: Partial<AgentOptions> = {},
  on?: Spine,
) {
  const spine = on ?? (await freshSpine());
  const proxy = await proxyTo(spine.hub.url, interfere);
  const [seen, errors]: [number[], string[]] = [[], []];
  const boss = agent('boss', { team: 'a', sends: [Red] });
  const worker = agent('worker', { team: 'a', onError: ({ message }) => errors.push(message), ...options });
  worker.on(Red, ({ n }) => void seen.push(n));
  await spine.admin.apply(manifestOf(worker));
  await spine.run(boss);
  onTestFinished(() => worker.stop());
  return { spine, proxy, boss, worker, seen, errors, where: { url: proxy.url, key: await spine.keyFor('worker') } };
}

test.each(FAULTS)("%s in the look-up of a sender's key costs the message no attempt", async (_, fault) => {
  let lookUps = 0;
  const { spine, boss, worker, where, errors } = await behindProxy((request) =>
    request.includes('query Keys') && lookUps++ === 0 ? fault : undefined,
  );
  await worker.start(where);

  const { id } = await boss.publish(Red, { n: 1 });

  await expect.poll(() => spine.deliveriesOf(id)).toMatchObject([{ state: 'ACKED', attempts: 1 }]);
  expect(await spine.events('delivery.released')).toHaveLength(1);
  expect(errors).toEqual([expect.stringContaining('keys could not be looked up')]);
});

test.each(FAULTS)('%s while a stream is being renewed is an outage, and the agent carries on', async (_, fault) => {
  let failing = false;
  const { boss, worker, where, seen, errors } = await behindProxy(
    (request) => (failing && request.startsWith('/oauth/token') ? fault : undefined),
    {},
    await freshSpine(await runHub(await scratchSettings({ tokenLifetimeS: 3 }))),
  );
  await worker.start(where);

  failing = true;
  await expect.poll(() => errors).toHaveLength(1);
  failing = false;
  await boss.publish(Red, { n: 1 });

  await expect.poll(() => seen).toEqual([1]);
});

test('a stop ends although the hub has gone silent in the middle of an ack', async () => {
  let silent = false;
  const { spine, proxy, boss, worker, where } = await behindProxy(
    (request) => {
      silent ||= request.includes('mutation Ack');
      return silent ? 'silence' : undefined;
    },
    { drainFor: '0s', retryFor: '1h' },
  );
  await worker.start(where);
  const { id } = await boss.publish(Red, { n: 1 });
  await expect.poll(() => silent).toBe(true);
  proxy.muteStreams();

  await worker.stop();

  expect(await spine.deliveriesOf(id)).toMatchObject([{ state: 'LEASED' }]);
});

test('a stop ends a start that is still waiting for the hub, and the agent can start again', async () => {
  let asked = 0;
  const { spine, boss, worker, where, seen } = await behindProxy((request) =>
    request.includes('mutation Report') && asked++ === 0 ? 'silence' : undefined,
  );
  const { id } = await boss.publish(Red, { n: 1 });
  const starting = worker.start(where);
  await expect.poll(() => asked).toBe(1);

  await worker.stop();
  await starting;

  expect(await spine.deliveriesOf(id)).toMatchObject([{ state: 'QUEUED', attempts: 0 }]);
  await worker.start(where);
  await expect.poll(() => seen).toEqual([1]);
});

test('a start says that it waits for the hub, once', async () => {
  let asked = 0;
  const { worker, where, errors } = await behindProxy((request) =>
    request.includes('mutation Report') && asked++ < 4 ? { status: 503, body: '' } : undefined,
  );

  await worker.start(where);

  expect(errors).toEqual([expect.stringMatching(/^Waiting to start: .*503/)]);
});

test('on SIGTERM a process that is still waiting for the hub gives up its calls, and exits 0', async () => {
  let asked = false;
  const { where } = await behindProxy((request) => {
    asked ||= request.includes('mutation Report');
    return asked ? 'silence' : undefined;
  });
  const keyPath = join(scratchFolder(), `${randomUUID()}.key.json`);
  writeFileSync(keyPath, JSON.stringify(where.key));
  const worker = runNode(['test/sdk/agent-process.mjs', 'handle', 'red'], { SPINE_URL: where.url, SPINE_KEY: keyPath });
  await expect.poll(() => asked).toBe(true);

  worker.child.kill('SIGTERM');

  expect(await worker.exited).toBe(0);
});

test("what a follower's own code throws is not taken for an outage", async () => {
  const { admin } = await freshSpine();
  const own = new SpineError('INTERNAL', 'From a call that the follower made.');

  await expect(admin.follow({}, () => Promise.reject(own), new AbortController().signal)).rejects.toBe(own);
});
