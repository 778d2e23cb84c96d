import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Database, openDatabase } from '#database';
import type { HubSettings } from '#hub';
import { type Client, connect } from '#sdk';
import type { RunningHub } from '../harness/hub.js';
import { scratchFolder } from '../harness/scratch.js';

export const adminOf = ({ url, settings }: RunningHub): Client =>
  connect({ url, key: settings.adminKeyPath, retryFor: '0s' });

/** The settings of another machine, which has a copy of the key and nothing else. */
export function secondMachine(first: HubSettings): HubSettings {
  const folder = scratchFolder();
  const second = { ...first, hubKeyPath: join(folder, 'hub.key.json'), checkpointsPath: join(folder, 'checkpoints') };
  copyFileSync(first.hubKeyPath, second.hubKeyPath);
  return second;
}

export async function whileStopped<T>(settings: HubSettings, work: (database: Database) => Promise<T>): Promise<T> {
  const database = await openDatabase(settings.database);
  return work(database).finally(() => database.close());
}
