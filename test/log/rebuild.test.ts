import { sql } from 'kysely';
import { beforeAll, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { model } from '#hub';
import { rebuild } from '#log';
import { deliveries, holdLifted, holdPlaced, refOf } from '#messaging';
import { agent, connect, contract, manifestOf, Rejection } from '#sdk';
import { treeHash } from '../harness/merkle.js';
import { freshSpine, type Spine } from '../harness/spine.js';
import { accept, Receiver } from '../inbox/receiver.js';

const Step = contract('step', 1, {
  owner: 'a',
  schema: z.object({ act: z.string() }).describe('NUL \0, a lone \ud800 and "quotes" \\ in a definition'),
  retry: { attempts: 2, backoff: '1ms' },
});
const Done = contract('done', 1, { owner: 'a', schema: z.object({}) });

let spine: Spine;
const until = (holds: () => Promise<void>) => vi.waitFor(holds, { timeout: 60_000 });

/** A history with every type of event, and longer than one chunk of a rebuild. */
beforeAll(async () => {
  spine = await freshSpine();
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
  const acts = ['reject', 'fail', ...Array<string>(800).fill('ack')];
  await Promise.all(acts.map((act) => sender.publish(Step, { act }, { parents: [root.id] })));
  await until(async () => expect(await count('delivery.acked')).toBe(801));
  await until(async () => expect(await count('delivery.dead-lettered')).toBe(3));
  const hanging = await sender.publish(Step, { act: 'hang' });
  await until(async () => expect(await spine.deliveriesOf(hanging.id)).toMatchObject([{ state: 'LEASED' }]));
  await reader.stop();

  const key = { message: Number(hanging.position), reader: 'reader' };
  await hub.log.submit(
    { namespace, name: 'admin' },
    {
      plan: () => ({
        needs: [deliveries.row(key)],
        decide: (decision) => {
          const ref = refOf(decision.view.require(deliveries, key));
          for (const hold of ['one', 'two']) decision.append(holdPlaced, { ...ref, hold });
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
});

async function projections() {
  const { hub, namespace } = spine;
  const tables = await Promise.all(
    model.tables.map(async (table) => {
      const rows: Record<string, unknown>[] = await hub.log.database.rows(table.selectAll(namespace));
      for (const row of rows) for (const column of table.definition.soft ?? []) delete row[column];
      return [table.name, rows] as const;
    }),
  );
  const { position, frontier, registryPosition } = (await hub.log.snapshot(namespace)).head;
  return { tables: Object.fromEntries(tables), head: { position, frontier, registryPosition } };
}

const entries = async () =>
  (
    await spine.hub.log.database.rows(
      sql<{ entry: Buffer }>`SELECT entry FROM events WHERE namespace = ${spine.namespace} ORDER BY position`,
    )
  ).map(({ entry }) => entry);

test('the history under test has every type of event, and the model has every table', async () => {
  const types = new Set((await entries()).map((entry) => JSON.parse(entry.toString()).type));
  const tables = await spine.hub.log.database.rows(
    sql<{ name: string }>`SELECT tablename::text AS name FROM pg_tables WHERE schemaname = current_schema()`,
  );

  expect(types).toEqual(new Set(model.events.keys()));
  const notProjections = ['events', 'bodies', 'heads', 'used_assertions', 'webhook_cursors', 'spine_migrations'];
  expect(new Set(tables.map(({ name }) => name))).toEqual(
    new Set([...notProjections, ...model.tables.map(({ name }) => name)]),
  );
});

test('the root that the hub reports is the Merkle root of the stored entries', async () => {
  const stored = await entries();

  const { namespace } = await spine.admin.request<any>('{ namespace { position root } }');

  expect(namespace).toEqual({ position: String(stored.length), root: treeHash(stored).toString('base64') });
  expect(Object.keys(JSON.parse(stored[0]!.toString()))).toEqual(['v', 'position', 'type', 'at', 'actor', 'data']);
});

test('no payload, business key or reason is in the log itself', async () => {
  const log = Buffer.concat(await entries()).toString();

  expect(log).toContain('message.published');
  for (const erasable of ['"stranded', '"k"', '"again', '"known']) expect(log).not.toContain(erasable);
});

test('a rebuild from the log alone gives every projection as it was', async () => {
  const { database } = spine.hub.log;
  const live = await projections();
  expect(Object.entries(live.tables).filter(([, rows]) => rows.length === 0)).toEqual([]);
  await database.rows(sql`DELETE FROM messages WHERE position % 2 = 0`);
  await database.rows(sql`UPDATE deliveries SET attempts = 99`);
  await database.rows(sql`INSERT INTO seams VALUES (${spine.namespace}, 'no', 'such', 'seam@1', 1)`);

  const rebuilt = await rebuild(database, model);

  expect(rebuilt).toContainEqual({ namespace: spine.namespace, events: live.head.position });
  expect(live.head.position).toBeGreaterThan(2000);
  expect(await projections()).toEqual(live);
});

test.each([
  [
    'an entry was changed',
    `UPDATE events SET entry = entry || ' '::bytea WHERE position = 9`,
    /does not match its head/,
  ],
  ['an entry is missing', 'DELETE FROM events WHERE position = 9', /Cannot replay event 9 .* it is missing/],
])('where %s, a rebuild says so and changes nothing', async (_, tampering, cause) => {
  const { database } = spine.hub.log;
  const live = await projections();
  await database.rows(sql`ALTER TABLE events DISABLE TRIGGER events_are_append_only`);
  await database.rows(sql.raw(tampering));

  await expect(rebuild(database, model)).rejects.toThrow(cause);

  expect(await projections()).toEqual(live);
});
