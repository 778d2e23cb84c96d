import { Injectable } from '@nestjs/common';
import { type RawBuilder, sql } from 'kysely';
import { receivedBy } from '#contracts';
import { agents, keys } from '#identity';
import { type Decision, EventLog, type Head, type Registry, SILENCE_MS } from '#log';
import { HUB_PRINCIPAL } from '#protocol';
import { deliveries, type Delivery, HELD_REPLY, isUnsettled, UNSETTLED } from './deliveries.js';
import { NOBODY } from './delivery-ref.js';
import { Hooks } from './hooks.js';
import { expiryOf } from './lease.js';
import { obstacleTo } from './routing.js';
import { reviewDeliveries } from './review.js';
import { Settlement } from './settlement.js';

/** When the first lease and the first deadline of a namespace run out. */
interface Due {
  expiresAtMs: number | null;
  deadlineAtMs: number | null;
}

/**
 * Records what has already happened: leases and deadlines that ran out, and deliveries that a change of the registry stranded.
 * It looks without a lock and decides again under it, so any number of hubs may sweep at once.
 */
@Injectable()
export class Sweeper {
  private readonly due = new Map<string, Due & { position: number }>();
  private readonly sweptRegistry = new Map<string, number>();

  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  async sweep(head: Head, signal: AbortSignal): Promise<void> {
    const { namespace, registryPosition } = head;
    const { expiresAtMs, deadlineAtMs } = await this.nextDue(head);
    const reviewAll = (where: (registry: Registry) => RawBuilder<unknown>): Promise<void> =>
      reviewDeliveries(this.log, this.hooks, { namespace, where, review: this.review, signal });

    const nowMs = this.log.clock.estimateMs();
    if (deadlineAtMs !== null && deadlineAtMs <= nowMs) await reviewAll(() => overdue(this.log.clock.estimateMs()));
    if (expiresAtMs !== null && expiresAtMs <= nowMs) {
      await reviewAll(() => expired(this.log.clock.estimateMs()));
    } else if (expiresAtMs !== null && nowMs - head.activeAtMs > SILENCE_MS / 3) {
      // While a lease is open, a quiet log must not be mistaken for an outage.
      await this.log.submit(
        { namespace, name: HUB_PRINCIPAL },
        { plan: () => ({ decide: (decision) => decision.pulse() }) },
      );
    }

    if (this.sweptRegistry.get(namespace) !== registryPosition) {
      await reviewAll(stranded);
      this.sweptRegistry.set(namespace, registryPosition);
    }
  }

  /** Only an event can bring either nearer, so a namespace that is quiet costs no query until one is due. */
  private async nextDue({ namespace, position }: Head): Promise<Due> {
    const known = this.due.get(namespace);
    const dueAtMs = Math.min(known?.expiresAtMs ?? Infinity, known?.deadlineAtMs ?? Infinity);
    if (known?.position === position && this.log.clock.estimateMs() < dueAtMs) return known;
    const [due = { expiresAtMs: null, deadlineAtMs: null }] = await this.log.database.rows(sql<Due>`
      SELECT
        (SELECT min(expires_at_ms) FROM deliveries WHERE namespace = ${namespace} AND state = 'LEASED') AS expires_at_ms,
        (SELECT min(deadline_at_ms) FROM deliveries WHERE namespace = ${namespace}) AS deadline_at_ms`);
    this.due.set(namespace, { ...due, position });
    return due;
  }

  private readonly review = (delivery: Delivery, decision: Decision, registry: Registry): void => {
    if (!isUnsettled(delivery)) return;
    const settlement = new Settlement(decision, registry, this.hooks);
    const obstacle = obstacleTo(delivery, registry, decision.nowMs);
    if (obstacle) {
      settlement.deadLetter(delivery, obstacle);
    } else if (delivery.state === 'LEASED') {
      const expiresAtMs = expiryOf(delivery, decision, registry);
      if (decision.nowMs >= expiresAtMs) settlement.fail(delivery, { cause: 'LEASE_EXPIRED', retry: true });
      // Writing an outage's grace into the row takes it out of the next look.
      else decision.touch(deliveries, { ...delivery, expiresAtMs });
    }
  };
}

function overdue(nowMs: number): RawBuilder<unknown> {
  return sql`deadline_at_ms <= ${nowMs} ORDER BY deadline_at_ms`;
}

function expired(nowMs: number): RawBuilder<unknown> {
  return sql`state = 'LEASED' AND expires_at_ms <= ${nowMs} ORDER BY expires_at_ms`;
}

/** The condition under which `obstacleTo` finds one in the registry. */
function stranded(registry: Registry): RawBuilder<unknown> {
  const revoked = registry.rows(keys).flatMap(({ kid, status }) => (status === 'REVOKED' ? kid : []));
  const declared = registry
    .rows(agents)
    .flatMap((agent) =>
      receivedBy(registry, agent).flatMap(({ contract }) => [`${agent.name} ${contract}`, `${NOBODY} ${contract}`]),
    );
  const isReply = sql`(tags::jsonb @> to_jsonb(${HELD_REPLY}::text)) IS TRUE`;
  return sql`${UNSETTLED}
    AND (kid = ANY(${revoked}::text[]) OR caller_kid = ANY(${revoked}::text[])
      OR (reader || ' ' || contract <> ALL(${declared}::text[]) AND NOT ${isReply}))`;
}
