import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Args, Context, Mutation, Query, Resolver, Subscription } from '@nestjs/graphql';
import type { Call } from '#identity';
import type { Outcome, Receipt } from '#protocol';
import { Ack, type Acked } from './ack.js';
import { Claim, StreamDeliveries } from './claim.js';
import { type DeadLetter, type DeadLetterFilter, ListDeadLetters } from './dead-letters.js';
import type { DeliveryBatch } from './delivery-batch.js';
import { Extend, Nack, Release } from './lease-commands.js';
import { Publish } from './publish.js';
import type { ClaimRequest } from './queue.js';
import { Discard, Redrive, RedriveAll, type RedriveSummary } from './resolve-dead-letters.js';

// GraphQL turns a refusal in a list into a null, with an error whose path holds its index.
@Resolver()
export class MessagingResolver {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Mutation()
  publish(@Context() { caller }: Call, @Args() request: Publish['request']): Promise<Outcome<Receipt>[]> {
    return this.commands.execute(new Publish(caller, request));
  }

  @Mutation()
  claim(@Context() call: Call, @Args() request: Claim['request']): Promise<DeliveryBatch> {
    return this.commands.execute(new Claim(call, request));
  }

  @Subscription('deliveries', { resolve: (batch: DeliveryBatch) => batch })
  deliveries(
    @Context() call: Call,
    @Args() { maxInFlight, ...request }: Omit<ClaimRequest, 'max'> & { maxInFlight: number },
  ): Promise<AsyncIterable<DeliveryBatch>> {
    return this.commands.execute(new StreamDeliveries(call, { ...request, max: maxInFlight }));
  }

  @Mutation()
  ack(@Context() { caller }: Call, @Args() request: Ack['request']): Promise<Outcome<Acked>[]> {
    return this.commands.execute(new Ack(caller, request));
  }

  @Mutation()
  nack(@Context() { caller }: Call, @Args() request: Nack['request']): Promise<true> {
    return this.commands.execute(new Nack(caller, request));
  }

  @Mutation()
  extend(@Context() { caller }: Call, @Args('leases') leases: string[]): Promise<Outcome<number>[]> {
    return this.commands.execute(new Extend(caller, leases));
  }

  @Mutation()
  release(@Context() { caller }: Call, @Args('leases') leases: string[]): Promise<Outcome<true>[]> {
    return this.commands.execute(new Release(caller, leases));
  }

  @Query()
  deadLetters(@Context() { caller }: Call, @Args() page: ListDeadLetters['page']): Promise<DeadLetter[]> {
    return this.queries.execute(new ListDeadLetters(caller, page));
  }

  @Mutation()
  redrive(@Context() { caller }: Call, @Args('ids') ids: string[]): Promise<Outcome<true>[]> {
    return this.commands.execute(new Redrive(caller, ids));
  }

  @Mutation()
  redriveAll(@Context() { caller }: Call, @Args('filter') filter: DeadLetterFilter): Promise<RedriveSummary> {
    return this.commands.execute(new RedriveAll(caller, filter));
  }

  @Mutation()
  discard(@Context() { caller }: Call, @Args() request: Discard['request']): Promise<Outcome<true>[]> {
    return this.commands.execute(new Discard(caller, request));
  }
}
