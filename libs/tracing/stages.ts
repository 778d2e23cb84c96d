// The stretches of a message's life that only the hub sees, each known from the event that ends it.
import type { Attributes } from '@opentelemetry/api';
import type { Event, EventType, View } from '#log';
import {
  deliveries,
  type Delivery,
  deliveryClaimed,
  deliveryDeadLettered,
  deliveryFailed,
  type DeliveryRef,
  HEAD_START_MS,
  keyOf,
  messagePublished,
} from '#messaging';

export interface Stage {
  operation: 'admit' | 'wait' | 'expire' | 'dead-letter';
  /** `header` is at hand only for an admission. */
  message: { position: number; id: string; contract: string; header?: string };
  /** The positions of the messages to link to. */
  parents?: readonly number[];
  /** Without it, the stage took as long as its transaction. */
  lastedMs?: number;
  /** The `error.type` of one that is a failure. */
  failure?: string;
  attributes: Attributes;
}

type Reader<Data> = (event: Event<Data>, view: View) => Stage | undefined;

function on<Data>(type: EventType<Data>, read: Reader<Data>): [EventType, Reader<never>] {
  return [type, read];
}

function onDelivery<Data extends DeliveryRef>(
  type: EventType<Data>,
  read: (event: Event<Data>, before: Delivery) => Omit<Stage, 'message'> | undefined,
): [EventType, Reader<never>] {
  return on(type, (event, view) => {
    const before = view.peek(deliveries, keyOf(event.data));
    const stage = before && read(event, before);
    if (!stage) return undefined;
    stage.attributes['messaging.consumer.group.name'] = event.data.reader ?? undefined;
    return { message: { position: before.message, id: before.id, contract: before.contract }, ...stage };
  });
}

const READERS = new Map([
  on(messagePublished, ({ position, data: { id, contract, header, parents, deliveries: queued } }) => {
    const holds = [...new Set(queued.flatMap((delivery) => delivery.holds ?? []))];
    return {
      operation: 'admit',
      message: { position, id, contract, header },
      parents,
      attributes: { 'spine.position': position, 'spine.holds': holds.length > 0 ? holds : undefined },
    };
  }),
  onDelivery(deliveryClaimed, ({ data: { attempt }, atMs }, { availableAtMs, priority }) => ({
    operation: 'wait',
    // A priority moves a first attempt's place in its queue, and not the time that it has waited.
    lastedMs: atMs - availableAtMs - (attempt === 1 ? priority * HEAD_START_MS : 0),
    attributes: { 'spine.attempt': attempt },
  })),
  // Any other failure is in its reader's own span. A process that died exports none.
  onDelivery(deliveryFailed, ({ data: { attempt, cause }, atMs }, { claimedAtMs }) =>
    cause === 'LEASE_EXPIRED'
      ? {
          operation: 'expire',
          lastedMs: atMs - (claimedAtMs ?? atMs),
          failure: cause,
          attributes: { 'spine.attempt': attempt },
        }
      : undefined,
  ),
  onDelivery(deliveryDeadLettered, ({ data }) => ({ operation: 'dead-letter', failure: data.reason, attributes: {} })),
]);

/** `view` is as it was before the event. */
export function stageEndedBy(type: EventType, event: Event<unknown>, view: View): Stage | undefined {
  return READERS.get(type)?.(event as Event<never>, view);
}
