import { randomUUID } from 'node:crypto';
import type { EventLog } from '#log';
import { DEFAULT_NAMESPACE, HUB_PRINCIPAL, type PublicJwk } from '#protocol';
import { namespaceCreated, operatorRegistered } from './events.js';
import { addKey } from './registration.js';

export const FIRST_OPERATOR = 'admin';

/** The namespaces that have a log: `default` first, and the rest by name. */
export async function startedNamespaces(log: EventLog): Promise<string[]> {
  const names = (await log.poll()).flatMap(({ namespace, position }) => (position > 0 ? namespace : []));
  return names.sort((a, b) => Number(b === DEFAULT_NAMESPACE) - Number(a === DEFAULT_NAMESPACE));
}

/** Starts a namespace's log with its origin, the hub's key and one admin. If it has been started, nothing happens. */
export async function createNamespace(
  log: EventLog,
  namespace: string,
  firstKeys: { hub: PublicJwk; admin: PublicJwk },
): Promise<void> {
  await log.open(namespace);
  await log.submit(
    { namespace, name: HUB_PRINCIPAL },
    {
      plan: () => ({
        decide: (decision) => {
          if (decision.position > 0) return;
          decision.append(namespaceCreated, { name: namespace, origin: `spine/${namespace}/${randomUUID()}` });
          const hubFault = addKey(decision, HUB_PRINCIPAL, firstKeys.hub);
          decision.append(operatorRegistered, { name: FIRST_OPERATOR, roles: ['admin'], teams: null });
          const fault = hubFault ?? addKey(decision, FIRST_OPERATOR, firstKeys.admin);
          if (fault) throw new Error(`Cannot create the namespace ${namespace}: a key ${fault}.`);
        },
      }),
    },
  );
}
