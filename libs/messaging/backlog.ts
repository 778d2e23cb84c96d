import { sql } from 'kysely';
import type { Session } from '#database';
import type { Need, Source, View } from '#log';
import { deliveries, type Delivery, isUnsettled, UNSETTLED } from './deliveries.js';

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
