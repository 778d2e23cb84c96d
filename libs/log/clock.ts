import { type Session, statement } from '#database';

const NOW = statement<{ nowMs: number }>(
  'SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint AS now_ms',
);

/** The database's clock, which decides everything that depends on time, so that hubs need not agree on theirs. */
export class Clock {
  private offsetMs = Date.now() - performance.now();

  async read(session: Session): Promise<number> {
    const [row] = await session.rows(NOW);
    if (!row) throw new Error('The database did not tell the time.');
    this.offsetMs = row.nowMs - performance.now();
    return row.nowMs;
  }

  /** The last reading plus the time since, for tokens and timers. It trails the database by up to a round trip. */
  estimateMs(): number {
    return Math.floor(performance.now() + this.offsetMs);
  }
}
