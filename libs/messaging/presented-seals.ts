import { keyObjectOf, keys, originOf } from '#identity';
import type { Registry } from '#log';
import {
  asRefusal,
  type Outcome,
  outcomeOf,
  parseSeal,
  quote,
  type Seal,
  sha256,
  SpineError,
  verifySeal,
} from '#protocol';

export interface VerifiedSeal extends Seal {
  /** The hash of the token, by which the log knows whether it has this seal. */
  readonly digest: string;
}

/** Verifies the seals of one call, and returns the way to find the one that a header falls under. */
export async function verifySeals(
  tokens: readonly string[],
  sender: string,
  registry: Registry,
): Promise<(header: string) => Outcome<VerifiedSeal>> {
  const checked = await Promise.all(
    tokens.map(async (token) => {
      const parsed = outcomeOf(() => parseSeal(token));
      if (parsed instanceof SpineError) return { lists: [], outcome: parsed };
      return { lists: parsed.headerHashes, outcome: await verify(parsed, sender, registry).catch(asRefusal) };
    }),
  );

  const byHeaderHash = new Map<string, Outcome<VerifiedSeal>>();
  for (const { lists, outcome } of checked) {
    for (const hash of lists)
      if (!byHeaderHash.has(hash) || !(outcome instanceof SpineError)) byHeaderHash.set(hash, outcome);
  }
  // A header that no readable seal lists most likely belongs to a broken one.
  const unlisted = (): SpineError =>
    checked.map(({ outcome }) => outcome).find((outcome) => outcome instanceof SpineError) ??
    new SpineError('SEAL_INVALID', 'No seal of this call lists the hash of this header in `msgs`.');
  return (header) => byHeaderHash.get(sha256(header)) ?? unlisted();
}

async function verify(seal: Seal, sender: string, registry: Registry): Promise<VerifiedSeal> {
  const key = registry.get(keys, seal);
  if (key?.principal !== sender) {
    throw new SpineError('SEAL_INVALID', `The seal's key ${quote(seal.kid)} is not one of ${sender}'s.`);
  }
  if (key.status !== 'ACTIVE') {
    throw new SpineError('SEAL_INVALID', `The seal's key is ${key.status.toLowerCase()}, and signs nothing new.`);
  }
  await verifySeal(seal, { key: keyObjectOf(key), sender, origin: originOf(registry) });
  return { ...seal, digest: sha256(seal.token) };
}
