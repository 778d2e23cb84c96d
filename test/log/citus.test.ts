import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { distribute } from '#database';
import { migrate, packagedMigrations } from '../../libs/database/migrate.js';
import { Terminal } from '../cli/terminal.js';
import { runSql } from '../harness/cluster.js';
import { runHub, runPeer, type RunningHub, scratchSettings, sharedHub } from '../harness/hub.js';
import { bareDatabase, server } from '../harness/scratch.js';
import { until } from '../harness/until.js';
import { RawClient } from '../protocol/raw-client.js';
import { pipeline, RAW } from '../protocol/scene.js';
import { write } from '../records/library.js';

test('every table can be sharded by namespace: it leads each key, and no constraint ties two tables', async () => {
  const { database } = (await sharedHub()).log;

  const tables = await database.rows(sql<{ name: string; leads: string[]; constraints: string[] }>`
    SELECT relname::text AS name,
      ARRAY(SELECT DISTINCT pg_get_indexdef(indexrelid, 1, true) FROM pg_index
        WHERE indrelid = c.oid AND pg_get_indexdef(indexrelid) NOT LIKE '%USING gin%') AS leads,
      ARRAY(SELECT contype::text FROM pg_constraint WHERE conrelid = c.oid AND contype IN ('p', 'f', 'x')) AS constraints
    FROM pg_class c WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND relname <> 'spine_migrations'`);

  expect(tables.length).toBeGreaterThan(40);
  expect(tables).toEqual(tables.map(({ name }) => ({ name, leads: ['namespace'], constraints: ['p'] })));
});

test.runIf(!server?.citusWorkers)('a database with no Citus is not distributed, and is told why', async () => {
  await expect(distribute((await sharedHub()).log.database)).rejects.toThrow(
    /^There is no Citus in .* CREATE EXTENSION citus\.$/,
  );
});

/** Four senders on two hubs, and a reader, who go on until `finish` has checked that nothing was lost or doubled. */
async function underLoad(hub: RunningHub) {
  const { namespace, admin, intake, extractor } = await pipeline({}, hub);
  const twin = new RawClient((await runPeer(hub)).url, intake.key, intake.token, intake.origin);
  const receipts: { id: string; position: string }[] = [];
  let isDone = false;
  const repeat = async (step: () => Promise<unknown>) => {
    // oxlint-disable-next-line no-unmodified-loop-condition -- `finish` ends the load
    while (!isDone) await step();
  };
  const work = async () => {
    const deliveries = await extractor.claim({ waitMs: 100 });
    if (deliveries.length > 0) await extractor.ack(deliveries);
    return deliveries;
  };
  const load = Promise.all([
    repeat(work),
    ...[intake, twin, intake, twin].map((sender) =>
      repeat(async () => receipts.push(...(await sender.publish([sender.compose({ contract: RAW })])))),
    ),
  ]);
  const goOn = (before = receipts.length) =>
    Promise.race([load, until(() => expect(receipts.length).toBeGreaterThan(before + 100))]);
  await goOn();
  const finish = async () => {
    await goOn();
    isDone = true;
    await load;
    while ((await work()).length > 0);
    const events: Awaited<ReturnType<RawClient['events']>> = [];
    for (let page; (page = await admin.events(`after: "${events.length}", first: 5000`)).length > 0;)
      events.push(...page);
    const ofType = (type: string) => events.filter((event) => event.type === type);
    expect(events.map(({ position }) => Number(position))).toEqual(events.map((_, index) => index + 1));
    expect(new Map(ofType('message.published').map(({ position, data }) => [position, data.id]))).toEqual(
      new Map(receipts.map(({ position, id }) => [position, id])),
    );
    const acked: string[] = ofType('delivery.acked').map(({ data }) => data.id);
    expect(acked.sort()).toEqual(receipts.map(({ id }) => id).sort());
    return receipts.length;
  };
  return { namespace, intake, receipts, goOn, finish };
}

describe.runIf(server?.citusWorkers)('distributed tables (needs Citus)', () => {
  test('a database in use is distributed under writes, keeps no copy on the coordinator, and stays append-only', async () => {
    const url = (await bareDatabase())!;
    const hub = await runHub(await scratchSettings({ database: { url } }));
    const { database } = hub.log;
    const { finish } = await underLoad(hub);

    const { tables, ...layout } = await new Terminal({ DATABASE_URL: url }).json('distribute', '--shards', '4');

    expect(await finish()).toBeGreaterThan(200);
    expect(layout).toMatchObject({ workers: server!.citusWorkers!.length, shards: 4 });
    expect(tables).toEqual(expect.arrayContaining(['heads', 'events', 'bodies', 'deliveries']));
    expect(await database.rows(sql`SELECT pg_relation_size('bodies') AS bytes`)).toEqual([{ bytes: 0 }]);
    await expect(runSql(url, `DELETE FROM events WHERE namespace = 'default'`)).rejects.toThrow(/append-only/);
    expect(await distribute(database)).toMatchObject({ tables: [] });
    await expect(distribute(database, 8)).rejects.toThrow(/have 4 shards already/);
  });

  test("a namespace's shards move to another worker and back under writes, and no call fails", async () => {
    const hub = await runHub();
    const { url } = hub.settings.database as { url: string };
    const { namespace, intake, receipts, goOn, finish } = await underLoad(hub);
    // Recall rests on a generated column, which a move has to compute and cannot copy.
    const note = { failure: 'An invoice was misread', cause: 'Unknown', fix: 'None yet' };
    await write(intake, 'misread', note, { kind: 'EPISODIC', confidence: 1, sources: [receipts[0]!.id] });
    const visited = new Set<number>();

    for (let moves = 0; moves < 2; moves++) {
      const { rows } = await runSql(
        url,
        `SELECT shardid, here.nodeid AS source, there.nodeid AS target
           FROM pg_dist_placement JOIN pg_dist_node here USING (groupid) JOIN pg_dist_node there ON there.groupid NOT IN (0, here.groupid)
           WHERE shardid = get_shard_id_for_distribution_column('heads', '${namespace}') LIMIT 1`,
      );
      const [{ shardid, source, target }] = rows;
      await runSql(url, `SELECT citus_move_shard_placement(${shardid}, ${source}, ${target}, 'force_logical')`);
      visited.add(source);
      await goOn();
    }

    expect(visited.size).toBe(2);
    expect(await intake.ask('mutation { recall(text: "invoices") { name } }')).toEqual([{ name: 'misread' }]);
    expect(await finish()).toBeGreaterThan(400);
    await expect(runSql(url, `DELETE FROM events WHERE namespace = '${namespace}'`)).rejects.toThrow(/append-only/);
  });

  test('a later migration changes distributed tables, and its new ones are placed beside them', async () => {
    const { database } = (await runHub()).log;
    const text = `ALTER TABLE events ADD COLUMN later text;

        CREATE TABLE later (namespace text COLLATE "C", n bigint, CONSTRAINT later_key PRIMARY KEY (namespace, n));

        CREATE INDEX events_by_later ON events (namespace, later) WHERE later IS NOT NULL;\n`;

    await migrate(database, [...packagedMigrations(), { name: '9999-later.sql', text }]);

    const groups = await database.rows(sql<{ tables: string[] }>`
        SELECT array_agg(logicalrelid::text) AS tables FROM pg_dist_partition WHERE partmethod = 'h' GROUP BY colocationid`);
    expect(groups).toEqual([{ tables: expect.arrayContaining(['heads', 'later']) }]);
  });
});
