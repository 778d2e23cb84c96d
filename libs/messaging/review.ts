import { type RawBuilder, sql } from 'kysely';
import type { Decision, EventLog, Registry } from '#log';
import { HUB_PRINCIPAL, unwrap } from '#protocol';
import { deliveries, type Delivery } from './deliveries.js';
import type { DeliveryKey } from './delivery-ref.js';
import type { Hooks } from './hooks.js';

/** Few enough that other commands wait only some tens of milliseconds for their turn. */
export const CHUNK = 500;

type Review = (delivery: Delivery, decision: Decision, registry: Registry) => void;

/**
 * Work without a bound, in chunks. It finds deliveries without a lock and has each decided again under it, so any
 * number of hubs may do the same at once. `where` must not select what `review` would leave as it is.
 */
export async function reviewDeliveries(
  log: EventLog,
  hooks: Hooks,
  job: { namespace: string; where(registry: Registry): RawBuilder<unknown>; review: Review; signal: AbortSignal },
): Promise<void> {
  const { namespace, review, signal } = job;
  let found: DeliveryKey[];
  do {
    const due = job.where(await log.registry(namespace));
    found = await log.database.rows(
      sql<DeliveryKey>`SELECT message, slot FROM deliveries WHERE namespace = ${namespace} AND ${due} LIMIT ${CHUNK}`,
    );
    if (found.length > 0) await reviewChunk(log, hooks, { namespace, keys: found, review });
  } while (found.length === CHUNK && !signal.aborted);
}

export async function reviewChunk(
  log: EventLog,
  hooks: Hooks,
  { namespace, keys, review }: { namespace: string; keys: readonly DeliveryKey[]; review: Review },
): Promise<void> {
  const outcomes = await log.submit(
    { namespace, name: HUB_PRINCIPAL },
    {
      plan: (registry) => ({
        needs: keys.map((key) => deliveries.row(key, hooks.needsToSettle)),
        decide: (decision) =>
          keys.map((key) =>
            decision.attempt(() => {
              const delivery = decision.view.get(deliveries, key);
              if (delivery) review(delivery, decision, registry);
            }),
          ),
      }),
    },
  );
  outcomes.forEach(unwrap);
}
