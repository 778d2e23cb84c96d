import { sql } from 'kysely';
import type { Session } from '#database';
import { UNSETTLED } from './deliveries.js';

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
