import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

const INTERVAL_MS = 50;

const OPEN = ['HELD', 'QUEUED', 'LEASED']
  // One at a time, since each state has a partial index.
  .map((state) => `(SELECT count(*) FROM deliveries WHERE namespace = 'default' AND state = '${state}')`)
  .join(' + ');
const READING = `SELECT count(*)::int AS added, coalesce(max(position), $1)::int AS position, (${OPEN})::int AS open
  FROM messages WHERE namespace = 'default' AND position > $1`;

/** How far the run has come, read from the database past every proxy. It paces the run, and no check rests on it. */
export class Gauge {
  messages = 0;
  /** The deliveries that have yet to end. */
  open = 0;
  private position = 0;
  private readings = 0;

  /** Reads on until `signal` aborts, and calls `onReading` after each. */
  async watch(databaseUrl: string, onReading: () => void, signal: AbortSignal): Promise<void> {
    const pool = new pg.Pool({ connectionString: databaseUrl, max: 1 }).on('error', () => {});
    while (!signal.aborted) {
      // The database is one of the things that are struck.
      const result = await pool
        .query<Record<'added' | 'position' | 'open', number>>(READING, [this.position])
        .catch(() => {});
      const reading = result?.rows[0];
      if (reading) {
        this.messages += reading.added;
        this.position = reading.position;
        this.open = reading.open;
        this.readings++;
        onReading();
      }
      await sleep(INTERVAL_MS);
    }
    await pool.end();
  }

  /** Resolves once `holds` is true of a reading that was begun after this call. */
  async until(holds: () => boolean, signal: AbortSignal): Promise<void> {
    const underWay = this.readings + 1;
    while (this.readings <= underWay || !holds()) {
      signal.throwIfAborted();
      await sleep(INTERVAL_MS);
    }
  }
}
