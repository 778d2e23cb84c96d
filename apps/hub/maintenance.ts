// Work on the database itself, from a hub's machine.
import { existsSync } from 'node:fs';
import { importExport, KeptCheckpoints, recover, type Recovered, type Recovery, requireUnbroken } from '#audit';
import { type Database, type DatabaseSource, distribute, type Distribution, openDatabase } from '#database';
import { eraseExposedEndpoints } from '#erasure';
import { type AdminRecovery, recoverAdmin, type RecoveredAdmin, startedNamespaces } from '#identity';
import { EventLog, rebuild, type Rebuilt } from '#log';
import type { PublicJwk } from '#protocol';
import { readKeyFile } from '#sdk';
import type { Verdict, VerifierKey } from '#verifier';
import { hooks, model } from './capabilities.js';
import { HubKeyFiles } from './hub-key-files.js';
import { rotate, type Rotated, type Rotation } from './rotate-hub-key.js';
import type { HubSettings } from './settings.js';

export function rebuildProjections({ database: source }: Pick<HubSettings, 'database'>): Promise<Rebuilt[]> {
  return withDatabase(existing(source), (database) => rebuild(database, model));
}

export function distributeTables(source: DatabaseSource, shards: number | undefined): Promise<Distribution> {
  return withDatabase(source, (database) => distribute(database, shards));
}

export function recoverFromRestore(
  settings: HubSettings,
  recovery: Recovery & Pick<Rotation, 'lostKey'>,
): Promise<{ recovered: Recovered[]; gone: string[] }> {
  return withLog(settings, async (log, folder) => {
    const key = readKeyFile(settings.hubKeyPath);
    const former = new HubKeyFiles(settings.hubKeyPath).formerKeys(recovery);
    const result = await recover(log, hooks, { folder, key, former }, recovery);
    for (const { namespace } of result.recovered) await eraseExposedEndpoints(log, namespace);
    return result;
  });
}

export function rotateHubKey(settings: HubSettings, rotation: Rotation): Promise<Rotated> {
  return withLog(settings, (log, folder) => rotate(log, new HubKeyFiles(settings.hubKeyPath), folder, rotation));
}

export function recoverAdminKey(
  settings: HubSettings,
  recovery: AdminRecovery,
  jwk: PublicJwk,
): Promise<RecoveredAdmin> {
  return withLog(settings, async (log, folder) => {
    const hubKey = readKeyFile(settings.hubKeyPath);
    if (!(await startedNamespaces(log)).includes(recovery.namespace))
      throw new Error(`There is no namespace ${recovery.namespace} in ${log.database.engine.location}.`);
    await requireUnbroken(log, folder, [hubKey]);
    return recoverAdmin(log, hubKey, recovery, jwk);
  });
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

async function withLog<T>(
  settings: HubSettings,
  work: (log: EventLog, folder: KeptCheckpoints) => Promise<T>,
): Promise<T> {
  return withDatabase(existing(settings.database), async (database) => {
    const log = new EventLog(database, model, { notify: false });
    return work(log, new KeptCheckpoints(settings.checkpointsPath)).finally(() => log.idle());
  });
}

async function withDatabase<T>(source: DatabaseSource, work: (database: Database) => Promise<T>): Promise<T> {
  const database = await openDatabase(source);
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}
