import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { openDatabase } from '#database';
import { migrate, packagedMigrations } from '../../libs/database/migrate.js';
import { scratchSettings } from '../harness/hub.js';
import { atEnd } from '../harness/scratch.js';

const database = await openDatabase((await scratchSettings()).database);
atEnd(() => database.close());
const packaged = packagedMigrations();

test('every secondary index has a condition that no version of the planner can see through', async () => {
  const indexes = await database.rows(sql<{ name: string; condition: string | null; required: string[] }>`
    SELECT indexrelid::regclass::text AS name, pg_get_expr(indpred, indrelid) AS condition,
      ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = indrelid AND attnotnull) AS required
    FROM pg_index JOIN pg_class ON oid = indrelid
    WHERE relnamespace = current_schema()::regnamespace AND NOT indisprimary`);

  const transparent = indexes.filter(
    ({ condition, required }) =>
      condition === null || required.some((column) => condition.replaceAll('"', '') === `(${column} IS NOT NULL)`),
  );

  expect(indexes.length).toBeGreaterThan(5);
  expect(transparent.map(({ name }) => name)).toEqual([]);
});

test('a migration that fails part way leaves nothing behind', async () => {
  const broken = { name: '9998-broken.sql', text: 'CREATE TABLE half (n int);\n\nSELECT no_such_function();\n' };

  await expect(migrate(database, [...packaged, broken])).rejects.toThrow(/no_such_function/);

  expect(await database.rows(sql`SELECT to_regclass('half')::text AS half`)).toEqual([{ half: null }]);
  expect(await migrate(database)).toEqual([]);
});

test('a migration that was edited after it was applied is refused by name', async () => {
  const edited = packaged.map((migration, index) =>
    index === 0 ? { ...migration, text: `${migration.text} ` } : migration,
  );

  await expect(migrate(database, edited)).rejects.toThrow('The migration 0001-log.sql is not the one that was applied');
});

test('a schema that is too new is refused by name', async () => {
  const future = { name: '9999-future.sql', text: 'CREATE TABLE future (n int);\n' };
  expect(await migrate(database, [...packaged, future])).toEqual([future.name]);

  await expect(migrate(database)).rejects.toThrow('has the migration 9999-future.sql, which is too new for this hub');
});
