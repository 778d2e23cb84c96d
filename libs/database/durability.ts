import { sql } from 'kysely';
import type { Session } from './database.js';

/** A sentence for each of the server's settings under which a receipt does not mean that a message is safe. */
export async function durabilityWarnings(session: Session): Promise<string[]> {
  const rows = await session.rows(sql<{ name: string; setting: string }>`
    SELECT name, setting FROM pg_settings
    WHERE name IN ('fsync', 'full_page_writes', 'synchronous_commit', 'synchronous_standby_names')`);
  const settings = Object.fromEntries(rows.map(({ name, setting }) => [name, setting]));
  const risks: [applies: boolean, warning: string][] = [
    [settings.fsync === 'off', 'fsync is off, so a power cut can corrupt the database'],
    [
      settings.full_page_writes === 'off',
      'full_page_writes is off, so a power cut can corrupt the database unless its storage writes pages whole',
    ],
    [settings.synchronous_commit === 'off', 'synchronous_commit is off, so a crash loses messages that have receipts'],
    [
      settings.synchronous_commit === 'local' && settings.synchronous_standby_names !== '',
      'synchronous_commit is local, so promoting a standby loses messages that have receipts',
    ],
  ];
  return risks.flatMap(([applies, warning]) => (applies ? warning : []));
}
