import { closeItem, openItem, teamsOf } from '#inbox';
import { type Event, on, type Projection, type WritableView } from '#log';
import { senderOf } from '#protocol';
import { deliveries, type DeliveryKey, NOBODY } from './deliveries.js';
import { deliveryDeadLettered, deliveryDiscarded, deliveryRedriven, type DeliveryRef } from './events.js';
import { deliveryId } from './lease.js';

function keyOf({ message, reader }: DeliveryRef): DeliveryKey {
  return { message, reader: reader ?? NOBODY };
}

function close(view: WritableView, { data }: Event<DeliveryRef>): void {
  closeItem(view, { kind: 'DEAD_LETTER', subject: deliveryId(keyOf(data)) });
}

/** Keeps one item in the inbox for each dead letter. */
export const deadLetterItemsProjection: Projection = {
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
    on(deliveryRedriven, { evolve: close }),
    on(deliveryDiscarded, { evolve: close }),
  ],
};
