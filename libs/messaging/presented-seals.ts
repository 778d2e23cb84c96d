import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Access, keyObjectOf, keys, originOf, requireHubKey } from '#identity';
import { type Outcome, outcomeOf, parseSeal, quote, type Seal, sha256, SpineError, verifySeal } from '#protocol';

/** An ack may have a thousand, and the hub must go on answering meanwhile. */
const SEALS_PER_TURN = 16;

export interface VerifiedSeal extends Seal {
  /** The hash of the token, by which the log knows whether it has this seal. */
  readonly digest: string;
}

/** Verifies the seals of one call, and returns the way to find the one that a header falls under. */
export async function verifySeals(
  tokens: readonly string[],
  access: Access,
): Promise<(header: string) => Outcome<VerifiedSeal>> {
  access.requireAgent();
  const checked: { lists: Iterable<string>; outcome: Outcome<VerifiedSeal> }[] = [];
  for (const token of tokens) {
    const parsed = outcomeOf(() => parseSeal(token));
    if (parsed instanceof SpineError) checked.push({ lists: [], outcome: parsed });
    else checked.push({ lists: parsed.headerHashes, outcome: outcomeOf(() => verify(parsed, access)) });
    if (checked.length % SEALS_PER_TURN === 0) await nextTurn();
  }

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

function verify(seal: Seal, access: Access): VerifiedSeal {
  const { caller, registry } = access;
  if (seal.attestedBy === 'gateway') requireGatewayCall(seal, access);
  const signer = seal.attestedBy === 'gateway' ? seal.iss : caller.name;
  const key = registry.get(keys, seal);
  if (key?.principal !== signer) {
    throw new SpineError('SEAL_INVALID', `The seal's key ${quote(seal.kid)} is not one of ${signer}'s.`);
  }
  if (key.status !== 'ACTIVE') {
    throw new SpineError('SEAL_INVALID', `The seal's key is ${key.status.toLowerCase()}, and signs nothing new.`);
  }
  verifySeal(seal, { key: keyObjectOf(key), sender: caller.name, origin: originOf(registry) });
  return Object.assign(seal, { digest: sha256(seal.token) });
}

/** The caller's key stands in for a signature, so it must be one that could have signed. */
function requireGatewayCall(seal: Seal, { caller, registry }: Access): void {
  // Every reader is shown such seals. Taking them only from inside keeps the mark true: a gateway saw this very call.
  if (!caller.viaGateway) {
    throw new SpineError('SEAL_INVALID', "The seal is the hub's, which only its gateways present. Use your own key.");
  }
  requireHubKey(registry, seal);
  if (registry.get(keys, { kid: seal.callerKid ?? '' })?.status === 'ACTIVE') return;
  throw new SpineError(
    'UNAUTHENTICATED',
    'The key behind this token is retired, and sends nothing new. Get a token with an active key.',
  );
}
