import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { DatabaseUnavailable } from '#database';
import type { KeyFile } from '#protocol';
import { agent, connect, contract, manifestOf } from '#sdk';
import { freePort } from '../harness/cluster.js';
import { runHub, scratchSettings } from '../harness/hub.js';
import { runNode } from '../harness/processes.js';
import { atEnd, postgresUrl, scratchFolder } from '../harness/scratch.js';
import { freshSpine, type Spine } from '../harness/spine.js';
import { interceptStatements } from '../harness/statements.js';

const job = (name: string, terms = {}) => contract(name, 1, { owner: 'a', schema: z.object({ n: z.int() }), ...terms });
const [Red, Blue] = [job('red'), job('blue')];
const folder = scratchFolder();

function saveKey(key: KeyFile, path = join(folder, `${randomUUID()}.key.json`)) {
  writeFileSync(path, JSON.stringify(key));
  return path;
}

/** A boss that sends both contracts from here, and a worker that is registered for both and runs elsewhere. */
async function bossAndWorker() {
  const spine = await freshSpine();
  const boss = agent('boss', { team: 'a', sends: [Red, Blue] });
  await spine.run(boss);
  await spine.admin.apply({ agents: [{ name: 'worker', team: 'a', reads: ['red@1', 'blue@1'] }] });
  return { spine, boss };
}

async function agentProcess(spine: Spine, name: string, ...args: string[]) {
  return runNode(['test/sdk/agent-process.mjs', ...args], {
    SPINE_URL: spine.hub.url,
    SPINE_KEY: saveKey(await spine.keyFor(name)),
  });
}

test('a handler that runs for ten lease lengths, across several token renewals, runs once', async () => {
  const spine = await freshSpine(await runHub(await scratchSettings({ tokenLifetimeS: 5 })));
  const Long = job('long', { lease: '1500ms' });
  const runs: { n: number; aborted: boolean }[] = [];
  const boss = agent('boss', { team: 'a', sends: [Long] });
  const worker = agent('worker', { team: 'a' }).on(Long, async ({ n }, { signal }) => {
    if (n === 1) await sleep(15_000);
    runs.push({ n, aborted: signal.aborted });
  });
  await spine.run(boss, worker);

  const long = await boss.publish(Long, { n: 1 });
  const next = await boss.publish(Long, { n: 2 });

  await expect.poll(() => spine.deliveriesOf(next.id)).toEqual([{ reader: 'worker', state: 'ACKED', attempts: 1 }]);
  expect(await spine.deliveriesOf(long.id)).toEqual([{ reader: 'worker', state: 'ACKED', attempts: 1 }]);
  // In this order, so no renewed subscription took a second message while the first held the only place.
  expect(runs).toEqual([
    { n: 1, aborted: false },
    { n: 2, aborted: false },
  ]);
});

test("two processes of one agent that handle different contracts never claim each other's work", async () => {
  const { spine, boss } = await bossAndWorker();
  const blue = await boss.publish(Blue, { n: 1 });
  const redProcess = await agentProcess(spine, 'worker', 'handle', 'red');
  await boss.publish(Red, { n: 2 });
  await redProcess.printed(/handling red 2/);
  expect(await spine.deliveriesOf(blue.id)).toEqual([{ reader: 'worker', state: 'QUEUED', attempts: 0 }]);

  const blueProcess = await agentProcess(spine, 'worker', 'handle', 'blue');
  await Promise.all([boss.publish(Red, { n: 3 }), boss.publish(Blue, { n: 4 })]);

  await expect.poll(() => redProcess.lines).toEqual(['handling red 2', 'handling red 3']);
  await expect.poll(() => blueProcess.lines).toEqual(['handling blue 1', 'handling blue 4']);
});

test('a worker that restarts again and again while messages arrive costs none of them an attempt', async () => {
  const { spine, boss } = await bossAndWorker();
  const where = { url: spine.hub.url, key: await spine.keyFor('worker') };
  const attempts = new Map<number, number[]>();
  const worker = agent('worker', { team: 'a' }).on(
    Red,
    ({ n }, { attempt }) => void attempts.set(n, [...(attempts.get(n) ?? []), attempt]),
    { concurrency: 4 },
  );
  atEnd(() => worker.stop());
  let sent = 0;

  for (let restart = 0; restart < 25; restart++) {
    await worker.start(where);
    await boss.publish(Red, { n: sent++ });
    await expect.poll(() => attempts.size, { interval: 1 }).toBe(sent);
    // The stop races the hub's claim of these, at a different moment each time.
    const racing = Promise.all([boss.publish(Red, { n: sent++ }), boss.publish(Red, { n: sent++ })]);
    await sleep(restart);
    await Promise.all([worker.stop(), racing]);
  }
  await worker.start(where);

  await expect.poll(async () => (await spine.events('delivery.acked')).length).toBe(sent);
  expect([...attempts.values()]).toEqual(Array.from({ length: sent }, () => [1]));
  expect(await spine.events('delivery.failed')).toEqual([]);
});

test('on SIGTERM an agent finishes the message in hand, takes no other, and exits 0', async () => {
  const { spine, boss } = await bossAndWorker();
  const first = await boss.publish(Red, { n: 1 });
  const second = await boss.publish(Red, { n: 2 });
  const worker = await agentProcess(spine, 'worker', 'finish-after-sigterm', 'red');
  await worker.printed(/handling red 1/);

  worker.child.kill('SIGTERM');

  expect(await worker.exited).toBe(0);
  expect(worker.lines).toEqual(['handling red 1', 'drained']);
  expect(await spine.deliveriesOf(first.id)).toMatchObject([{ state: 'ACKED', attempts: 1 }]);
  expect(await spine.deliveriesOf(second.id)).toMatchObject([{ state: 'QUEUED', attempts: 0 }]);
});

test('a keyed publish that is repeated after its process died gives one message and no error', async () => {
  const { spine } = await bossAndWorker();
  const publishAndDie = async () => {
    const boss = await agentProcess(spine, 'boss', 'publish-and-die', 'red');
    expect(await boss.exited).toBe('SIGKILL');
    return JSON.parse(boss.lines.join(''));
  };

  const first = await publishAndDie();
  const again = await publishAndDie();

  expect([first.duplicate, again]).toEqual([false, { ...first, duplicate: true }]);
  expect(await spine.events('message.published')).toHaveLength(1);
});

test('when the answer to a COMMIT is lost, the retry finds the message and makes no second', async () => {
  const { spine, boss } = await bossAndWorker();
  let state = 'waiting';
  using _fault = interceptStatements(spine.hub.log.database, async (execute, text, parameters) => {
    const result = await execute(text, parameters);
    if (state === 'waiting' && text.startsWith('INSERT INTO messages')) state = 'armed';
    if (state !== 'armed' || text !== 'COMMIT') return result;
    state = 'fired';
    throw new DatabaseUnavailable(new Error('connection reset'));
  });

  const receipt = await boss.publish(Red, { n: 1 });

  expect(receipt.duplicate).toBe(true);
  expect(await spine.events('message.published')).toMatchObject([{ data: { id: receipt.id } }]);
});

test('a running agent takes up a rotated key file, and what the old key sealed is still delivered', async () => {
  const spine = await freshSpine();
  const seen: number[] = [];
  const worker = agent('worker', { team: 'a' }).on(Red, ({ n }) => void seen.push(n));
  await spine.admin.apply(manifestOf(worker, agent('boss', { team: 'a', sends: [Red] })));
  const old = await spine.keyFor('boss');
  const path = saveKey(old);
  const boss = agent('boss', { team: 'a', sends: [Red], url: spine.hub.url, key: path });
  await boss.publish(Red, { n: 1 });

  const fresh = await spine.keyFor('boss');
  saveKey(fresh, path);
  await spine.admin.request('mutation ($kid: String!) { retireKey(kid: $kid) { kid } }', { kid: old.kid });
  await boss.publish(Red, { n: 2 });
  await spine.run(worker);

  await expect.poll(() => seen).toEqual([1, 2]);
  expect((await spine.events('message.published')).map(({ data }) => data.kid)).toEqual([old.kid, fresh.kid]);
});

test('agents outlast a restart of the hub, and a lease that ran out during the outage is given more time', async () => {
  const database = postgresUrl ? {} : { database: { folder: join(scratchFolder(), 'database') } };
  const first = await runHub(await scratchSettings({ port: await freePort(), ...database }));
  const spine = await freshSpine(first);
  const Short = job('short', { lease: '3s' });
  const runs: number[] = [];
  const errors: string[] = [];
  let finish = () => {};
  const boss = agent('boss', { team: 'a', sends: [Short], retryFor: '90s' });
  const worker = agent('worker', { team: 'a', retryFor: '90s', onError: ({ message }) => errors.push(message) }).on(
    Short,
    async ({ n }) => {
      runs.push(n);
      if (n === 1) await new Promise<void>((resolve) => (finish = resolve));
    },
  );
  await spine.run(boss, worker);
  const before = await boss.publish(Short, { n: 1 });
  await expect.poll(() => runs).toEqual([1]);

  await first.stop();
  const during = boss.publish(Short, { n: 2 });
  // The outage itself: longer than the lease, and than the silence that counts as one.
  await sleep(3500);
  await runHub(first.settings);
  const { id } = await during;
  finish();

  await expect.poll(() => spine.deliveriesOf(id)).toMatchObject([{ state: 'ACKED' }]);
  expect(await spine.deliveriesOf(before.id)).toMatchObject([{ state: 'ACKED', attempts: 1 }]);
  expect(runs).toEqual([1, 2]);
  expect(errors).toEqual([expect.stringMatching(/stopping|Cannot reach the hub/)]);
});

test('a hub that cannot be reached is a retryable error that names its address', async () => {
  const { adminKey } = await freshSpine();
  const url = `http://127.0.0.1:${await freePort()}`;

  await expect(connect({ url, key: adminKey, retryFor: '0s' }).apply({})).rejects.toMatchObject({
    code: 'UNAVAILABLE',
    retryable: true,
    message: expect.stringContaining(`Cannot reach the hub at ${url}: connect ECONNREFUSED`),
  });
});

test('when one message in 100 kills the worker, it alone becomes a dead letter', async () => {
  const spine = await freshSpine();
  const Deadly = job('deadly', { lease: '2s', retry: { attempts: 2, backoff: '0ms' } });
  const boss = agent('boss', { team: 'a', sends: [Deadly] });
  await spine.run(boss);
  await spine.admin.apply({ agents: [{ name: 'worker', team: 'a', reads: ['deadly@1'] }] });
  const receipts = await Promise.all(Array.from({ length: 100 }, (_, n) => boss.publish(Deadly, { n: n - 10 })));

  for (let deaths = 0; deaths < 2; deaths++) {
    expect(await (await agentProcess(spine, 'worker', 'die-of-poison', 'deadly')).exited).toBe('SIGKILL');
  }
  await agentProcess(spine, 'worker', 'die-of-poison', 'deadly');

  const idsOf = async (type: string) => (await spine.events(type)).map(({ data }) => data.id);
  await expect.poll(() => idsOf('delivery.acked'), { interval: 100 }).toHaveLength(99);
  await expect.poll(() => idsOf('delivery.dead-lettered')).toEqual([receipts[10]!.id]);
  // Its first attempt did take others with it.
  expect(new Set(await idsOf('delivery.failed')).size).toBeGreaterThan(1);
});
