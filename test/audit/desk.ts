import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type RawBuilder, sql } from 'kysely';
import type { Database } from '#database';
import type { HubSettings } from '#hub';
import type { KeyFile } from '#protocol';
import { type Client, connect } from '#sdk';
import { parseVerifierKey, type Trust } from '#verifier';
import { Terminal } from '../cli/terminal.js';
import { scratchSettings } from '../harness/hub.js';
import { scratchFolder } from '../harness/scratch.js';
import type { Spine } from '../harness/spine.js';

/** A terminal that reaches a hub under one key. */
export function terminalAt(url: string, key: KeyFile | string): Terminal {
  const terminal = new Terminal({ SPINE_URL: url, SPINE_KEY: typeof key === 'string' ? key : 'key.json' });
  terminal.write('key.json', key);
  return terminal;
}

export async function exportOf(terminal: Terminal, file = 'log.jsonl'): Promise<string> {
  await terminal.json('audit', 'export', '--out', file);
  return readFileSync(terminal.path(file), 'utf8');
}

export async function checkpointOf(
  client: Client,
): Promise<{ note: string; size: string; root: string; verifierKey: string }> {
  return (await client.request<any>('{ checkpoint { note size root verifierKey } }')).checkpoint;
}

export async function trustIn(client: Client): Promise<Trust> {
  return { key: parseVerifierKey((await checkpointOf(client)).verifierKey) };
}

export const NOTES = {
  contracts: [{ name: 'note', version: 1, owner: 'a', schema: true, lease: '10m' }],
  agents: [
    { name: 'writer', team: 'a', sends: ['note@1'] },
    { name: 'reader', team: 'b', reads: ['note@1'] },
  ],
};

/** Registers `NOTES`, and connects as the writer. */
export async function writerIn(spine: Spine): Promise<Client> {
  await spine.admin.apply(NOTES);
  return connect({ url: spine.hub.url, key: await spine.keyFor('writer') });
}

/** Settings for a database that outlasts its hub, with the environment and the folder that the CLI finds it by. */
export async function lastingSettings(): Promise<{ settings: HubSettings; data: string; env: Record<string, string> }> {
  const settings = await scratchSettings({ logLevel: 'silent' });
  const data = join(settings.hubKeyPath, '..');
  if (settings.database !== 'memory' && 'url' in settings.database)
    return { settings, data, env: { DATABASE_URL: settings.database.url } };
  return { settings: { ...settings, database: { folder: join(data, 'database') } }, data, env: {} };
}

export function withOwnFolder(settings: HubSettings): HubSettings {
  return { ...settings, checkpointsPath: scratchFolder() };
}

/** Does what the tables' owner can, past the trigger that guards the log. */
export function tamper(database: Database, ...statements: (string | RawBuilder<unknown>)[]): Promise<void> {
  const trigger = (action: string) => `ALTER TABLE events ${action} TRIGGER events_are_append_only`;
  const first = [
    // Citus needs these two, and a server without it takes them and does nothing.
    `SET LOCAL citus.multi_shard_modify_mode = 'sequential'`,
    'SET LOCAL citus.enable_unsafe_triggers = on',
    'LOCK heads IN EXCLUSIVE MODE',
  ];
  return database.transaction(async (transaction) => {
    const all = [...first, trigger('DISABLE'), ...statements, trigger('ENABLE')];
    for (const each of all) await transaction.rows(typeof each === 'string' ? sql.raw(each) : each);
  });
}

/** Copies every table, and returns the statements that put the copies back. */
export async function backUp(database: Database): Promise<string[]> {
  const tables = await database.rows(
    sql<{ name: string; columns: string }>`
      SELECT table_name::text AS name, string_agg(quote_ident(column_name), ', ') AS columns
      FROM pg_tables JOIN information_schema.columns ON (table_schema, table_name) = (schemaname, tablename)
      WHERE schemaname = current_schema() AND is_generated = 'NEVER' GROUP BY table_name`,
  );
  await tamper(
    database,
    'CREATE SCHEMA backup',
    ...tables.map(({ name, columns }) => `CREATE TABLE backup.${name} AS SELECT ${columns} FROM ${name}`),
  );
  return tables.flatMap(({ name, columns }) => [
    `DELETE FROM ${name}`,
    `INSERT INTO ${name} (${columns}) TABLE backup.${name}`,
  ]);
}
