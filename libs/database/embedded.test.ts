import fs from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { scratchFolder } from '../../test/harness/scratch.js';
import { openDatabase } from './open.js';

const folder = join(scratchFolder(), 'database');

test('each commit is flushed to disk before it is reported, and a rollback is not', async () => {
  const database = await openDatabase({ folder });
  await database.rows(sql`CREATE TABLE notes (n int)`);
  using fsync = vi.spyOn(fs, 'fsyncSync');

  for (let n = 1; n <= 5; n++) {
    fsync.mockClear();
    await database.transaction((transaction) => transaction.rows(sql`INSERT INTO notes VALUES (${n})`));
    expect(fsync).toHaveBeenCalled();
  }
  fsync.mockClear();
  await database.transaction(async (transaction) => {
    await transaction.rows(sql`INSERT INTO notes VALUES (6)`);
    transaction.discard();
  });

  expect(fsync).not.toHaveBeenCalled();
  expect(await database.rows(sql`SELECT count(*) FROM notes`)).toEqual([{ count: 5 }]);
  await database.close();
});

test('a query waits for an open transaction, and so never sees half of it', async () => {
  const database = await openDatabase({ folder });
  await database.rows(sql`CREATE TABLE pairs (n int)`);
  let seen: Promise<unknown> | undefined;

  await database.transaction(async (transaction) => {
    await transaction.rows(sql`INSERT INTO pairs VALUES (1)`);
    seen = database.rows(sql`SELECT count(*) FROM pairs`);
    await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
    await transaction.rows(sql`INSERT INTO pairs VALUES (2)`);
  });

  expect(await seen).toEqual([{ count: 2 }]);
  await database.close();
});

test('dead rows are cleared as it runs, since it has no autovacuum', async () => {
  const database = await openDatabase('memory');
  await database.rows(sql`CREATE TABLE churn (n int)`);
  await database.rows(sql`INSERT INTO churn SELECT generate_series(1, 1000)`);
  await database.rows(sql`DELETE FROM churn`);
  const size = async () =>
    (await database.rows(sql<{ bytes: number }>`SELECT pg_relation_size('churn') AS bytes`))[0]!.bytes;
  expect(await size()).toBeGreaterThan(0);

  for (let n = 0; n < 2000; n++) await database.transaction(() => Promise.resolve());

  expect(await size()).toBe(0);
  await database.close();
});
