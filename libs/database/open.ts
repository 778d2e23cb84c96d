import { sql } from 'kysely';
import { causeOf } from '#protocol';
import { Database } from './database.js';
import { DatabaseUnavailable, type Engine } from './engine.js';
import { migrate } from './migrate.js';
import { PostgresEngine, type PostgresSource } from './postgres.js';

export type DatabaseSource = PostgresSource | { folder: string } | 'memory';

const OLDEST_POSTGRES = 15;

/** Connects and migrates. A failure is one line that names the database and the cause. */
export async function openDatabase(source: DatabaseSource): Promise<Database> {
  const database = new Database(await engineFor(source));
  try {
    await requireSupported(database);
    await migrate(database);
    return database;
  } catch (error) {
    await database.close();
    const reason = error instanceof DatabaseUnavailable ? error.reason : causeOf(error);
    throw new Error(`Cannot use ${database.engine.location}: ${reason}`, { cause: error });
  }
}

async function engineFor(source: DatabaseSource): Promise<Engine> {
  if (source !== 'memory' && 'url' in source) return new PostgresEngine(source);
  // Loaded on demand, so that a hub on PostgreSQL needs neither WebAssembly nor the native file lock.
  const { EmbeddedEngine } = await import('./embedded.js');
  return source === 'memory' ? EmbeddedEngine.inMemory() : EmbeddedEngine.inFolder(source.folder);
}

async function requireSupported(database: Database): Promise<void> {
  const settings = await database.rows(sql<{ major: number; encoding: string }>`
    SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding`);
  for (const { major, encoding } of settings) {
    if (major < OLDEST_POSTGRES)
      throw new Error(`it is version ${major}, and Spine needs ${OLDEST_POSTGRES} or later.`);
    // SQL_ASCII converts nothing, so it keeps UTF-8 whole too.
    if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII') throw new Error(`its encoding is ${encoding}, not UTF8.`);
  }
}
