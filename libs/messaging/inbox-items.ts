import { Context, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import DataLoader from 'dataloader';
import { sql } from 'kysely';
import { Access, type Call, type Caller } from '#identity';
import { closeItem, type Item, openItem, teamsOf } from '#inbox';
import { type Event, EventLog, on, type Projection, type WritableView } from '#log';
import { senderOf } from '#protocol';
import { deliveries, type DeliveryKey, NOBODY } from './deliveries.js';
import { deliveryDeadLettered, deliveryDiscarded, deliveryRedriven, type DeliveryRef } from './events.js';
import { deliveryId } from './lease.js';
import { MessageReader, type MessageView } from './message-view.js';
import { sightOf } from './visibility.js';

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

export const inboxTypeDefs = /* GraphQL */ `
  extend type InboxItem {
    "Null where it concerns none, or one that the caller may not see."
    message: Message
  }
`;

/** Leads from an item of any kind to its message, which the inbox knows only by position. */
@Resolver('InboxItem')
export class InboxItemResolver {
  private readonly loaders = new WeakMap<Call, DataLoader<number, MessageView | null>>();

  constructor(private readonly log: EventLog) {}

  @ResolveField()
  message(@Parent() { message }: Item, @Context() call: Call): Promise<MessageView | null> | null {
    if (message === null) return null;
    let loader = this.loaders.get(call);
    if (!loader) this.loaders.set(call, (loader = new DataLoader((positions) => this.visible(call.caller, positions))));
    return loader.load(message);
  }

  /** A contract's owner has the item, and may still have no sight of a message between two other teams. */
  private async visible(caller: Caller, positions: readonly number[]): Promise<(MessageView | null)[]> {
    const { namespace } = caller;
    const sight = sightOf(Access.of(caller, await this.log.registry(namespace)));
    const seen = await this.log.database.rows(sql<{ position: number }>`
      SELECT m.position FROM unnest(${positions}::bigint[]) AS asked(position),
        LATERAL (SELECT * FROM messages WHERE namespace = ${namespace} AND position = asked.position LIMIT 1) m
      WHERE ${sight.message}`);
    const views = await new MessageReader(this.log.database, namespace, sight).at(seen.map(({ position }) => position));
    const byPosition = new Map(views.map((view) => [view.position, view]));
    return positions.map((position) => byPosition.get(position) ?? null);
  }
}
