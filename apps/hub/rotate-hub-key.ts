import { type HandedOver, handOver, type KeptCheckpoints, requireSuccession, requireUnbroken } from '#audit';
import { eraseExposedEndpoints } from '#erasure';
import { startedNamespaces } from '#identity';
import type { EventLog } from '#log';
import type { HubKeyFiles } from './hub-key-files.js';

export interface Rotation {
  /** The old key has leaked. */
  revoke?: boolean;
  /** Go on where a log's key is not on this machine. */
  lostKey?: boolean;
}

export interface Rotated {
  file: string;
  kid: string;
  /** Where the old key is now. Null where it was lost. */
  keptAs: string | null;
  namespaces: HandedOver[];
}

/** The new key is on disk first and takes the old one's place last, so a run that is cut short is finished by the next. */
export async function rotate(
  log: EventLog,
  files: HubKeyFiles,
  checkpoints: KeptCheckpoints,
  rotation: Rotation,
): Promise<Rotated> {
  const { current, next } = files;
  const former = files.formerKeys(rotation);
  let left = await startedNamespaces(log);
  if (left.length === 0) throw new Error(`There is no log in ${log.database.engine.location}, so no key to rotate.`);
  // The new key signs a checkpoint of each log, and must not vouch for one that was rolled back.
  await requireUnbroken(log, checkpoints, [current ?? [], next ?? []].flat());
  for (const namespace of left) requireSuccession(await log.registry(namespace), next, former);

  const { key, keptAs } = files.beginRotation(former);
  const done = new Map<string, HandedOver>();
  while (left.length > 0) {
    for (const namespace of left) {
      done.set(namespace, await handOver(log, namespace, key, former));
      await eraseExposedEndpoints(log, namespace);
    }
    // A running hub may have created one meanwhile.
    left = (await startedNamespaces(log)).filter((namespace) => !done.has(namespace));
  }
  files.finishRotation();
  return { file: files.path, kid: key.kid, keptAs, namespaces: [...done.values()] };
}
