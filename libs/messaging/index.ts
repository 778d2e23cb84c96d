// Messages from admission to settlement: seals, deliveries, leases, holds, marks and dead letters.
import type { Capability } from '#log';
import { AckHandler } from './ack.js';
import { ClaimHandler, StreamDeliveriesHandler } from './claim.js';
import { ListDeadLettersHandler } from './dead-letters.js';
import { deliveriesProjection } from './deliveries.js';
import * as events from './events.js';
import { deadLetterItemsProjection, InboxItemResolver, inboxTypeDefs } from './inbox-items.js';
import { ExtendHandler, NackHandler, ReleaseHandler } from './lease-commands.js';
import { messagesProjection } from './messages.js';
import { PublishHandler } from './publish.js';
import { refusalsProjection } from './refusals.js';
import { DiscardHandler, RedriveAllHandler, RedriveHandler } from './resolve-dead-letters.js';
import { MessagingResolver } from './resolver.js';
import { typeDefs } from './schema.js';
import { Sweeper } from './sweeper.js';

export { type Backlog, hasWork, type Queue, readBacklog, sampleOf } from './backlog.js';
export { deliveries, type Delivery, refOf } from './deliveries.js';
export { deliveryRedriven, holdLifted, holdPlaced, messagePublished } from './events.js';
export { type AdmitHook, Hooks, type RouteHook, type SettleHook } from './hooks.js';
export { MessageReader, type MessageView } from './message-view.js';
export { messages } from './messages.js';
export { revisionOf } from './revision.js';
export { type Sight, sightOf } from './visibility.js';
export { Sweeper };

export const messaging: Capability = {
  events: Object.values(events),
  projections: [messagesProjection, deliveriesProjection, refusalsProjection, deadLetterItemsProjection],
  typeDefs: typeDefs + inboxTypeDefs,
  providers: [
    MessagingResolver,
    InboxItemResolver,
    PublishHandler,
    ClaimHandler,
    StreamDeliveriesHandler,
    AckHandler,
    NackHandler,
    ExtendHandler,
    ReleaseHandler,
    ListDeadLettersHandler,
    RedriveHandler,
    RedriveAllHandler,
    DiscardHandler,
    Sweeper,
  ],
};
