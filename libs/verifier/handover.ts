// A handover is a checkpoint with one more line, which names the hub's next key. A plain checkpoint over `key.added`
// would not do: a hub signs whatever is appended to its database, and so would vouch for an intruder's key.
import type { SigningKey } from '#protocol';
import { type Checkpoint, formatCheckpoint, parseCheckpoint, type SignedCheckpoint } from './checkpoint.js';
import { formatVerifierKey, isSignedBy, parseVerifierKey, signNote, type VerifierKey } from './note.js';

export interface Handover extends SignedCheckpoint {
  readonly successor: VerifierKey;
}

/** The successor signs too. By that, hubs which hold only the new key know the log for theirs. */
export function signHandover(checkpoint: Checkpoint, successor: SigningKey, former: readonly SigningKey[]): string {
  const named = formatVerifierKey({ name: checkpoint.origin, jwk: successor.publicJwk });
  return signNote(`${formatCheckpoint(checkpoint)}successor ${named}\n`, checkpoint.origin, ...former, successor);
}

/** It checks no signature. */
export function parseHandover(text: string): Handover {
  const checkpoint = parseCheckpoint(text);
  const [, named] = /\nsuccessor (\S+)\n$/.exec(checkpoint.text) ?? [];
  if (named === undefined) throw new Error('its checkpoint names no successor');
  return { ...checkpoint, successor: parseVerifierKey(named) };
}

/** The last key that `key` leads to, by handovers that are each signed by the key before. A leaked key leads nowhere. */
export function followHandovers(
  key: VerifierKey,
  handovers: readonly Handover[],
  hasLeaked: (key: VerifierKey) => boolean,
): VerifierKey {
  return handovers.reduce((last, next) => (!hasLeaked(last) && isSignedBy(next, last) ? next.successor : last), key);
}
