import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type RawBuilder, sql } from 'kysely';
import { contracts } from '#contracts';
import { Access, type Caller } from '#identity';
import { EventLog, type Registry } from '#log';
import { type Message, MessageReader, type MessageView, type Sight, sightOf, UNSETTLED } from '#messaging';
import { requireCount } from '#protocol';
import { DEFAULT_BUDGET, MICROS } from './budget.js';
import { describeRun, type RunView } from './describe.js';
import { runs } from './runs.js';

/** The share of a limit from which a run is near it. */
const NEAR = 0.8;

export interface ListedRun {
  firstMessage: MessageView;
  messageId: string;
  run: RunView;
}

export class ListRuns extends Query<ListedRun[]> {
  constructor(
    readonly caller: Caller,
    readonly request: { first: number; before?: number | null; nearBudget: boolean },
  ) {
    super();
  }
}

/** A run's first message, and the id and the hop of the one that it was found by. */
type Found = Message & { via: string; depth: number };

@QueryHandler(ListRuns)
export class ListRunsHandler implements IQueryHandler<ListRuns> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, request: { first, before, nearBudget } }: ListRuns): Promise<ListedRun[]> {
    const { namespace } = caller;
    const { database, clock } = this.log;
    const registry = await this.log.registry(namespace);
    const access = Access.of(caller, registry);
    access.require('observe');
    requireCount('first', first, 'pageSize');

    const sight = sightOf(access);
    const nowMs = clock.estimateMs();
    const found = await database.rows(sql<Found>`
      ${nearBudget ? nearTheirBudget(registry, sight, nowMs) : all(namespace, sight)}
        AND m.position < ${before ?? Number.MAX_SAFE_INTEGER}
      ORDER BY m.position DESC LIMIT ${first}`);
    const [rows, views] = await Promise.all([
      database.rows(runs.select(namespace, found)),
      new MessageReader(database, namespace, sight).at(found.map(({ position }) => position)),
    ]);
    const rowOf = new Map(rows.map((row) => [row.run, row]));
    return found.flatMap((message, index) => {
      const firstMessage = views[index];
      const run = describeRun(registry, registry, rowOf.get(message.run), { ...message, hop: message.depth }, nowMs);
      return firstMessage ? { firstMessage, messageId: message.via, run } : [];
    });
  }
}

function all(namespace: string, sight: Sight): RawBuilder<unknown> {
  return sql`SELECT m.*, m.id AS via, 1 AS depth FROM messages m WHERE m.namespace = ${namespace} AND m.hop = 1 AND ${sight.message}`;
}

/** It starts from the unsettled deliveries, so its cost is that of the backlog, however long the history. */
function nearTheirBudget(registry: Registry, sight: Sight, nowMs: number): RawBuilder<unknown> {
  const { namespace } = registry;
  // A run keeps the terms under which it began: those from `since` up to `until`.
  const budgets = registry.rows(contracts).flatMap(({ ref, termsHistory }) =>
    termsHistory.map(({ since, terms }, age) => ({
      ref,
      since,
      until: termsHistory[age - 1]?.since ?? Number.MAX_SAFE_INTEGER,
      ...DEFAULT_BUDGET,
      ...terms.budget,
    })),
  );
  const numbers = (['since', 'until', 'hops', 'messages', 'timeMs', 'tokens', 'cost', 'staleRounds'] as const).map(
    (column) => sql`${budgets.map((budget) => budget[column] ?? null)}::float8[]`,
  );
  const isNear = (used: RawBuilder<unknown>, max: string): RawBuilder<unknown> =>
    sql`${used} >= ${NEAR}::float8 * ${sql.ref(`b.${max}`)}`;
  return sql`
    WITH begun AS MATERIALIZED (
      SELECT m.*, open.via, open.depth FROM (
        SELECT DISTINCT ON (d.run) d.run, m.id AS via, m.hop AS depth
        FROM deliveries d, LATERAL (SELECT * FROM messages WHERE namespace = ${namespace} AND position = d.message LIMIT 1) m
        WHERE d.namespace = ${namespace} AND ${UNSETTLED} AND ${sight.delivery}
        ORDER BY d.run, m.hop DESC) open
      CROSS JOIN LATERAL (SELECT * FROM messages WHERE namespace = ${namespace} AND position = open.run LIMIT 1) m)
    SELECT m.* FROM begun m
      LEFT JOIN LATERAL (SELECT * FROM runs WHERE namespace = ${namespace} AND run = m.position LIMIT 1) r ON true
      JOIN unnest(${budgets.map(({ ref }) => ref)}::text[], ${sql.join(numbers)})
          AS b(ref, since, until, hops, messages, time_ms, tokens, cost, stale_rounds)
        ON b.ref COLLATE "C" = m.contract AND m.position > b.since AND m.position <= b.until
    WHERE r.stop_reason IS NULL AND (${sql.join(
      [
        isNear(sql`m.depth`, 'hops'),
        isNear(sql`coalesce(r.messages, 1)`, 'messages'),
        isNear(sql`${nowMs}::float8 - m.admitted_at_ms`, 'time_ms'),
        isNear(sql`r.tokens`, 'tokens'),
        isNear(sql`r.cost_micros / ${MICROS}::float8`, 'cost'),
        isNear(sql`r.stale_rounds`, 'stale_rounds'),
      ],
      sql` OR `,
    )})`;
}
