import pg from 'pg';
import type { Payload } from '../payload.js';
import type { Sender, System } from '../system.js';

const TABLE = 'CREATE TABLE messages (serial bigint PRIMARY KEY, content bytea NOT NULL)';

/** The limit of any queue on this database: each message is written once, and never read. */
export const rawInserts: System = {
  name: 'Raw inserts',

  async open({ databaseUrl, senders, handle, fail }) {
    const pool = new pg.Pool({ connectionString: databaseUrl }).on('error', fail);
    await pool.query(TABLE);
    const sendBatch = async (payloads: Payload[]): Promise<void> => {
      // Prepared, and with each body as a binary parameter, so that the server has nothing to parse.
      await pool.query({
        name: `insert-${payloads.length}`,
        text: `INSERT INTO messages VALUES ${payloads.map((_, n) => `($${2 * n + 1}, $${2 * n + 2})`).join()}`,
        values: payloads.flatMap((payload) => [payload.serial, Buffer.from(JSON.stringify(payload))]),
      });
      for (const payload of payloads) handle(payload);
    };
    const sender: Sender = { send: (payload) => sendBatch([payload]), sendBatch };

    return {
      senders: Array.from({ length: senders }, () => sender),
      // The commit is all that there is to wait for.
      hasUnacked: () => Promise.resolve(false),
      close: () => pool.end(),
    };
  },
};
