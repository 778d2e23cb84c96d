import type { Session } from '#database';
import type { Plan, Registry } from '#log';
import type { SigningKey } from '#protocol';
import { encryptEndpoint, readEndpoint } from './endpoints.js';
import { webhookReencrypted } from './events.js';
import { webhooks } from './webhooks.js';

export interface Reencrypted {
  reencrypted: string[];
  /** The webhooks whose endpoints none of the keys opens. They must be added again. */
  unreadable: string[];
}

/** Puts every endpoint under `key`. A webhook keeps its position, and so its cursor. */
export async function planReencryption(
  session: Session,
  registry: Registry,
  key: SigningKey,
  former: readonly SigningKey[],
): Promise<Plan<Reencrypted>> {
  const { namespace } = registry;
  const stale = registry.rows(webhooks).filter(({ kid }) => kid !== key.kid);
  const moves = await Promise.all(
    stale.map(async (webhook) => {
      const { name } = webhook;
      const holder = former.find(({ kid }) => kid === webhook.kid);
      const endpoint = holder && (await readEndpoint(session, holder, namespace, webhook));
      return { name, body: endpoint && (await encryptEndpoint(key, namespace, name, endpoint)) };
    }),
  );
  return {
    decide: (decision) => {
      for (const { name, body } of moves) {
        if (body) decision.append(webhookReencrypted, { name, kid: key.kid, digest: body.digest }, body);
      }
      return {
        reencrypted: moves.flatMap(({ name, body }) => (body ? name : [])),
        unreadable: moves.flatMap(({ name, body }) => (body ? [] : name)),
      };
    },
  };
}
