import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { sql } from 'kysely';
import pg from 'pg';
import { expect, test } from 'vitest';
import { DatabaseUnavailable } from '#database';
import { hubSettings } from '#hub';
import { SpineError } from '#protocol';
import { MetricsAccess } from '../../apps/hub/metrics.controller.js';
import { publishRefused } from '#messaging';
import { takeReading } from '../../libs/metrics/reading.js';
import { MAX_SEAMS, PerSeam } from '../../libs/metrics/seam.js';
import { runHub, runPeer, scratchSettings, sharedHub } from '../harness/hub.js';
import { server, testOnPostgres } from '../harness/scratch.js';
import { interceptStatements, rowsRead } from '../harness/statements.js';
import { until } from '../harness/until.js';
import { RawClient } from '../protocol/raw-client.js';
import { codeOf, EXTRACTED, pipeline, RAW } from '../protocol/scene.js';
import { scrape, stalled } from './probes.js';

const isReading = (text: string) => text.includes('since_ms');

test("a seam's figures agree with the log", async () => {
  const hub = await sharedHub();
  const { namespace, admin, intake, extractor } = await pipeline();
  const seam = { namespace, sender: 'intake', reader: 'extractor', contract: RAW };
  for (let n = 0; n < 3; n++) await intake.send({ contract: RAW, priority: 2 });
  await extractor.finish(await extractor.take());
  await extractor.nack((await extractor.take()).lease, 'busy');
  await extractor.nack((await extractor.take()).lease, 'unreadable', false);
  await extractor.take();
  await intake.send({ contract: RAW, priority: 2 });
  await codeOf(extractor.send({ contract: EXTRACTED, payload: { claimId: 7 } }));
  await codeOf(intake.send({ contract: 'my.own.words@1' }));
  const events = await admin.events();
  const times = (type: string) => events.filter((event) => event.type === type).map(({ at }) => Date.parse(at));
  const totalS = (ms: number[], count: number) => ms.slice(0, count).reduce((sum, each) => sum + each) / 1000;
  const [published, claimed] = [times('message.published'), times('delivery.claimed')];

  const value = await scrape(hub);

  const counted = ['deliveries_total', 'acks_total', 'retries_total', 'wait_seconds_count', 'work_seconds_count'];
  expect(counted.map((name) => value(`spine_${name}`, seam))).toEqual([4, 1, 1, 3, 3]);
  expect(value('spine_wait_seconds_sum', seam)).toBeCloseTo(totalS(claimed, 3) - totalS(published, 3), 3);
  const ended = [...times('delivery.acked'), ...times('delivery.failed')];
  expect(value('spine_work_seconds_sum', seam)).toBeCloseTo(totalS(ended, 3) - totalS(claimed, 3), 3);
  expect(value('spine_work_seconds_bucket', { le: '+Inf', ...seam })).toBe(3);
  expect(value('spine_dead_letters_total', { reason: 'REJECTED', ...seam })).toBe(1);
  expect(
    value('spine_refusals_total', { namespace, sender: 'extractor', contract: EXTRACTED, code: 'CONTRACT_VIOLATION' }),
  ).toBe(1);
  expect(value('spine_refusals_total', { namespace, sender: 'intake', contract: '', code: 'FORBIDDEN' })).toBe(1);
  expect(['queued', 'held', 'leased'].map((state) => value('spine_backlog', { state, ...seam }))).toEqual([1, 0, 1]);
  expect(value('spine_open_dead_letters', seam)).toBe(1);
  expect(value('spine_oldest_waiting_seconds', seam)).toBeGreaterThan(0);
  expect(value('spine_oldest_waiting_seconds', seam)).toBeLessThanOrEqual(
    (hub.log.clock.estimateMs() + 1000 - published[3]!) / 1000,
  );
  expect(value('spine_log_position', { namespace })).toBe(events.length);
});

test('the page of the docs names every metric, and no other', async () => {
  const page = await (await fetch(`${(await sharedHub()).url}/metrics`)).text();
  const served = [...page.matchAll(/^# TYPE (\S+)/gm)].map(([, name]) => name);
  const named = readFileSync('docs/monitoring.md', 'utf8').match(/\b(spine|process|nodejs)_\w+/g)!;

  expect(new Set(named.map((name) => name.replace(/_bucket$/, '')))).toEqual(new Set(served));
});

test('what is taken back is not counted, and a transaction that is run again counts once', async () => {
  const hub = await sharedHub();
  const { namespace, intake } = await pipeline();
  let failures = 1;
  using _fault = interceptStatements(hub.log.database, (execute, text, parameters) =>
    /INSERT INTO "?events/i.test(text) && parameters.includes(namespace) && failures-- > 0
      ? Promise.reject(new DatabaseUnavailable(new Error('planted')))
      : execute(text, parameters),
  );
  await intake.send({ contract: RAW });
  await hub.log.submit(
    { namespace, name: 'intake' },
    {
      plan: () => ({
        decide: (decision) => {
          decision.attempt(() => {
            decision.append(publishRefused, { code: 'FORBIDDEN', contract: null });
            throw new SpineError('FORBIDDEN', 'Taken back.');
          });
          decision.append(publishRefused, { code: 'SEAL_INVALID', contract: null });
        },
      }),
    },
  );

  await until(async () =>
    expect((await scrape(hub))('spine_refusals_total', { namespace, code: 'SEAL_INVALID' })).toBe(1),
  );
  const value = await scrape(hub);
  expect(failures).toBeLessThan(0);
  expect([value('spine_refusals_total', { namespace }), value('spine_deliveries_total', { namespace })]).toEqual([
    1, 1,
  ]);
});

testOnPostgres('counters add up over hubs, and gauges are the same on each', async () => {
  const first = await sharedHub();
  const second = await runPeer(first);
  const { namespace, intake } = await pipeline();
  await intake.send({ contract: RAW });
  for (let n = 0; n < 2; n++)
    await new RawClient(second.url, intake.key, intake.token, intake.origin).send({ contract: RAW });

  await until(async () => {
    const values = [await scrape(first), await scrape(second)];
    expect(
      values.map((value) => [value('spine_deliveries_total', { namespace }), value('spine_backlog', { namespace })]),
    ).toEqual([
      [1, 3],
      [2, 3],
    ]);
  });
  await second.stop();
});

testOnPostgres('a snapshot that stays open shows its age', async () => {
  const hub = await sharedHub();
  const { intake } = await pipeline();
  const holder = new pg.Client((hub.settings.database as { url: string }).url);
  await holder.connect();
  await holder.query('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
  for (let n = 0; n < 5; n++) await intake.send({ contract: RAW });

  await until(async () => {
    const value = await scrape(hub);
    // On Citus the writes take their transaction ids on the workers.
    const writes = server?.citusWorkers ? 0 : 5;
    expect(value('spine_database_oldest_snapshot_transactions')).toBeGreaterThanOrEqual(writes);
    expect(value('spine_database_oldest_transaction_seconds')).toBeGreaterThan(1);
  }).finally(() => holder.end());
});

test('while the database is silent a flood of scrapes shares one query, and gets the last reading', async () => {
  const hub = await sharedHub();
  const { namespace, intake } = await pipeline();
  await intake.send({ contract: RAW });
  await until(async () => expect((await scrape(hub))('spine_backlog', { namespace })).toBe(1));
  using silence = stalled(hub, isReading);
  await until(async () => expect((await scrape(hub), silence.count)).toBeGreaterThan(0));

  const values = await Promise.all(Array.from({ length: 30 }, () => scrape(hub)));

  expect(silence.count).toBe(1);
  for (const value of values) {
    expect([value('spine_backlog', { namespace }), value('spine_deliveries_total', { namespace })]).toEqual([1, 1]);
    expect(value('spine_database_reading_age_seconds')).toBeGreaterThan(1);
  }
});

test('a scrape is answered while the database refuses', async () => {
  const hub = await sharedHub();
  let refusals = 0;
  using _outage = interceptStatements(hub.log.database, (execute, text, parameters) =>
    isReading(text)
      ? Promise.reject(new DatabaseUnavailable(new Error(`refusal ${++refusals}`)))
      : execute(text, parameters),
  );

  await until(async () => expect((await scrape(hub), refusals)).toBeGreaterThan(0));
  expect((await scrape(hub))('process_resident_memory_bytes')).toBeGreaterThan(0);
});

test('a reading costs no more for the deliveries that are settled', async () => {
  const { log } = await sharedHub();
  const { namespace } = await pipeline();
  await log.database.rows(sql`
    INSERT INTO deliveries (namespace, message, slot, reader, id, contract, kid, state, holds, run, available_at_ms, attempts, bytes, priority)
    SELECT ${namespace}::text, n, 'extractor', 'extractor', 'intake:' || n, ${RAW}::text, 'k', 'ACKED', '[]', n, 0, 1, 1, 0
    FROM generate_series(1000, 21000) n`);
  await log.database.rows(sql`ANALYZE deliveries`);

  expect(await rowsRead(log.database, namespace, () => takeReading(log))).toBeLessThan(2000);
});

test('seams past the bound share one set of series', () => {
  const seams = new PerSeam((seam) => ({ seam, count: 0 }));
  for (let n = 0; n < MAX_SEAMS + 50; n++) seams.of('default', `agent-${n}`, 'reader', RAW).count++;

  expect(seams.all).toHaveLength(MAX_SEAMS + 1);
  expect(seams.all.at(-1)).toMatchObject({ seam: { sender: '(other)' }, count: 50 });
  expect(seams.of('default', 'agent-0', 'reader', RAW).count).toBe(1);
});

test('with a token set, only that token opens the metrics', async () => {
  const metricsToken = 'a-secret-of-some-length';
  const hub = await runHub(await scratchSettings({ metricsToken }));
  const { admin } = await pipeline({}, hub);
  const statusWith = async (token: string) =>
    (await fetch(`${hub.url}/metrics`, { headers: { authorization: `Bearer ${token}` } })).status;

  expect(await Promise.all(['', 'wrong', admin.token, metricsToken].map(statusWith))).toEqual([401, 401, 401, 200]);
  expect(() => hubSettings({}, { SPINE_METRICS_TOKEN: 'short' })).toThrow('SPINE_METRICS_TOKEN must be 16');
});

test('with none, they are refused by the name of the setting to all but loopback', async () => {
  const { url } = await sharedHub();
  const asking = (host: string, publicUrl?: string) => () =>
    new MetricsAccess({ host, publicUrl, metricsToken: undefined }).require({ host: 'localhost:4700' });
  const statusWith = (headers: Record<string, string>) =>
    new Promise((resolve) =>
      request(`${url}/metrics`, { headers }, (reply) => resolve(reply.resume().statusCode)).end(),
    );

  expect(asking('::1', 'http://[::1]:4700')).not.toThrow();
  expect(asking('0.0.0.0')).toThrow('SPINE_METRICS_TOKEN');
  expect(asking('127.0.0.1', 'https://spine.example')).toThrow('SPINE_METRICS_TOKEN');
  expect([
    await statusWith({}),
    await statusWith({ host: 'spine.example' }),
    await statusWith({ 'x-forwarded-for': '192.0.2.1' }),
  ]).toEqual([200, 403, 403]);
});
