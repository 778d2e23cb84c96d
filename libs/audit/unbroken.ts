// Holds a database to the checkpoints that this machine has kept, before anything is signed or written.
import { originOf } from '#identity';
import { type Breach, Discontinued, type EventLog, type Registry } from '#log';
import type { SigningKey } from '#protocol';
import type { Checkpoint } from '#verifier';
import { anchorOf } from './anchor.js';
import type { KeptCheckpoints } from './kept-checkpoints.js';

/** Rejects if a log that has a checkpoint here is not in the database. It comes before any new log is started. */
export async function requireKeptLogs(log: EventLog, folder: KeptCheckpoints): Promise<void> {
  for (const [namespace, { size, origin }] of await folder.read()) {
    const registry = await log.registry(namespace);
    if (registry.position === 0) throw breachError({ namespace, known: size, found: 0 }, folder);
    requireSameLog(registry, origin, folder);
  }
}

/** Rejects, saying what to do, unless every log extends its anchor. Returns the anchors, by namespace. */
export async function requireUnbroken(
  log: EventLog,
  folder: KeptCheckpoints,
  keys: readonly SigningKey[],
): Promise<Map<string, Checkpoint>> {
  await requireKeptLogs(log, folder);
  const anchors = new Map<string, Checkpoint>();
  for (const [namespace, kept] of await folder.read()) {
    const anchor = await anchorOf(log, namespace, kept, keys);
    await explainingBreach(folder, () => log.continuity.confirm(namespace, anchor));
    anchors.set(namespace, anchor);
  }
  return anchors;
}

export function explainingBreach<T>(folder: KeptCheckpoints, work: () => Promise<T>): Promise<T> {
  return work().catch((error: unknown) => {
    throw error instanceof Discontinued ? breachError(error.breach, folder) : error;
  });
}

export function requireSameLog(registry: Registry, keptOrigin: string, folder: KeptCheckpoints): void {
  if (originOf(registry) === keptOrigin) return;
  throw new Error(
    `The database has the log ${originOf(registry)}, and ${folder.pathOf(registry.namespace)} is a checkpoint of ${keptOrigin}. ` +
      'Check DATABASE_URL, and give each database a --data folder of its own.',
  );
}

/** For the operator of a hub that will not go on. */
export function breachError({ namespace, known, found }: Breach, folder: KeptCheckpoints): Error {
  const path = folder.pathOf(namespace);
  if (found === 0) {
    return new Error(
      `The database has no log of the namespace ${namespace}, and this hub's checkpoint has it at position ${known}. ` +
        `Check DATABASE_URL. To move a log, run \`spine audit import\`. If it is gone for good, remove ${path}.`,
    );
  }
  const fault =
    found < known
      ? `The database is behind this hub's checkpoint: the log of ${namespace} ends at position ${found}, and had reached ${known}.`
      : `The log of ${namespace} has forked: the database cannot prove that its ${found} events extend this hub's checkpoint at ${known}.`;
  return new Error(
    `${fault} If it was restored on purpose, stop every hub and run \`spine audit recover\`. ` +
      `If not, it is the wrong database or was tampered with: keep ${path} as evidence.`,
  );
}
