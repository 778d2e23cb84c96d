import { sql } from 'kysely';
import { beforeAll, expect, test } from 'vitest';
import { model } from '#hub';
import { rebuild } from '#log';
import { tamper } from '../audit/desk.js';
import { treeHash } from '../harness/merkle.js';
import type { Spine } from '../harness/spine.js';
import { fullHistory } from '../history/index.js';
import { projectionsIn } from '../history/projections.js';
import { watchStatements } from '../namespaces/statements.js';
import { hubWithProvider } from '../people/provider.js';

/** Their rows last only while a sweep is under way. */
const PASSING = ['cancellations', 'erasures'];

let spine: Spine;
let statements: ReturnType<typeof watchStatements>;
beforeAll(async () => {
  const hub = await hubWithProvider();
  const watched = watchStatements(hub.log.database);
  spine = await fullHistory(hub);
  statements = structuredClone(watched);
});

async function projections() {
  const { hub, namespace } = spine;
  const tables = await projectionsIn(hub.log.database, namespace);
  const { position, frontier, registryPosition } = (await hub.log.snapshot(namespace)).head;
  return { tables, head: { position, frontier, registryPosition } };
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

test('every statement that the history causes binds one namespace on each of its tables', () => {
  expect(statements.seen.size).toBeGreaterThan(100);
  expect([...statements.strays]).toEqual([]);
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
  for (const erasable of ['"stranded', '"k"', '"again', '"known', 'marker']) expect(log).not.toContain(erasable);
});

test('a rebuild from the log alone gives every projection as it was', async () => {
  const { database } = spine.hub.log;
  const live = await projections();
  expect(Object.keys(live.tables).filter((name) => live.tables[name]!.length === 0)).toEqual(PASSING);
  await database.rows(sql`DELETE FROM messages WHERE position % 2 = 0`);
  await database.rows(sql`UPDATE deliveries SET attempts = 99`);
  await database.rows(sql`INSERT INTO seams VALUES (${spine.namespace}, 'no', 'such', 'seam@1', 1, 1)`);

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
  await tamper(database, tampering);

  await expect(rebuild(database, model)).rejects.toThrow(cause);

  expect(await projections()).toEqual(live);
});
