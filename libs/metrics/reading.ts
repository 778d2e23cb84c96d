// What the database says of its queues and of itself. Every hub reads the same.
import { sql } from 'kysely';
import type { Session } from '#database';
import { type EventLog, type Head, readHeads } from '#log';
import { readQueues } from '#messaging';
import { PerSeam, type Seam } from './seam.js';

type State = 'QUEUED' | 'HELD' | 'LEASED' | 'DEAD';

export interface SeamReading {
  seam: Seam;
  deliveries: Record<State, number>;
  /** Of those that are queued. */
  oldestWaitMs: number;
}

export interface Reading {
  heads: Head[];
  seams: SeamReading[];
  oldestTransactionS: number;
  /** How many transactions have begun to write since the oldest snapshot that holds back vacuum. */
  oldestSnapshotAge: number;
}

export async function takeReading({ database, clock }: EventLog): Promise<Reading> {
  const heads = await readHeads(database);
  const seams = new PerSeam<SeamReading>((seam) => ({
    seam,
    deliveries: { QUEUED: 0, HELD: 0, LEASED: 0, DEAD: 0 },
    oldestWaitMs: 0,
  }));
  // One at a time, so that a scrape takes one connection at most.
  for (const { namespace } of heads) {
    for (const { sender, reader, contract, state, count, sinceMs } of await readQueues(database, namespace)) {
      const reading = seams.of(namespace, sender, reader, contract);
      reading.deliveries[state] += count;
      if (state === 'QUEUED') reading.oldestWaitMs = Math.max(reading.oldestWaitMs, clock.estimateMs() - sinceMs);
    }
  }
  const [{ oldestTransactionS = 0, oldestSnapshotAge = 0 } = {}] = await readOldest(database);
  return { heads, seams: seams.all, oldestTransactionS, oldestSnapshotAge };
}

/** Any role sees every session's transaction ids, but times only for its own, unless it has `pg_read_all_stats`. */
function readOldest(session: Session): Promise<Partial<Pick<Reading, 'oldestTransactionS' | 'oldestSnapshotAge'>>[]> {
  return session.rows(sql<Pick<Reading, 'oldestTransactionS' | 'oldestSnapshotAge'>>`
    SELECT
      coalesce(extract(epoch FROM clock_timestamp() - min(xact_start) FILTER (WHERE backend_type = 'client backend')), 0)::float8
        AS oldest_transaction_s,
      coalesce(max(greatest(age(backend_xmin), age(backend_xid))), 0) AS oldest_snapshot_age
    FROM pg_stat_activity
    WHERE (datname = current_database() OR datname IS NULL) AND pid <> pg_backend_pid()`);
}
