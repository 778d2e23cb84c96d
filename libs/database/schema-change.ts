import { sql } from 'kysely';
import type { Database, Session } from './database.js';

/** "spine" in ASCII. The lock ends with the transaction, so it works through a pooler. */
const SCHEMA_LOCK = 0x7370696e65;

/** One transaction, and only one at a time among all who share the database. */
export function changeSchema<T>(database: Database, change: (transaction: Session) => Promise<T>): Promise<T> {
  return database.transaction(
    async (transaction) => {
      await transaction.rows(sql`SELECT pg_advisory_xact_lock(${SCHEMA_LOCK}::bigint)`);
      return change(transaction);
    },
    { unhurried: true },
  );
}
