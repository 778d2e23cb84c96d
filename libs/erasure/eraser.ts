import { Injectable } from '@nestjs/common';
import { type RawBuilder, sql } from 'kysely';
import { type Decision, EventLog, type Head } from '#log';
import { Hooks } from '#messaging';
import { HUB_PRINCIPAL } from '#protocol';
import { type Erasure, erasures } from './erasures.js';
import { erasureCompleted } from './events.js';
import { chunksOf, eraseOnRequest, eraseTexts, reviewMessages } from './removal.js';

/** How many runs are erased side by side, and so share their transactions. */
const RUNS_AT_ONCE = 8;
/** A handler may add to its run until its own message is erased. A sender with no lease could go on for ever. */
const MAX_PASSES = 16;

/**
 * Carries out scheduled erasures, and finishes those that a stopped hub left. It looks without a lock and decides again
 * under it, so any number of hubs may work on the same one.
 */
@Injectable()
export class Eraser {
  private readonly sweptPositions = new Map<string, number>();
  /** So that this hub's sweep leaves alone what one of its calls is working on. */
  private readonly underWay = new Map<string, Promise<void>>();

  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  async sweep({ namespace, position }: Head, signal: AbortSignal): Promise<void> {
    if (this.sweptPositions.get(namespace) === position) return;
    const pending = await this.log.database.rows(erasures.selectAll(namespace));
    if (pending.length === 0) this.sweptPositions.set(namespace, position);
    const left = pending.filter((erasure) => !this.underWay.has(`${namespace} ${erasure.position}`));
    // The other sweeps wait for this one, so it takes only a few in each round.
    await this.complete(namespace, left.slice(0, 4 * RUNS_AT_ONCE), signal);
  }

  /** Returns early if `signal` aborts. A sweep then does the rest. */
  async complete(namespace: string, pending: readonly Erasure[], signal: AbortSignal): Promise<void> {
    for (const some of chunksOf(pending, RUNS_AT_ONCE)) {
      if (signal.aborted) return;
      await Promise.all(some.map((erasure) => this.completeOnce(namespace, erasure, signal)));
    }
  }

  private completeOnce(namespace: string, erasure: Erasure, signal: AbortSignal): Promise<void> {
    const key = `${namespace} ${erasure.position}`;
    let work = this.underWay.get(key);
    if (!work) {
      work = this.carryOut(namespace, erasure, signal).finally(() => this.underWay.delete(key));
      this.underWay.set(key, work);
    }
    return work;
  }

  private async carryOut(namespace: string, erasure: Erasure, signal: AbortSignal): Promise<void> {
    const { position, request, run, messages } = erasure;
    const { log, hooks } = this;
    const erase = async (positions: readonly number[]): Promise<void> => {
      for (const chunk of chunksOf(positions)) {
        if (signal.aborted) return;
        await reviewMessages(log, namespace, chunk, (message, decision, registry) =>
          eraseOnRequest(message, request, decision, { registry, hooks }),
        );
      }
    };

    if (messages) await erase(messages);
    for (let pass = 0; pass < MAX_PASSES && !signal.aborted; pass++) {
      const found = await log.database.rows(messages ? narrowedGrants(namespace, messages) : leftOfRun(namespace, run));
      if (found.length === 0) break;
      const positions = found.map((row) => row.position);
      await (messages ? eraseTexts(log, namespace, positions, request) : erase(positions));
    }
    if (signal.aborted) return;

    const decide = (decision: Decision): void => {
      if (decision.view.get(erasures, { position })) decision.append(erasureCompleted, { scheduled: position });
    };
    const plan = { needs: [erasures.row({ position })], decide };
    await log.submit({ namespace, name: HUB_PRINCIPAL }, { plan: () => plan });
  }
}

/** `walk` is what `roots` selects, and all that descends from that by first parents. */
function walking(namespace: string, roots: RawBuilder<unknown>): RawBuilder<unknown> {
  return sql`WITH RECURSIVE walk(position) AS (
    ${roots}
    UNION
    SELECT next FROM walk, unnest(ARRAY(
      SELECT child FROM message_parents
      WHERE namespace = ${namespace} AND parent = walk.position AND parent > 0 AND first)) AS next
  )`;
}

/** The messages that still have a body or a text. Parents go first, so that no handler sees its task fail and acts on that. */
function leftOfRun(namespace: string, run: number): RawBuilder<{ position: number }> {
  return sql`${walking(namespace, sql`SELECT ${run}::bigint`)}
    SELECT position FROM walk
    WHERE NOT EXISTS (SELECT FROM erased_messages WHERE namespace = ${namespace} AND message = walk.position OFFSET 0)
      OR EXISTS (SELECT FROM texts WHERE namespace = ${namespace} AND message = walk.position OFFSET 0)
    ORDER BY position`;
}

/** The texts of the grants that were narrowed from any that these messages issued. The hub copied the subject into them. */
function narrowedGrants(namespace: string, messages: readonly number[]): RawBuilder<{ position: number }> {
  const issuers = sql`SELECT asked FROM unnest(${messages}::bigint[]) AS asked
    WHERE EXISTS (SELECT FROM grants WHERE namespace = ${namespace} AND message = asked OFFSET 0)`;
  return sql`${walking(namespace, issuers)}
    SELECT g.position
    FROM walk, LATERAL (SELECT position FROM grants WHERE namespace = ${namespace} AND message = walk.position LIMIT 1) g
    WHERE EXISTS (SELECT FROM texts WHERE namespace = ${namespace} AND position = g.position OFFSET 0)
    ORDER BY g.position`;
}
