// Statements that share a round trip, and those that the server keeps prepared.
import { sql } from 'kysely';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { type Database, openDatabase, type Query, statement, type Transaction } from '#database';
import { Flight } from '../../libs/database/postgres-flight.js';
import { atEnd, postgresUrl, scratchDatabase, server } from '../harness/scratch.js';

const isDirect = process.env.SPINE_TEST_DATABASE !== 'pgbouncer' && !server?.citusWorkers;

describe.skipIf(!postgresUrl)('a routine transaction (needs PostgreSQL)', () => {
  let database: Database;
  let tables = 0;

  beforeAll(async () => {
    database = await openDatabase({ url: (await scratchDatabase())! });
    atEnd(() => database.close());
  });
  afterEach(() => void vi.restoreAllMocks());

  const routine = <T>(work: (transaction: Transaction) => Promise<T>) => database.transaction(work, { routine: true });
  const preparedLike = (pattern: string) =>
    routine((transaction) => transaction.rows(sql`SELECT FROM pg_prepared_statements WHERE statement LIKE ${pattern}`));

  async function notes() {
    const table = sql.id(`notes_${++tables}`);
    await database.rows(sql`CREATE TABLE ${table} (n integer)`);
    return {
      table,
      add: (n: number) => sql`INSERT INTO ${table} VALUES (12 / ${n})`,
      all: sql`SELECT * FROM ${table} ORDER BY n`,
    };
  }

  test('gives each statement its own answer, in order, in one round trip or several', async () => {
    const { add, all } = await notes();

    const answers = await routine(async (transaction) => {
      const first = [all, add(12), all].map((query) => transaction.rows(query));
      await new Promise((resolve) => setImmediate(resolve));
      return Promise.all([...first, ...[add(6), all].map((query) => transaction.rows(query))]);
    });

    expect(answers).toEqual([[], [], [{ n: 1 }], [], [{ n: 1 }, { n: 2 }]]);
  });

  test('keeps nothing where one statement fails, and can later run those that were skipped', async () => {
    const { add, all } = await notes();
    const run = (n: number) =>
      routine((transaction) => Promise.all([add(1), add(n), all].map((query) => transaction.rows(query))));

    await expect(run(0)).rejects.toThrow('division by zero');

    expect((await run(2)).at(-1)).toEqual([{ n: 6 }, { n: 12 }]);
  });

  test('fails the statements that wait behind a failing one with its error', async () => {
    const { add } = await notes();
    let outcomes: unknown;

    const swallowing = routine(async (transaction) => {
      const statements = [transaction.rows(add(0))];
      for (const n of [1, 2]) {
        await new Promise((resolve) => process.nextTick(resolve));
        statements.push(transaction.rows(add(n)));
      }
      outcomes = await Promise.allSettled(statements);
    });

    await expect(swallowing).rejects.toThrow('division by zero');
    expect(outcomes).toMatchObject(Array.from({ length: 3 }, () => ({ reason: { message: 'division by zero' } })));
  });

  test('is rolled back where its work throws before a failing statement is answered', async () => {
    const { add, all } = await notes();

    const failed = routine((transaction) => {
      for (const n of [1, 0]) transaction.rows(add(n)).catch(() => {});
      throw new Error('Gave up.');
    });

    await expect(failed).rejects.toThrow('Gave up.');
    expect(await database.rows(all)).toEqual([]);
  });

  describe('whose last statements travel with its COMMIT', () => {
    const endingWith = (...last: Query<unknown>[]) => routine(async (transaction) => transaction.endWith(last));
    const deadlock = sql`DO $$ BEGIN RAISE EXCEPTION 'planted' USING ERRCODE = 'deadlock_detected'; END $$`;
    const endOfSession = sql`SELECT pg_terminate_backend(pg_backend_pid())`;
    const unencodable = statement('SELECT $1::json', [{ toJSON: () => JSON.parse('broken') }]);

    test.each([
      ['fails', sql`SELECT 1 / 0`, { message: 'division by zero' }],
      ['cannot be encoded', unencodable, { name: 'SyntaxError' }],
      ['loses a deadlock', deadlock, { code: 'UNAVAILABLE', mayHaveCommitted: false }],
      ['has its session ended', endOfSession, { code: 'UNAVAILABLE', mayHaveCommitted: false }],
    ])('is known to have kept nothing where one %s', async (_, faulty, error) => {
      const { add, all } = await notes();

      await expect(endingWith(add(1), faulty)).rejects.toMatchObject(error);
      await endingWith(add(2), add(3));

      expect(await database.rows(all)).toEqual([{ n: 4 }, { n: 6 }]);
    });

    test('is in doubt where the answer is lost', async () => {
      const { add, all } = await notes();
      const lose = vi.spyOn(Flight.prototype, 'handleReadyForQuery');

      const ending = routine(async (transaction) => {
        await transaction.rows(all);
        lose.mockImplementationOnce(function (this: Flight) {
          this.handleError(new Error('Connection terminated unexpectedly'));
        });
        transaction.endWith([add(1)]);
      });

      await expect(ending).rejects.toMatchObject({ code: 'UNAVAILABLE', mayHaveCommitted: true });
      expect(await database.rows(all)).toEqual([{ n: 12 }]);
    });
  });

  test('a statement outside one fails where its commit does', async () => {
    const { table, all } = await notes();
    await database.rows(sql`ALTER TABLE ${table} ADD UNIQUE (n) DEFERRABLE INITIALLY DEFERRED`);

    await expect(database.rows(sql`INSERT INTO ${table} VALUES (1), (1)`)).rejects.toThrow('duplicate key');
    expect(await database.rows(all)).toEqual([]);
  });

  test('recovers where a migration changes what a prepared statement returns', async () => {
    const { table, add, all } = await notes();
    const read = () => routine((transaction) => transaction.rows(all));
    await database.rows(add(12));
    await read();

    await database.rows(sql`ALTER TABLE ${table} ADD COLUMN added text`);

    expect(await read().catch(read)).toEqual([{ n: 1, added: null }]);
  });

  test('has its statements prepared only on a session of its own without Citus, and only so many', async () => {
    await routine((transaction) => transaction.rows(sql`SELECT 'routine'`));
    await database.transaction((transaction) => transaction.rows(sql`SELECT 'rare'`));
    expect(await preparedLike(`SELECT 'r%`)).toHaveLength(isDirect ? 1 : 0);

    for (let n = 0; n < 500; n++) await routine((transaction) => transaction.rows(sql.raw(`SELECT ${n}`)));

    expect((await preparedLike('%')).length).toBeLessThan(250);
  });

  test('does not keep the plan for a small table once that has grown', async () => {
    const { table } = await notes();
    const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now());
    await database.rows(sql`ALTER TABLE ${table} SET (autovacuum_enabled = off)`);
    await database.rows(sql`ALTER TABLE ${table} ADD PRIMARY KEY (n)`);
    await database.rows(sql`INSERT INTO ${table} VALUES (0)`);
    await database.rows(sql`ANALYZE ${table}`);
    const probesOf = sql<{
      probes: number;
    }>`SELECT pg_stat_get_xact_numscans(${`notes_${tables}_pkey`}::regclass) AS probes`;
    const usesIndex = () =>
      routine(async (transaction) => {
        const [before] = await transaction.rows(probesOf);
        await transaction.rows(sql`SELECT FROM ${table} WHERE n = 1`);
        const [after] = await transaction.rows(probesOf);
        return after!.probes > before!.probes;
      });
    expect(await usesIndex()).toBe(false);

    await database.rows(sql`INSERT INTO ${table} SELECT generate_series(1, 10000)`);
    clock.mockReturnValue(performance.now() + 60_000);

    expect(await usesIndex()).toBe(true);
  });

  test('carries arrays whole, whatever their items hold', async () => {
    const texts = ['', 'NULL', null, 'a"b\\c', '{x, y}', ' é🔥\n'];
    const bytes = [Buffer.of(0, 34, 92), Buffer.alloc(0)];

    const [row] = await database.rows(sql`
      SELECT ${texts}::text[] AS texts, ${bytes}::bytea[] AS bytes, ${[...bytes, null]}::bytea[] AS sparse,
        ${[true, null]}::boolean[] AS flags, ${[1, null]}::integer[] AS numbers, ${[]}::text[] AS empty`);

    expect(row).toEqual({ texts, bytes, sparse: [...bytes, null], flags: [true, null], numbers: [1, null], empty: [] });
  });
});
