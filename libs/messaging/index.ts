// Messages from admission to settlement: seals, deliveries, leases, holds, marks and dead letters.
import type { Capability } from '#log';
import { AckHandler } from './ack.js';
import { businessKeysProjection } from './business-keys.js';
import { ClaimHandler, StreamDeliveriesHandler } from './claim.js';
import { ClaimLoop } from './claim-loop.js';
import { ListDeadLettersHandler } from './dead-letters.js';
import { deliveriesProjection } from './delivery-states.js';
import { erasedProjection } from './erased.js';
import * as events from './events.js';
import { inboxItemsProjection } from './inbox-items.js';
import { InboxItemResolver, inboxTypeDefs } from './inbox-resolver.js';
import { ExtendHandler, NackHandler, ReleaseHandler } from './lease-commands.js';
import { LeaseCounts } from './lease-count.js';
import { messagesProjection } from './messages.js';
import { PublishHandler } from './publish.js';
import { refusalsProjection } from './refusals.js';
import { DiscardHandler, RedriveAllHandler, RedriveHandler } from './resolve-dead-letters.js';
import { MessagingResolver } from './resolver.js';
import { typeDefs } from './schema.js';
import { QueuePoller } from './queue-poller.js';
import { Sweeper } from './sweeper.js';

export { type Backlog, hasWork, type Queue, readBacklog, readQueues, sampleOf } from './backlog.js';
export { findByKey, hasKey } from './business-keys.js';
export {
  deliveries,
  deliveriesOfMessage,
  type Delivery,
  HELD_REPLY,
  couldBeClaimed,
  isHeldReply,
  isTask,
  isUnsettled,
  refOf,
  tagged,
  UNSETTLED,
} from './deliveries.js';
export {
  aboutDelivery,
  deadReasonSchema,
  deliveryId,
  type DeliveryKey,
  type DeliveryRef,
  deliveryRefSchema,
  keyOf,
  NOBODY,
  parseDeliveryId,
} from './delivery-ref.js';
export { HEAD_START_MS } from './delivery-states.js';
export { erasedMessages, messageErasedBy } from './erased.js';
export {
  bodiesErased,
  deliveryAcked,
  deliveryCancelled,
  deliveryClaimed,
  deliveryDeclined,
  deliveryDeadLettered,
  deliveryFailed,
  deliveryPrioritised,
  deliveryRedriven,
  holdLifted,
  holdPlaced,
  messagePublished,
  publishRefused,
} from './events.js';
export {
  type Admitted,
  type AdmitHook,
  type Basis,
  type Candidate,
  Hooks,
  type Origin,
  type RouteHook,
  type SettleHook,
} from './hooks.js';
export { knownMessage, needToKnow } from './known.js';
export { PresentedLease } from './lease.js';
export { underLease } from './lease-commands.js';
export { pollFor, waitEndsAt } from './long-poll.js';
export { MessageReader, type MessageView } from './message-view.js';
export { type Message, messageAt, messageParents, messages, messageWithPosition } from './messages.js';
export { isInReadScope } from './read-scope.js';
export { CHUNK, reviewChunk, reviewDeliveries } from './review.js';
export { revisionOf } from './revision.js';
export { Settlement } from './settlement.js';
export { type Standing, standingLoader, standingOf, type StandingRow, standings } from './standings.js';
export { type Direction, walk } from './walk.js';
export { findVisible, ofContracts, requireVisible, type Sight, sightOf } from './visibility.js';
export { beginWait, endWait, waitsOf } from './waiting.js';
export { QueuePoller, Sweeper };

export const messaging: Capability = {
  events: Object.values(events),
  projections: [
    messagesProjection,
    businessKeysProjection,
    erasedProjection,
    deliveriesProjection,
    refusalsProjection,
    inboxItemsProjection,
  ],
  typeDefs: typeDefs + inboxTypeDefs,
  providers: [
    MessagingResolver,
    InboxItemResolver,
    PublishHandler,
    LeaseCounts,
    ClaimLoop,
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
    QueuePoller,
  ],
};
