import { type Decision, erasable, type EventLog } from '#log';
import { HUB_PRINCIPAL, type PublicJwk, requireReason, type SigningKey, SpineError, thumbprint } from '#protocol';
import { adminRecovered } from './events.js';
import { isHubKey } from './hub-key.js';
import { keysOf } from './keys.js';
import { operators } from './principals.js';
import { addKey, endKey, registerOperator } from './registration.js';

export interface AdminRecovery {
  namespace: string;
  operator: string;
  reason: string;
}

export interface RecoveredAdmin {
  /** What the operator was until now. `lesser` is one without the role admin, or with only some teams. */
  was: 'admin' | 'lesser' | 'retired' | 'absent';
  /** The operator's other active keys. Each is an admin's now. */
  otherKeys: string[];
  revokedKeys: string[];
}

/** Makes `jwk` a key of an admin of all teams, on the word of whoever holds the hub's key. */
export function recoverAdmin(
  log: EventLog,
  hubKey: SigningKey,
  { namespace, operator: name, reason }: AdminRecovery,
  jwk: PublicJwk,
): Promise<RecoveredAdmin> {
  requireReason(reason, 'an admin needs a new key');
  const body = erasable({ reason });
  return log.submit(
    { namespace, name: HUB_PRINCIPAL },
    {
      plan: (registry) => {
        if (!isHubKey(registry, hubKey)) {
          throw new SpineError(
            'FORBIDDEN',
            `The log of ${namespace} does not list the key ${hubKey.kid} as the hub's.`,
          );
        }
        const held = keysOf(registry, name);
        return {
          decide: (decision) => {
            decision.append(adminRecovered, { operator: name, kid: thumbprint(jwk), digest: body.digest }, body);
            const was = makeAdmin(decision, name, jwk);
            // Retiring the operator had stopped these. They must not come back with it.
            const revoked = was === 'retired' ? held.filter(({ status }) => status !== 'REVOKED') : [];
            for (const key of revoked) endKey(decision, key, 'revoked');
            const others = held.filter((key) => key.status === 'ACTIVE' && !revoked.includes(key));
            return { was, otherKeys: others.map(({ kid }) => kid), revokedKeys: revoked.map(({ kid }) => kid) };
          },
        };
      },
    },
  );
}

function makeAdmin(decision: Decision, name: string, jwk: PublicJwk): RecoveredAdmin['was'] {
  const before = decision.view.get(operators, { name });
  const roles = [...new Set([...(before?.roles ?? []), 'admin' as const])];
  const [issue] = registerOperator(decision, { name, roles, keys: [], retired: false });
  const fault = issue ? `its ${issue.path.slice(1)} ${issue.message}` : addKey(decision, name, jwk);
  if (fault) throw new SpineError('BAD_REQUEST', `${name} cannot be made an admin: ${fault}. Choose another operator.`);

  if (!before) return 'absent';
  if (before.retired) return 'retired';
  return before.teams === null && before.roles.includes('admin') ? 'admin' : 'lesser';
}
