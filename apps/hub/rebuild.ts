import { existsSync } from 'node:fs';
import { openDatabase } from '#database';
import { rebuild, type Rebuilt } from '#log';
import { model } from './capabilities.js';
import type { HubSettings } from './settings.js';

export async function rebuildProjections({ database: source }: Pick<HubSettings, 'database'>): Promise<Rebuilt[]> {
  // Opening would create it, and a mistyped folder would then be reported as rebuilt.
  if (source !== 'memory' && 'folder' in source && !existsSync(source.folder)) {
    throw new Error(`There is no embedded database in ${source.folder}. Check --data, or set DATABASE_URL.`);
  }
  const database = await openDatabase(source);
  try {
    return await rebuild(database, model);
  } finally {
    await database.close();
  }
}
