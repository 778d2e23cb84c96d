import { Injectable } from '@nestjs/common';
import { type RawBuilder, sql } from 'kysely';
import { receivedBy } from '#contracts';
import { agents, keys } from '#identity';
import { EventLog, type Head, type Proposal, type Registry, SILENCE_MS } from '#log';
import { HUB_PRINCIPAL } from '#protocol';
import { deliveries, type DeliveryKey, isUnsettled, UNSETTLED } from './deliveries.js';
import { Hooks } from './hooks.js';
import { expiryOf } from './lease.js';
import { obstacleTo } from './routing.js';
import { Settlement } from './settlement.js';

const CHUNK = 500;

/**
 * Records what has already happened: leases that ran out, and deliveries that a change of the registry stranded.
 * It looks without a lock and decides again under it, so any number of hubs may sweep at once.
 */
@Injectable()
export class Sweeper {
  private readonly sweptRegistry = new Map<string, number>();

  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  async sweep(head: Head, signal: AbortSignal): Promise<void> {
    const { namespace, registryPosition } = head;
    const [first] = await this.log.database.rows(sql<{ expiresAtMs: number }>`
      SELECT expires_at_ms FROM deliveries WHERE namespace = ${namespace} AND state = 'LEASED' ORDER BY expires_at_ms LIMIT 1`);
    const nowMs = this.log.clock.estimateMs();
    if (first && first.expiresAtMs <= nowMs) {
      await this.reviewAll(namespace, () => expired(this.log.clock.estimateMs()), signal);
    } else if (first && nowMs - head.activeAtMs > SILENCE_MS / 3) {
      // While a lease is open, a quiet log must not be mistaken for an outage.
      await this.log.submit(
        { namespace, name: HUB_PRINCIPAL },
        { plan: () => ({ decide: (decision) => decision.pulse() }) },
      );
    }

    if (this.sweptRegistry.get(namespace) !== registryPosition) {
      await this.reviewAll(namespace, stranded, signal);
      this.sweptRegistry.set(namespace, registryPosition);
    }
  }

  /** The condition is made anew for each chunk, so that it never selects what `review` would no longer change. */
  private async reviewAll(
    namespace: string,
    condition: (registry: Registry) => RawBuilder<unknown>,
    signal: AbortSignal,
  ): Promise<void> {
    let found: DeliveryKey[];
    do {
      const due = condition(await this.log.registry(namespace));
      found = await this.log.database.rows(
        sql<DeliveryKey>`SELECT message, reader FROM deliveries WHERE namespace = ${namespace} AND ${due} LIMIT ${CHUNK}`,
      );
      if (found.length > 0) await this.log.submit({ namespace, name: HUB_PRINCIPAL }, review(found, this.hooks));
    } while (found.length === CHUNK && !signal.aborted);
  }
}

function review(found: readonly DeliveryKey[], hooks: Hooks): Proposal<void> {
  return {
    plan: (registry) => ({
      needs: found.map((key) => deliveries.row(key, hooks.needsToSettle)),
      decide: (decision) => {
        const settlement = new Settlement(decision, registry, hooks);
        for (const key of found) {
          const delivery = decision.view.get(deliveries, key);
          if (!delivery || !isUnsettled(delivery)) continue;
          const obstacle = obstacleTo(delivery, registry);
          if (obstacle) {
            settlement.deadLetter(delivery, obstacle);
          } else if (delivery.state === 'LEASED') {
            const expiresAtMs = expiryOf(delivery, decision, registry);
            if (decision.nowMs >= expiresAtMs) settlement.fail(delivery, { cause: 'LEASE_EXPIRED' });
            // Writing an outage's grace into the row takes it out of the next look.
            else decision.touch(deliveries, { ...delivery, expiresAtMs });
          }
        }
      },
    }),
  };
}

function expired(nowMs: number): RawBuilder<unknown> {
  return sql`state = 'LEASED' AND expires_at_ms <= ${nowMs} ORDER BY expires_at_ms`;
}

/** The condition under which `obstacleTo` finds one. */
function stranded(registry: Registry): RawBuilder<unknown> {
  const revoked = registry.rows(keys).flatMap(({ kid, status }) => (status === 'REVOKED' ? kid : []));
  const declared = registry
    .rows(agents)
    .flatMap((agent) => receivedBy(registry, agent).map(({ contract }) => `${agent.name} ${contract}`));
  return sql`${UNSETTLED}
    AND (kid = ANY(${revoked}::text[]) OR reader || ' ' || contract <> ALL(${declared}::text[]))`;
}
