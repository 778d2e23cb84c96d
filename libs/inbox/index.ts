// What waits for a person, and the alerts that tell them. The layers above fill both from their own projections.
import type { Capability } from '#log';
import { alerts } from './alerts.js';
import { Courier } from './courier.js';
import { Dispatcher } from './dispatcher.js';
import { Endpoints } from './endpoints.js';
import * as events from './events.js';
import { items } from './items.js';
import { ListInboxHandler } from './list-inbox.js';
import { AddWebhookHandler, ListWebhooksHandler, RemoveWebhookHandler } from './manage-webhooks.js';
import { InboxResolver } from './resolver.js';
import { typeDefs } from './schema.js';
import { webhooksProjection } from './webhooks.js';

export { raiseAlert } from './alerts.js';
export { webhookAdded, webhookReencrypted } from './events.js';
export { closeItem, type Item, openItem } from './items.js';
export { planReencryption, type Reencrypted } from './reencrypt.js';
export { teamsOf } from './teams.js';
export { webhooks } from './webhooks.js';
export { Dispatcher };

export const inbox: Capability = {
  events: Object.values(events),
  projections: [{ tables: [items, alerts], reactions: [] }, webhooksProjection],
  typeDefs,
  providers: [
    InboxResolver,
    ListInboxHandler,
    AddWebhookHandler,
    RemoveWebhookHandler,
    ListWebhooksHandler,
    Endpoints,
    Courier,
    Dispatcher,
  ],
};
