import { sql } from 'kysely';
import type { Database } from '#database';
import type { RawClient } from '../protocol/raw-client.js';
import type { Members } from '../protocol/raw-wire.js';

export const erase = (admin: RawClient, what: Members) =>
  admin.mutate('erase', { reason: 'Ticket 12', ...what }, '{ request messages runs }');

export const eraseText = (admin: RawClient, what: Members) =>
  admin.mutate('eraseText', { reason: 'Ticket 12', ...what }, '{ request positions }');

export const isErased = async (admin: RawClient, id: string): Promise<boolean> =>
  (await admin.message(id, 'erased')).erased;

/** The tables in which any row has this text, as it is or as the hex of a bytea. */
export async function tablesWith(database: Database, text: string): Promise<string[]> {
  const tables = await database.rows(
    sql<{ name: string }>`SELECT tablename::text AS name FROM pg_tables WHERE schemaname = current_schema()`,
  );
  const found = [];
  for (const { name } of tables) {
    const rows = await database.rows(sql`SELECT 1 AS hit FROM ${sql.table(name)} t
      WHERE strpos(t::text, ${text}) > 0 OR strpos(t::text, ${Buffer.from(text).toString('hex')}) > 0 LIMIT 1`);
    if (rows.length > 0) found.push(name);
  }
  return found;
}
