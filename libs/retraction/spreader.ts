import { Injectable } from '@nestjs/common';
import { sql } from 'kysely';
import { type Decision, EventLog, type Head, type Plan, type Registry, type Source } from '#log';
import {
  CHUNK as DELIVERIES_AT_ONCE,
  deliveries,
  type Delivery,
  type DeliveryKey,
  Hooks,
  messageParents,
  reviewChunk,
  Settlement,
  UNSETTLED,
  walk,
} from '#messaging';
import { HUB_PRINCIPAL, unwrap } from '#protocol';
import { attemptsWithAny } from '#records';
import { type Change, pendingChanges } from './changes.js';
import { standingSpread } from './events.js';
import { freeIfSound, SUSPECT, voidApprovalsOfEffects } from './holds.js';
import { needsToRealign, realign } from './realign.js';

/** Few enough that other commands wait only some tens of milliseconds for their turn. */
const CHUNK = 200;

const edgesAfter: Source<number, object> = {
  table: messageParents,
  select: (namespace, positions) => sql<object>`
    SELECT child, parent, first FROM message_parents WHERE namespace = ${namespace} AND child > ${Math.min(...positions)}`,
};

/** Carries retractions and clearings down, and finishes those that a stopped hub left. Any number of hubs may work on one. */
@Injectable()
export class Spreader {
  private readonly sweptRegistry = new Map<string, number>();
  /** So that this hub's sweep leaves alone what one of its calls is working on. */
  private readonly underWay = new Map<string, Promise<void>>();

  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  async sweep({ namespace, registryPosition }: Head, signal: AbortSignal): Promise<void> {
    if (this.sweptRegistry.get(namespace) === registryPosition) return;
    const pending = pendingChanges(await this.log.registry(namespace));
    if (pending.length === 0) this.sweptRegistry.set(namespace, registryPosition);
    const left = pending.filter(({ position }) => !this.underWay.has(`${namespace} ${position}`));
    await Promise.all(left.slice(0, 16).map((change) => this.complete(namespace, change, signal)));
  }

  /** Returns early if `signal` aborts. A sweep then does the rest. */
  complete(namespace: string, change: Change, signal: AbortSignal): Promise<void> {
    const key = `${namespace} ${change.position}`;
    let work = this.underWay.get(key);
    if (!work)
      this.underWay.set(
        key,
        (work = this.carryDown(namespace, change, signal).finally(() => this.underWay.delete(key))),
      );
    return work;
  }

  private async carryDown(namespace: string, change: Change, signal: AbortSignal): Promise<void> {
    const reached = new Set<number>();
    let walkedAt: number;
    let fresh: number[];
    // Descendants keep coming. Once a walk finds few new ones, the rest can be dealt with under the lock.
    do {
      walkedAt = (await this.log.snapshot(namespace)).head.position;
      const found = await this.log.database.rows(
        sql<{ position: number }>`${walk(namespace, change.source, 'DOWN')} SELECT position FROM walk ORDER BY 1`,
      );
      fresh = found.flatMap(({ position }) => (reached.has(position) ? [] : position));
      for (const position of fresh) reached.add(position);
      // In the order of the log, so each comes after its parents.
      for (let at = 0; at < fresh.length; at += CHUNK) {
        if (signal.aborted) return;
        await this.asHub(namespace, (registry) => realignment(fresh.slice(at, at + CHUNK), registry));
      }
    } while (fresh.length > CHUNK);

    await this.asHub(namespace, (registry) => ({
      needs: [{ source: edgesAfter, request: walkedAt }],
      decide: (decision) => realignment(latecomers(decision, reached, walkedAt), registry).decide(decision),
    }));
    // From here on every new message inherits its parents' standing at admission.
    await (change.retracts ? this.reviewReaders(namespace, reached) : this.liftHolds(namespace));
    await this.asHub(namespace, () => ({
      decide: (decision) => {
        if (pendingChanges(decision.view).some(({ position }) => position === change.position))
          decision.append(standingSpread, { change: change.position });
      },
    }));
  }

  /** The open work that has read any of these. A hold for a suspect version ends once that is corrected. */
  private async reviewReaders(namespace: string, reached: ReadonlySet<number>): Promise<void> {
    const readers = await this.log.database.rows(attemptsWithAny(namespace, [...reached]));
    await this.review(namespace, readers, (delivery, decision) => voidApprovalsOfEffects(decision, delivery));
  }

  private async liftHolds(namespace: string): Promise<void> {
    const held = await this.log.database.rows(sql<DeliveryKey>`
      SELECT message, slot FROM deliveries
      WHERE namespace = ${namespace} AND (${UNSETTLED} OR state = 'DEAD') AND holds::jsonb ? ${SUSPECT}`);
    await this.review(namespace, held);
  }

  /** Does `first` to each, and frees it if nothing that it rests on is unsound any more. */
  private async review(
    namespace: string,
    keys: readonly DeliveryKey[],
    first?: (delivery: Delivery, decision: Decision) => void,
  ): Promise<void> {
    const { log, hooks } = this;
    for (let at = 0; at < keys.length; at += DELIVERIES_AT_ONCE) {
      await reviewChunk(log, hooks, {
        namespace,
        keys: keys.slice(at, at + DELIVERIES_AT_ONCE),
        review: (delivery, decision, registry) => {
          first?.(delivery, decision);
          freeIfSound(decision.view.require(deliveries, delivery), decision, new Settlement(decision, registry, hooks));
        },
      });
    }
  }

  private asHub(namespace: string, plan: (registry: Registry) => Plan<void>): Promise<void> {
    return this.log.submit({ namespace, name: HUB_PRINCIPAL }, { plan });
  }
}

function realignment(positions: readonly number[], registry: Registry): Plan<void> {
  return {
    needs: positions.flatMap(needsToRealign),
    decide: (decision) =>
      positions.map((position) => decision.attempt(() => realign(decision, registry, position))).forEach(unwrap),
  };
}

/** The descendants of `reached` that came after the position `walkedAt`, oldest first. */
function latecomers({ view }: Decision, reached: ReadonlySet<number>, walkedAt: number): number[] {
  const found = new Set<number>();
  const edges = view.rows(messageParents).filter(({ child }) => child > walkedAt);
  for (const { child, parent } of edges.sort((a, b) => a.child - b.child))
    if (reached.has(parent) || found.has(parent)) found.add(child);
  return [...found];
}
