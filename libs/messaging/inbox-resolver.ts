import { Context, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import DataLoader from 'dataloader';
import { Access, type Call, type Caller } from '#identity';
import type { Item } from '#inbox';
import { EventLog } from '#log';
import { MessageReader, type MessageView } from './message-view.js';
import { sightOf } from './visibility.js';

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
    const views = await new MessageReader(this.log.database, namespace, sight).at(positions);
    const byPosition = new Map(views.map((view) => [view.position, view.visible ? view : null]));
    return positions.map((position) => byPosition.get(position) ?? null);
  }
}
