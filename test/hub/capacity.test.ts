import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { manifestOf } from '#sdk';
import { Capacity } from '../../apps/hub/capacity.js';
import { sharedHub } from '../harness/hub.js';
import { atEnd, testOnPostgres } from '../harness/scratch.js';
import { freshSpine } from '../harness/spine.js';
import { until } from '../harness/until.js';
import { BATCH, RawClient } from '../protocol/raw-client.js';
import { codeOf, connected, pipeline, RAW } from '../protocol/scene.js';
import { gate, job, member, task } from '../sdk/tasks.js';
import { lowered, scrape, stalled } from './probes.js';

const DELIVERIES = `subscription { deliveries ${BATCH} }`;
const LONG_POLL = `mutation { claim(waitMs: 50000) ${BATCH} }`;
const shed = (limit: string) => ({ code: 'UNAVAILABLE', retryable: true, details: { limit } });

/** How many times the hubs have refused for want of capacity, from now on. */
function refusals() {
  const take = vi.spyOn(Capacity.prototype, 'take');
  return {
    count: () => take.mock.results.filter(({ type }) => type === 'throw').length,
    [Symbol.dispose]: () => take.mockRestore(),
  };
}

test("an agent's subscriptions and long polls share one limit over both transports, and each frees its place", async () => {
  const hub = await sharedHub();
  const { intake, extractor, scorer } = await pipeline();
  using _limit = lowered('subscriptionsPerAgent', 2);
  const socket = connected(extractor);
  const events = socket.subscribe('subscription { events(types: ["delivery.acked"]) { position } }');
  const polled = extractor.take();
  await until(() => expect(hub.log.waiting.watches).toBe(2));

  const refusal = { code: 'LIMIT_EXCEEDED', retryable: true, details: { limit: 'subscriptionsPerAgent', max: 2 } };
  for (const [client, query] of [
    [extractor, LONG_POLL],
    [socket, LONG_POLL],
    [socket, DELIVERIES],
    [extractor, '{ task(id: "x", waitMs: 9) { state } }'],
  ] as const) {
    await expect(client.ask(query)).rejects.toMatchObject(refusal);
  }
  expect([await extractor.claim(), await scorer.claim({ waitMs: 1 })]).toEqual([[], []]);
  const value = await scrape(hub);
  expect([value('spine_subscriptions'), value('spine_shed_total', { limit: 'subscriptionsPerAgent' })]).toEqual([2, 4]);

  events.stop();
  await intake.send({ contract: RAW });
  await polled;
  const waits = (count: number) =>
    `{ ${Array.from({ length: count }, (_, n) => `a${n}: approval(id: "x", waitMs: 1) { state }`).join(' ')} }`;
  await until(async () => expect(await codeOf(extractor.ask(waits(2)))).toBe('ok'));
  await expect(extractor.ask(waits(3))).rejects.toMatchObject(refusal);
});

testOnPostgres('reads past the limit are shed, while writes and other principals go on', async () => {
  const hub = await sharedHub();
  const { admin, intake } = await pipeline();
  using _limit = lowered('queriesInFlight', 4);
  using slow = stalled(hub, (text) => text.includes('SELECT at_ms, entry'));
  const reads = [admin.events(), connected(admin).events()];
  await until(() => expect(slow.count).toBe(2));

  for (const client of [admin, connected(admin)])
    await expect(client.position()).rejects.toMatchObject(shed('queriesInFlight'));
  expect([await codeOf(intake.send({ contract: RAW })), await codeOf(intake.position())]).toEqual(['ok', 'ok']);
  reads.push(intake.events(), intake.events());
  await until(() => expect(slow.count).toBe(4));
  slow.resume();

  await Promise.all(reads);
  await until(async () => expect(await codeOf(admin.position())).toBe('ok'));
});

test('a hub that is full refuses every principal, until something ends', () => {
  using _limit = lowered('callsInFlight', 4);
  const capacity = new Capacity(() => {});
  const take = (name: string) => capacity.take('callsInFlight', { namespace: 'default', name });
  const [release] = ['a', 'a', 'b', 'c'].map(take);

  expect(() => take('d')).toThrow('overloaded');
  release!();
  expect(() => take('d')).not.toThrow();
});

test('calls past the limit are shed over both transports, and so is one more socket', async () => {
  const hub = await sharedHub();
  const { url, extractor } = await pipeline();
  using _limit = lowered('callsInFlight', 4);
  const socket = connected(extractor);
  socket.subscribe(DELIVERIES);
  await until(() => expect(hub.log.waiting.watches).toBe(1));

  for (const client of [extractor, socket]) await expect(client.claim()).rejects.toMatchObject(shed('callsInFlight'));
  await expect(connected(extractor).claim()).rejects.toMatchObject({ code: 1013 });
  expect((await fetch(`${url}/readyz`)).status).toBe(200);

  await socket.socket!.dispose();
  await until(async () => expect(await codeOf(connected(extractor).claim())).toBe('ok'));
});

test('bytes past the limit are shed over both transports, and a body in chunks counts by its size', async () => {
  const hub = await sharedHub();
  const { url, intake, extractor } = await pipeline();
  using _limit = lowered('bytesInFlight', 2 * (2 ** 23 + 1000));
  const padded = (query: string, bytes: number) => `${query} #${'x'.repeat(bytes)}`;
  const inChunks = (query: string) =>
    new Promise((resolve) => {
      const headers = { 'content-type': 'application/json', authorization: `Bearer ${extractor.token}` };
      const sending = request(`${url}/graphql`, { method: 'POST', headers }, (reply) => resolve(json(reply)));
      sending.write(JSON.stringify({ query }));
      sending.end();
    });
  const polls: Promise<unknown>[] = [];
  for (const poll of [
    () => inChunks(LONG_POLL),
    () => inChunks(LONG_POLL),
    () => extractor.request(LONG_POLL, { pad: padded('', 5e6) }),
  ]) {
    polls.push(poll());
    await until(() => expect(hub.log.waiting.watches).toBe(polls.length));
  }

  for (const client of [extractor, connected(extractor)]) {
    await expect(client.ask('{ __typename }', { pad: padded('', 4e6) })).rejects.toMatchObject(shed('bytesInFlight'));
  }

  await intake.publish([1, 2, 3].map(() => intake.compose({ contract: RAW })));
  expect(await Promise.all(polls)).toMatchObject(polls.map(() => ({ data: { claim: { deliveries: [{}] } } })));
  await until(async () => expect(await codeOf(extractor.ask('{ __typename }', { pad: padded('', 4e6) }))).toBe('ok'));
});

test('an agent that is refused a subscription backs off, and works once there is room', async () => {
  const spine = await freshSpine();
  const Job = job('job');
  const handled = gate<number>();
  const worker = member('worker', [Job]).on(Job, ({ n }) => handled.open(n));
  await spine.admin.apply(manifestOf(worker));
  const key = await spine.keyFor('worker');
  using _limit = lowered('subscriptionsPerAgent', 1);
  const other = connected(await RawClient.signIn(spine.hub.url, key)).subscribe(
    'subscription { events(types: ["delivery.released"]) { position } }',
  );
  await until(() => expect(spine.hub.log.waiting.watches).toBe(1));
  using refused = refusals();

  await worker.start({ url: spine.hub.url, key });
  atEnd(() => worker.stop());
  await worker.publish(Job, { n: 7 });
  await until(() => expect(refused.count()).toBeGreaterThan(2));
  other.stop();

  expect(await handled.opened).toBe(7);
  await worker.stop();
});

test('a requester that is refused a long poll pauses between its looks, and gets its reply', async () => {
  const spine = await freshSpine();
  const Ask = task('ask');
  const mayAnswer = gate();
  const server = member('server').on(Ask, async ({ n }) => (await mayAnswer.opened, { n: n + 1 }));
  const lead = member('lead', [Ask]);
  await spine.run(server, lead);
  await until(() => expect(spine.hub.log.waiting.watches).toBe(1));
  using _limit = lowered('subscriptionsPerAgent', 0);
  using refused = refusals();
  const startedAtMs = performance.now();

  const reply = lead.request(Ask, { n: 1 });
  await until(() => expect(refused.count()).toBeGreaterThanOrEqual(2));
  mayAnswer.open();

  expect(await reply).toEqual({ n: 2 });
  // A slow machine only lowers the rate.
  expect(refused.count()).toBeLessThanOrEqual(1 + (performance.now() - startedAtMs) / 900);
  await server.stop();
});

test('a client whose reads are shed asks again until there is room', async () => {
  const spine = await freshSpine();
  using refused = refusals();
  let checked: Promise<unknown>;
  {
    using _limit = lowered('queriesInFlight', 0);
    checked = spine.admin.check({});
    await until(() => expect(refused.count()).toBeGreaterThan(1));
  }

  expect(await checked).toMatchObject({ changes: [] });
});
