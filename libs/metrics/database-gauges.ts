import { Gauge, Registry } from 'prom-client';
import type { Reading } from './reading.js';
import { SEAM_LABELS } from './seam.js';

/** One reading as gauges. They are made anew from each, so a seam whose queue has emptied has none. */
export function databaseGauges({ heads, seams, oldestTransactionS, oldestSnapshotAge }: Reading): Registry {
  const registry = new Registry();
  const gauge = (name: string, help: string, labelNames: readonly string[] = []): Gauge =>
    new Gauge({ name, help, labelNames, registers: [registry] });

  const backlog = gauge('spine_backlog', 'Deliveries that are queued, held or leased.', [...SEAM_LABELS, 'state']);
  const oldest = gauge('spine_oldest_waiting_seconds', 'How long the oldest queued delivery has waited.', SEAM_LABELS);
  const dead = gauge('spine_open_dead_letters', 'Dead letters that wait for a person.', SEAM_LABELS);
  for (const { seam, deliveries, oldestWaitMs } of seams) {
    for (const state of ['QUEUED', 'HELD', 'LEASED'] as const)
      backlog.set({ state: state.toLowerCase(), ...seam }, deliveries[state]);
    oldest.set(seam, oldestWaitMs / 1000);
    dead.set(seam, deliveries.DEAD);
  }

  const positions = gauge('spine_log_position', "The position of a namespace's last event.", ['namespace']);
  for (const { namespace, position } of heads) positions.set({ namespace }, position);
  gauge(
    'spine_database_oldest_transaction_seconds',
    "The age of the oldest open transaction that the hub's role can see.",
  ).set(oldestTransactionS);
  gauge('spine_database_oldest_snapshot_transactions', 'Transactions since the oldest open snapshot, of any role.').set(
    oldestSnapshotAge,
  );
  return registry;
}
