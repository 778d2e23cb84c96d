import { CompiledQuery, sql } from 'kysely';
import pg from 'pg';
import { expect } from 'vitest';
import { compile } from '../../libs/database/query.js';
import { queueFronts } from '../../libs/messaging/queue.js';
import { runHub } from '../harness/hub.js';
import { atEnd, testOnPostgres } from '../harness/scratch.js';
import { until } from '../harness/until.js';
import { pipeline, RAW } from '../protocol/scene.js';

testOnPostgres(
  'claims go on while a snapshot outlasts 100,000 deliveries, and are cheap again once it ends',
  async () => {
    const hub = await runHub();
    const { database } = hub.log;
    const { namespace, intake, extractor } = await pipeline({}, hub);
    const front = compile(queueFronts.select(namespace, [{ reader: 'extractor', contract: RAW, count: 1 }]));
    const pagesPerClaim = async () => {
      const [explained] = await database.rows(
        CompiledQuery.raw(`EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) ${front.sql}`, [...front.parameters]),
      );
      // On Citus the worker's plan is nested in the coordinator's.
      const counts = JSON.stringify(explained).matchAll(/"Shared (?:Hit|Read) Blocks":(\d+)/g);
      return Math.max(...[...counts].map(([, pages]) => Number(pages)));
    };
    const oneGoesThrough = async () => {
      const id = await intake.send({ contract: RAW });
      const delivery = await extractor.take();
      expect(delivery.message.id).toBe(id);
      await extractor.finish(delivery);
    };
    const report = new pg.Client((hub.settings.database as { url: string }).url);
    await report.connect();
    atEnd(() => report.end());
    await report.query('BEGIN ISOLATION LEVEL REPEATABLE READ');
    // On Citus only a write keeps a transaction open on the worker.
    await report.query(`DELETE FROM used_assertions WHERE namespace = $1`, [namespace]);

    // What that many deliveries leave in the table, without the time that their signatures and events would take.
    await database.rows(sql`
    INSERT INTO deliveries (namespace, message, slot, run, id, kid, bytes, reader, contract, state, holds, attempts, priority, available_at_ms)
    SELECT ${namespace}, -n, 'extractor', 0, '', '', 0, 'extractor', ${RAW}, 'QUEUED', '[]', 0, 0, n FROM generate_series(1, 100000) n`);
    await database.rows(sql`DELETE FROM deliveries WHERE namespace = ${namespace}`);

    await oneGoesThrough();
    expect(await pagesPerClaim()).toBeGreaterThan(1000);
    await report.query('ROLLBACK');
    await until(async () => {
      await database.rows(sql`VACUUM deliveries`);
      expect(await pagesPerClaim()).toBeLessThan(20);
    });
    await oneGoesThrough();
  },
);
