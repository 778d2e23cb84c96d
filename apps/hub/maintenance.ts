// Work on the database itself, with the hubs stopped.
import { existsSync } from 'node:fs';
import { importExport, KeptCheckpoints, recover, type Recovered, type Recovery } from '#audit';
import { type Database, type DatabaseSource, openDatabase } from '#database';
import { EventLog, rebuild, type Rebuilt } from '#log';
import { readKeyFile } from '#sdk';
import type { Verdict, VerifierKey } from '#verifier';
import { hooks, model } from './capabilities.js';
import type { HubSettings } from './settings.js';

export function rebuildProjections({ database: source }: Pick<HubSettings, 'database'>): Promise<Rebuilt[]> {
  return withDatabase(existing(source), (database) => rebuild(database, model));
}

export function recoverFromRestore(
  settings: HubSettings,
  recovery: Recovery,
): Promise<{ recovered: Recovered[]; gone: string[] }> {
  const source = existing(settings.database);
  const hub = { folder: new KeptCheckpoints(settings.checkpointsPath), key: readKeyFile(settings.hubKeyPath) };
  return withDatabase(source, (database) =>
    recover(new EventLog(database, model, { notify: false }), hooks, hub, recovery),
  );
}

export function importIntoDatabase(
  { database: source }: Pick<HubSettings, 'database'>,
  file: AsyncIterable<Buffer>,
  key: VerifierKey,
): Promise<Verdict> {
  return withDatabase(source, (database) => importExport(database, model, file, key));
}

/** Opening would create it, and work on a mistyped folder would then be reported as done. */
function existing(source: DatabaseSource): DatabaseSource {
  if (source === 'memory' || !('folder' in source) || existsSync(source.folder)) return source;
  throw new Error(`There is no embedded database in ${source.folder}. Check --data, or set DATABASE_URL.`);
}

async function withDatabase<T>(source: DatabaseSource, work: (database: Database) => Promise<T>): Promise<T> {
  const database = await openDatabase(source);
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}
