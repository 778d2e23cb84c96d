import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { sql } from 'kysely';
import { Access, type Caller } from '#identity';
import { EventLog } from '#log';
import { sightOf } from '#messaging';
import { requirePeriod } from '#protocol';

export interface Traffic {
  sender: string;
  reader: string | null;
  contract: string;
  messages: number;
  deadLetters: number;
  retried: number;
  meanWaitMs: number | null;
}

export class SummariseTraffic extends Query<Traffic[]> {
  constructor(
    readonly caller: Caller,
    /** In milliseconds. `from` is inclusive and `to` is not. */
    readonly period: { from: number; to: number },
  ) {
    super();
  }
}

@QueryHandler(SummariseTraffic)
export class SummariseTrafficHandler implements IQueryHandler<SummariseTraffic> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, period: { from, to } }: SummariseTraffic): Promise<Traffic[]> {
    const { namespace } = caller;
    const access = Access.of(caller, await this.log.registry(namespace));
    access.require('observe');
    requirePeriod(from, to);

    const { database } = this.log;
    const inPeriod = sql`m.namespace = ${namespace} AND m.admitted_at_ms >= ${from} AND m.admitted_at_ms < ${to}`;
    // Bounding the deliveries by the period's positions keeps the cost to that of the period, however long the history.
    // They are read first, since the planner must know them to choose well. OFFSET keeps it on the index of times.
    const [{ first, last } = {}] = await database.rows(sql<Record<'first' | 'last', number | null>>`
      SELECT min(position) AS first, max(position) AS last FROM (SELECT position FROM messages m WHERE ${inPeriod} OFFSET 0) period`);
    if (first == null) return [];
    // To the planner, a period that is newer than its statistics has one row, and it would join each message with all
    // the period's deliveries in turn. It cannot do that with a FULL JOIN, and the CASE keeps this one from being reduced.
    return database.rows(sql<Traffic>`
      SELECT * FROM (
        SELECT m.sender, CASE WHEN m.reply_to IS NULL THEN nullif(d.reader, '') ELSE m.addressee END AS reader, m.contract,
          count(*) AS messages, count(*) FILTER (WHERE d.state = 'DEAD') AS dead_letters,
          count(*) FILTER (WHERE d.state <> 'DEAD' AND d.attempts > 1) AS retried,
          avg((d.claimed_at_ms - m.admitted_at_ms)::float8) AS mean_wait_ms
        FROM (SELECT * FROM messages m WHERE ${inPeriod} AND position BETWEEN ${first} AND ${last}) m
          FULL JOIN (SELECT * FROM deliveries WHERE namespace = ${namespace} AND message BETWEEN ${first} AND ${last}) d
            ON d.message = m.position
        WHERE CASE WHEN m.position IS NOT NULL THEN ${sightOf(access).delivery} END
        GROUP BY 1, 2, 3 OFFSET 0) seams
      ORDER BY 1, 2, 3`);
  }
}
