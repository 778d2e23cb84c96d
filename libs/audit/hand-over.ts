import { addKey, endKey, isHubKey, keys, keysOf, originOf } from '#identity';
import { planReencryption, type Reencrypted } from '#inbox';
import type { EventLog, Registry } from '#log';
import { HUB_PRINCIPAL, type SigningKey } from '#protocol';
import { formatVerifierKey, signHandover } from '#verifier';
import { epochOf } from './epochs.js';
import { hubKeyRotated } from './events.js';

/** The keys that a log may list as the hub's, on the machine that is to replace them. */
export interface FormerKeys {
  held: readonly SigningKey[];
  hasLeaked(kid: string): boolean;
  /** The operator's word that a key which is not held is lost, and not merely on another machine. */
  othersAreLost: boolean;
}

export interface HandedOver extends Reencrypted {
  namespace: string;
  verifierKey: string;
}

/** Rejects, saying what to do, unless `key` may take over this log, or has. Undefined is a key that is yet to be made. */
export function requireSuccession(registry: Registry, key: SigningKey | undefined, former: FormerKeys): void {
  const { namespace } = registry;
  if (key && registry.get(keys, key) && !isHubKey(registry, key)) {
    throw new Error(
      `The key ${key.kid} has ended in the log of ${namespace}, or is not the hub's. Move its file away, and use the hub's present key.`,
    );
  }
  const missing = keysOf(registry, HUB_PRINCIPAL).find(
    ({ kid, status }) => status === 'ACTIVE' && ![key, ...former.held].some((held) => held?.kid === kid),
  );
  if (!missing || former.othersAreLost) return;
  throw new Error(
    `The log of ${namespace} has the hub key ${missing.kid}, and this machine does not. ` +
      'Check --data and SPINE_HUB_KEY, or run this where that key is. If nobody has it, add --lost-key.',
  );
}

/** Makes `key` the hub's only key in one log, in one transaction. Where it is that already, nothing is appended. */
export function handOver(log: EventLog, namespace: string, key: SigningKey, former: FormerKeys): Promise<HandedOver> {
  return log.submit(
    { namespace, name: HUB_PRINCIPAL },
    {
      plan: async (registry) => {
        requireSuccession(registry, key, former);
        const others = keysOf(registry, HUB_PRINCIPAL).filter(({ kid }) => kid !== key.kid);
        const tree = await log.continuity.confirm(namespace);
        const origin = originOf(registry);
        // A signature that a thief could have made as well would only mislead.
        const signers = former.held.filter(
          (held) => held.kid !== key.kid && isHubKey(registry, held) && !former.hasLeaked(held.kid),
        );
        const checkpoint = signHandover({ ...tree, origin, epoch: epochOf(registry, tree.size) }, key, signers);
        const reencryption = await planReencryption(log.database, registry, key, former.held);
        const verifierKey = formatVerifierKey({ name: origin, jwk: key.publicJwk });
        return {
          decide: (decision) => {
            const fault = addKey(decision, HUB_PRINCIPAL, key.publicJwk);
            if (fault) throw new Error(`The hub's new key ${fault}.`);
            if (others.some(({ status }) => status === 'ACTIVE'))
              decision.append(hubKeyRotated, { kid: key.kid, checkpoint });
            for (const other of others) endKey(decision, other, former.hasLeaked(other.kid) ? 'revoked' : 'retired');
            return { namespace, verifierKey, ...reencryption.decide(decision) };
          },
        };
      },
    },
  );
}
