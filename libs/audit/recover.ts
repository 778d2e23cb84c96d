import { sql } from 'kysely';
import { isHubKey, originOf, startedNamespaces } from '#identity';
import { erasable, type EventLog, extendsTree, treeHeadOf } from '#log';
import { type Hooks, reviewDeliveries, Settlement } from '#messaging';
import { HUB_PRINCIPAL, requireReason, type SigningKey, SpineError } from '#protocol';
import { type Checkpoint, signCheckpoint } from '#verifier';
import { epochOf, isDeliveryPaused } from './epochs.js';
import { epochStarted } from './events.js';
import { type FormerKeys, type HandedOver, handOver, requireSuccession } from './hand-over.js';
import type { KeptCheckpoints } from './kept-checkpoints.js';
import { requireSameLog } from './unbroken.js';

export interface Recovery {
  reason: string;
  /** Without it, every namespace. */
  namespace?: string | undefined;
  /** The operator's own knowledge of the lost stretch, which may be better than the kept checkpoint's. */
  lostFrom?: number | undefined;
  lostUntil?: number | undefined;
}

export interface Recovered {
  namespace: string;
  epoch: number;
  position: number;
  lostFrom: number;
  lostUntil: number | null;
  leasesVoided: number;
  /** Where the backup is older than the hub's key, the rotation is made again. */
  rotation?: HandedOver;
}

/** Starts a new epoch in each log. `gone` are the namespaces that were created after the backup. */
export async function recover(
  log: EventLog,
  hooks: Hooks,
  { folder, key, former }: { folder: KeptCheckpoints; key: SigningKey; former: FormerKeys },
  recovery: Recovery,
): Promise<{ recovered: Recovered[]; gone: string[] }> {
  const kept = await folder.read();
  const present = await startedNamespaces(log);
  const isChosen = (name: string): boolean => name === (recovery.namespace ?? name);
  const chosen = present.filter(isChosen);
  if (chosen.length === 0) {
    const what = recovery.namespace === undefined ? 'no log' : `no namespace ${recovery.namespace}`;
    throw new Error(`There is ${what} in ${log.database.engine.location}, so there is nothing to recover.`);
  }
  if (chosen.length > 1 && (recovery.lostFrom ?? recovery.lostUntil) !== undefined) {
    throw new Error(`A position belongs to one namespace. Choose it with --namespace: ${chosen.join(', ')}.`);
  }
  for (const namespace of chosen) {
    const registry = await log.registry(namespace);
    requireSameLog(registry, kept.get(namespace)?.origin ?? originOf(registry), folder);
    requireSuccession(registry, key, former);
  }

  const recovered: Recovered[] = [];
  for (const namespace of chosen) {
    const started = await startEpoch(log, namespace, key, kept.get(namespace), recovery);
    // It covers the new epoch's event, so that restoring the same backup again is noticed too.
    const { head, registry } = await log.snapshot(namespace);
    await folder.write(
      namespace,
      signCheckpoint({ ...treeHeadOf(head), origin: originOf(registry), epoch: started.epoch }, key),
    );
    const rotated = isHubKey(registry, key) ? {} : { rotation: await handOver(log, namespace, key, former) };
    recovered.push({ namespace, ...started, ...rotated, leasesVoided: await voidLeases(log, hooks, namespace) });
  }
  const gone = [...kept.keys()].filter((name) => isChosen(name) && !present.includes(name));
  for (const namespace of gone) await folder.setAside(namespace);
  return { recovered, gone };
}

async function startEpoch(
  log: EventLog,
  namespace: string,
  key: SigningKey,
  kept: Checkpoint | undefined,
  { reason, ...given }: Recovery,
): Promise<Omit<Recovered, 'namespace' | 'leasesVoided'>> {
  requireReason(reason, 'the database was restored');
  const { head, registry } = await log.snapshot(namespace);
  const tree = treeHeadOf(head);
  const isIntact = !kept || (await extendsTree(log.database, namespace, kept, tree));
  // Two roots do not tell where a log has forked, so then any earlier position may have changed its meaning.
  const lostFrom = given.lostFrom ?? (isIntact || kept.size > tree.size ? tree.size + 1 : 1);
  if (lostFrom > tree.size + 1) {
    throw new SpineError(
      'BAD_REQUEST',
      `The log of ${namespace} ends at ${tree.size}, so the loss began at ${tree.size + 1} or before.`,
    );
  }
  const reached = Math.max(given.lostUntil ?? 0, isIntact ? 0 : kept.size);
  // The kept checkpoint counts too, since the backup may be older than an earlier recovery.
  const epoch = Math.max(epochOf(registry), kept?.epoch ?? 0) + 1;
  const checkpoint = signCheckpoint({ ...tree, origin: originOf(registry), epoch }, key);
  const started = { epoch, lostFrom, lostUntil: reached >= lostFrom ? reached : null };
  const body = erasable({ reason });

  const position = await log.submit(
    { namespace, name: HUB_PRINCIPAL },
    {
      plan: () => ({
        decide: (decision) => {
          if (decision.position === tree.size)
            return decision.append(epochStarted, { ...started, checkpoint, digest: body.digest }, body);
          throw new SpineError(
            'UNAVAILABLE',
            `A hub is still writing to ${namespace}. Stop every hub, and recover again.`,
          );
        },
      }),
    },
  );
  return { ...started, position };
}

/**
 * Hands back the leases that were open at the backup, without using up an attempt, and returns how many. A hub does
 * this too as it starts, in case a recovery was cut short.
 */
export async function voidLeases(log: EventLog, hooks: Hooks, namespace: string): Promise<number> {
  const voided = new Set<string | null>();
  await reviewDeliveries(log, hooks, {
    namespace,
    where: (registry) => (isDeliveryPaused(registry) ? sql`state = 'LEASED'` : sql`false`),
    review: (delivery, decision, registry) => {
      if (delivery.state !== 'LEASED' || !isDeliveryPaused(registry)) return;
      new Settlement(decision, registry, hooks).release(delivery);
      // A set, since a decision may be made more than once.
      voided.add(delivery.lease);
    },
    signal: new AbortController().signal,
  });
  return voided.size;
}
