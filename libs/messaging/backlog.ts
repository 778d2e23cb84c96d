import { sql } from 'kysely';
import type { Session } from '#database';
import type { Need, Source, View } from '#log';
import { deliveries, type Delivery, isUnsettled, UNSETTLED } from './deliveries.js';
import { HEAD_START_MS } from './delivery-states.js';

/** Deliveries that are held, queued or leased on one seam. */
export interface Backlog {
  sender: string;
  reader: string;
  contract: string;
  deliveries: number;
}

export function readBacklog(session: Session, namespace: string): Promise<Backlog[]> {
  return session.rows(sql<Backlog>`
    SELECT split_part(id, ':', 1) AS sender, reader, contract, count(*) AS deliveries
    FROM deliveries WHERE namespace = ${namespace} AND ${UNSETTLED}
    GROUP BY 1, 2, 3`);
}

/** The deliveries of one seam that are in one state. `sinceMs` is when the oldest began to wait, if they are queued. */
export interface QueueState extends Omit<Backlog, 'deliveries'> {
  state: 'QUEUED' | 'HELD' | 'LEASED' | 'DEAD';
  count: number;
  sinceMs: number;
}

/** Reads no settled delivery. A retry waits from the end of its backoff, which has no head start to take out. */
export function readQueues(session: Session, namespace: string): Promise<QueueState[]> {
  return session.rows(sql<QueueState>`
    SELECT split_part(id, ':', 1) AS sender, reader, contract, state, count(*) AS count,
      min(available_at_ms + CASE WHEN attempts = 0 THEN priority * ${HEAD_START_MS}::bigint ELSE 0 END) AS since_ms
    FROM deliveries WHERE namespace = ${namespace} AND (${UNSETTLED} OR state = 'DEAD')
    GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3`);
}

/** One reader's share of one contract version. */
export interface Queue {
  reader: string;
  contract: string;
}

const oneUnsettled: Source<Queue, Delivery> = {
  table: deliveries,
  select: (namespace, queues) => sql<Delivery>`
    SELECT ${sql.raw(deliveries.selection('sample'))}
    FROM unnest(${queues.map(({ reader }) => reader)}::text[], ${queues.map(({ contract }) => contract)}::text[])
        AS queue(reader, contract),
      LATERAL (
        SELECT * FROM deliveries
        WHERE namespace = ${namespace} AND reader = queue.reader AND contract = queue.contract AND ${UNSETTLED} LIMIT 1
      ) sample`,
};

/** Asks for enough of a queue to tell, under the lock, whether it is empty. */
export function sampleOf(queue: Queue): Need {
  return { source: oneUnsettled, request: queue };
}

export function hasWork(view: View, { reader, contract }: Queue): boolean {
  return view.rows(deliveries).some((row) => row.reader === reader && row.contract === contract && isUnsettled(row));
}
