import { closeItem, openItem, teamsOf } from '#inbox';
import { type EventType, on, type Projection, type Reaction } from '#log';
import { senderOf } from '#protocol';
import { deliveries } from './deliveries.js';
import { deliveryId, type DeliveryRef, keyOf } from './delivery-ref.js';
import {
  deliveryCancelled,
  deliveryDeadLettered,
  deliveryDiscarded,
  deliveryEscalated,
  deliveryReassigned,
  deliveryRedriven,
} from './events.js';

function closing(kind: 'DEAD_LETTER' | 'ESCALATION', types: readonly EventType<DeliveryRef>[]): Reaction[] {
  const subjectOf = (ref: DeliveryRef): string => (kind === 'ESCALATION' ? ref.id : deliveryId(keyOf(ref)));
  return types.map((type) =>
    on(type, { evolve: (view, { data }) => closeItem(view, { kind, subject: subjectOf(data) }) }),
  );
}

/** Keeps one item in the inbox for each dead letter, and for each task that is escalated to a person. */
export const inboxItemsProjection: Projection = {
  tables: [],
  reactions: [
    on(deliveryDeadLettered, {
      needs: ({ data }) => [deliveries.row(keyOf(data))],
      evolve: (view, event) => {
        const { id, message, reader, reason } = event.data;
        const dead = view.require(deliveries, keyOf(event.data));
        const { contract } = dead;
        const sender = senderOf(id);
        openItem(view, event, {
          kind: 'DEAD_LETTER',
          subject: deliveryId(dead),
          message,
          agent: reader ?? sender,
          teams: teamsOf(view, { agents: [sender, reader], contract }),
          facts: { contract, reason, sender },
        });
      },
    }),
    on(deliveryEscalated, {
      evolve: (view, event) => {
        const { id, message, reader, team } = event.data;
        if (team === undefined) return;
        const task = view.require(deliveries, keyOf(event.data));
        const facts = { contract: task.contract, sender: senderOf(id) };
        openItem(view, event, { kind: 'ESCALATION', subject: id, message, agent: reader, teams: [team], facts });
      },
    }),
    ...closing('DEAD_LETTER', [deliveryRedriven, deliveryDiscarded, deliveryCancelled]),
    ...closing('ESCALATION', [deliveryReassigned, deliveryDeadLettered, deliveryCancelled]),
  ],
};
