import { keys } from '#identity';
import { webhookAdded, webhookReencrypted } from '#inbox';
import { type EventLog, eventsOfTypes, parseEntry } from '#log';
import { HUB_PRINCIPAL } from '#protocol';
import { removeText } from './removal.js';
import { recordRequest } from './request.js';
import { texts } from './texts.js';

const TYPES = [webhookAdded.type, webhookReencrypted.type];

/** Erases every webhook's endpoint that a revoked hub key would open, those of removed webhooks too. */
export function eraseExposedEndpoints(log: EventLog, namespace: string): Promise<void> {
  return log.submit(
    { namespace, name: HUB_PRINCIPAL },
    {
      plan: async (registry) => {
        const exposed = (await eventsOfTypes(log.database, namespace, TYPES, registry.position)).filter(
          ({ entry }) => registry.get(keys, parseEntry<{ kid: string }>(entry).data)?.status === 'REVOKED',
        );
        return {
          needs: exposed.map(({ position }) => texts.row({ position })),
          decide: (decision) => {
            const left = exposed.flatMap(({ position }) => decision.view.get(texts, { position }) ?? []);
            if (left.length === 0) return;
            const request = recordRequest(decision, 'WEBHOOK', 'The hub key that encrypted them was revoked.');
            for (const text of left) removeText(text, decision, request);
          },
        };
      },
    },
  );
}
