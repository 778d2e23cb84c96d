import { Injectable } from '@nestjs/common';
import { statement } from '#database';
import { EventLog, type Head } from '#log';
import { gather } from '#protocol';
import { queuedFor, takersOf } from './deliveries.js';

// One probe of the index for each queue that has anything in it, however long that queue is.
const QUEUES = `
  WITH RECURSIVE queues(reader, contract) AS (
    SELECT ''::text COLLATE "C", ''::text COLLATE "C"
    UNION
    SELECT next.reader, next.contract FROM queues, LATERAL (
      SELECT reader, contract FROM deliveries
      WHERE namespace = $1 AND state = 'QUEUED' AND (reader, contract) > (queues.reader, queues.contract)
      ORDER BY reader, contract
      LIMIT 1
    ) next
  )
  SELECT reader, contract FROM queues WHERE contract <> ''`;

/**
 * Stands in for a lost NOTIFY, on behalf of all idle readers. If each looked for itself at every poll, 500 of them would
 * make 2,000 claims a second.
 */
@Injectable()
export class QueuePoller {
  private readonly positions = new Map<string, number>();

  constructor(private readonly log: EventLog) {}

  async sweep({ namespace, position }: Head): Promise<void> {
    if (this.positions.get(namespace) === position) return;
    const { log } = this;
    const queues = await log.database.rows(statement<{ reader: string; contract: string }>(QUEUES, [namespace]));
    if (queues.length > 0) {
      const registry = await log.registry(namespace);
      log.wake(namespace, gather(queues, (queue) => takersOf(queue, registry)).map(queuedFor));
    }
    this.positions.set(namespace, position);
  }
}
