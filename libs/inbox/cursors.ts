// How far each webhook has got. This is soft state and no projection, so a rebuild leaves it alone. Each statement
// here stands by itself, outside any transaction, so no row stays locked while a receiver takes its time.
import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { queriesOver, type Session } from '#database';
import type { EventLog, Stored } from '#log';

/** Twice a request's timeout. A hub that dies with a claim delays its webhook by this much. */
const CLAIM_MS = 30_000;

export interface Cursor {
  /** The position at which the webhook was added. */
  webhook: number;
  /** Every alert up to this position was delivered, is in `body`, or is not for this webhook. */
  readTo: number;
  /** The request that its receiver has yet to take. It is stored before it is sent, so that a retry is the same. */
  requestId: string | null;
  body: Buffer | null;
  /** When a hub may next claim it: after a claim, a backoff or a pause for grouping. Null is never. */
  dueAtMs: number | null;
  claim: string | null;
  /** Failed attempts since the last success. */
  failures: number;
  lastError: string | null;
  deliveredAtMs: number | null;
}

const queries = queriesOver<{ webhookCursors: Stored<Cursor> }>();

/** All but the requests, and whether each cursor has anything to send or to read. */
export function readCursors(
  session: Session,
  namespace: string,
): Promise<(Omit<Cursor, 'readTo' | 'requestId' | 'body' | 'claim'> & { isBehind: boolean })[]> {
  const lastAlert = sql`(SELECT coalesce(max(position), 0) FROM alerts WHERE namespace = ${namespace})`;
  return session.rows(
    queries
      .selectFrom('webhookCursors')
      .select(['webhook', 'dueAtMs', 'failures', 'lastError', 'deliveredAtMs'])
      .select(sql<boolean>`(body IS NOT NULL OR read_to < ${lastAlert})`.as('isBehind'))
      .where('namespace', '=', namespace),
  );
}

/** It starts where its webhook was added, so losing a cursor repeats alerts and skips none. */
export async function createCursor(session: Session, namespace: string, webhook: number): Promise<void> {
  await session.rows(
    queries
      .insertInto('webhookCursors')
      .values({ namespace, webhook, readTo: webhook, dueAtMs: 0, failures: 0 })
      .onConflict((conflict) => conflict.doNothing()),
  );
}

export async function deleteCursor(session: Session, namespace: string, webhook: number): Promise<void> {
  await session.rows(
    queries.deleteFrom('webhookCursors').where('namespace', '=', namespace).where('webhook', '=', webhook),
  );
}

/** One hub's turn with a cursor. A hub that outlasts its claim finds that it can write nothing. */
export class Claim {
  private constructor(
    private readonly log: EventLog,
    /** As it was when it was claimed. */
    readonly cursor: Stored<Cursor>,
  ) {}

  /** Undefined where the cursor is not due, because another hub was first. */
  static async take(log: EventLog, namespace: string, webhook: number): Promise<Claim | undefined> {
    const nowMs = log.clock.estimateMs();
    const [cursor] = await log.database.rows(
      queries
        .updateTable('webhookCursors')
        .set({ claim: randomUUID(), dueAtMs: nowMs + CLAIM_MS })
        .where('namespace', '=', namespace)
        .where('webhook', '=', webhook)
        .where('dueAtMs', '<=', nowMs)
        .returningAll(),
    );
    return cursor && new Claim(log, cursor);
  }

  /** Stores `changes` and starts the claim's time anew. False where the claim is lost. */
  renew(changes: Partial<Cursor> = {}): Promise<boolean> {
    return this.write({ ...changes, dueAtMs: this.log.clock.estimateMs() + CLAIM_MS });
  }

  /** Stores `changes`, and lets any hub have the cursor after `waitMs`. */
  async release(waitMs: number, changes: Partial<Cursor> = {}): Promise<void> {
    const dueAtMs = waitMs === Infinity ? null : this.log.clock.estimateMs() + waitMs;
    await this.write({ ...changes, claim: null, dueAtMs });
  }

  private async write(changes: Partial<Cursor>): Promise<boolean> {
    const { namespace, webhook, claim } = this.cursor;
    const written = await this.log.database.rows(
      queries
        .updateTable('webhookCursors')
        .set(changes)
        .where('namespace', '=', namespace)
        .where('webhook', '=', webhook)
        .where('claim', '=', claim)
        .returning('webhook'),
    );
    return written.length > 0;
  }
}
