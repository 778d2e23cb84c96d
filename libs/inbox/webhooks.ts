import { type Event, on, type Projection, type Proposal, Table, type WritableView } from '#log';
import { webhookAdded, webhookFailed, webhookRecovered, webhookReencrypted, webhookRemoved } from './events.js';
import { closeItem, items, openItem } from './items.js';

export interface Webhook {
  name: string;
  /** The position of the event that added it. A name can be reused, and this cannot. */
  position: number;
  /** Null takes every alert. */
  teams: string[] | null;
  groupForMs: number;
  /** The position of the event whose body holds its endpoint. */
  endpoint: number;
  /** The hub key that its endpoint is encrypted under. */
  kid: string;
}

export const webhooks = new Table<Webhook, 'name'>({
  name: 'webhooks',
  kind: 'registry',
  key: ['name'],
  columns: { name: 'text', position: 'bigint', teams: 'json', groupForMs: 'integer', endpoint: 'bigint', kid: 'text' },
});

/** The key of the item that is open while a webhook fails. */
export function failingItem({ name }: Pick<Webhook, 'name'>): { kind: 'WEBHOOK_FAILING'; subject: string } {
  return { kind: 'WEBHOOK_FAILING', subject: name };
}

function close(view: WritableView, { data }: Event<{ name: string }>): void {
  closeItem(view, failingItem(data));
}

export const webhooksProjection: Projection = {
  tables: [webhooks],
  reactions: [
    on(webhookAdded, {
      evolve: (view, { data: { name, teams, groupForMs, kid }, position }) =>
        view.put(webhooks, { name, position, teams, groupForMs, endpoint: position, kid }),
    }),
    on(webhookReencrypted, {
      evolve: (view, { data: { name, kid }, position }) =>
        view.put(webhooks, { ...view.require(webhooks, { name }), endpoint: position, kid }),
    }),
    on(webhookRemoved, { evolve: (view, { data }) => view.delete(webhooks, data) }),
    on(webhookRemoved, { evolve: close }),
    on(webhookFailed, {
      evolve: (view, event) => {
        const { name, error } = event.data;
        const teams = view.require(webhooks, { name }).teams ?? [];
        openItem(view, event, { ...failingItem({ name }), message: null, agent: null, teams, facts: { error } });
      },
    }),
    on(webhookRecovered, { evolve: close }),
  ],
};

/** Records that a webhook fails with `error`, or with null that it works, unless the log says so already. */
export function recordHealth({ name, position }: Webhook, error: string | null): Proposal<void> {
  const item = failingItem({ name });
  return {
    plan: () => ({
      needs: [items.row(item)],
      decide: (decision) => {
        // It may have been removed while its request was under way, and the name given to another.
        if (decision.view.get(webhooks, { name })?.position !== position) return;
        const isFailing = decision.view.get(items, item) !== undefined;
        if (error !== null && !isFailing) decision.append(webhookFailed, { name, error });
        if (error === null && isFailing) decision.append(webhookRecovered, { name });
      },
    }),
  };
}
