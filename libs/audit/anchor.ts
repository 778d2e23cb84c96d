import { type EventLog, eventsOfTypes, parseEntry } from '#log';
import type { SigningKey } from '#protocol';
import { type Checkpoint, isSignedBy, parseCheckpoint } from '#verifier';
import { restoresOf } from './epochs.js';
import { hubKeyRotated } from './events.js';

/**
 * The checkpoint that a log must extend: the kept one, unless a later epoch frees the hub from it. That takes the word
 * of one of `keys`, since the database's is worth nothing. Where an older key began the epoch, the rotation has that word.
 */
export async function anchorOf(
  log: EventLog,
  namespace: string,
  kept: Checkpoint,
  keys: readonly SigningKey[],
): Promise<Checkpoint> {
  const registry = await log.registry(namespace);
  const restore = restoresOf(registry).at(-1);
  if (!restore || restore.epoch <= kept.epoch) return kept;

  const rotations = await eventsOfTypes(log.database, namespace, [hubKeyRotated.type], Number.MAX_SAFE_INTEGER);
  const notes = [restore, ...rotations.map(({ entry }) => parseEntry<{ checkpoint: string }>(entry).data)];
  const vouched = notes
    .map(({ checkpoint }) => parseCheckpoint(checkpoint))
    .findLast(
      (later) =>
        later.origin === kept.origin &&
        later.epoch > kept.epoch &&
        keys.some(({ publicJwk: jwk }) => isSignedBy(later, { name: kept.origin, jwk })),
    );
  return vouched ?? kept;
}
