import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Call } from '#identity';
import { type ItemView, ListInbox } from './list-inbox.js';
import { type AddedWebhook, AddWebhook, ListWebhooks, RemoveWebhook, type WebhookView } from './manage-webhooks.js';

@Resolver()
export class InboxResolver {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Query()
  inbox(@Context() { caller }: Call, @Args() page: ListInbox['page']): Promise<ItemView[]> {
    return this.queries.execute(new ListInbox(caller, page));
  }

  @Query()
  async inboxItem(@Context() { caller }: Call, @Args('id') id: string): Promise<ItemView | undefined> {
    return (await this.queries.execute(new ListInbox(caller, { first: 1, id })))[0];
  }

  @Query()
  webhooks(@Context() { caller }: Call): Promise<WebhookView[]> {
    return this.queries.execute(new ListWebhooks(caller));
  }

  @Mutation()
  addWebhook(@Context() { caller }: Call, @Args() request: AddWebhook['request']): Promise<AddedWebhook> {
    return this.commands.execute(new AddWebhook(caller, request));
  }

  @Mutation()
  removeWebhook(@Context() { caller }: Call, @Args('name') name: string): Promise<true> {
    return this.commands.execute(new RemoveWebhook(caller, name));
  }
}
