import { QueryBus } from '@nestjs/cqrs';
import { Args, Context, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { ListContracts } from '#contracts';
import { type Call, ListAgents } from '#identity';
import { DescribePolicy } from '#policy';
import { ListPauses } from '#runs';
import { FindRunsByKey, ReplayRun } from './find-runs.js';
import { ListBundle } from './list-bundle.js';
import { FindMoment, type Moment } from './moment.js';
import type { RunRecord } from './run-record.js';

@Resolver()
export class ReplayResolver {
  constructor(private readonly queries: QueryBus) {}

  @Query()
  asOf(@Context() { caller }: Call, @Args() request: FindMoment['request']): Promise<Moment> {
    return this.queries.execute(new FindMoment(caller, request));
  }

  @Query()
  async why(@Context() call: Call, @Args() request: FindRunsByKey['request']): Promise<RunRecord[]> {
    return this.queries.execute(new FindRunsByKey(call.caller, request, await this.asOf(call, {})));
  }

  @Query()
  bundle(@Context() { caller }: Call, @Args() request: ListBundle['request']): Promise<object[]> {
    return this.queries.execute(new ListBundle(caller, request));
  }
}

/** The live queries, given the registry of the moment to read from. */
@Resolver('Moment')
export class MomentResolver {
  constructor(private readonly queries: QueryBus) {}

  @ResolveField()
  async agent(@Parent() moment: Moment, @Context() { caller }: Call, @Args('name') name: string): Promise<unknown> {
    return (await this.queries.execute(new ListAgents(caller, name, await moment.registry())))[0];
  }

  @ResolveField()
  async agents(@Parent() moment: Moment, @Context() { caller }: Call): Promise<object[]> {
    return this.queries.execute(new ListAgents(caller, undefined, await moment.registry()));
  }

  @ResolveField()
  async contracts(@Parent() moment: Moment, @Context() { caller }: Call): Promise<object[]> {
    return this.queries.execute(new ListContracts(caller, undefined, await moment.registry()));
  }

  @ResolveField()
  async policy(@Parent() moment: Moment, @Context() { caller }: Call): Promise<object> {
    return this.queries.execute(new DescribePolicy(caller, await moment.registry()));
  }

  @ResolveField()
  async pauses(@Parent() moment: Moment, @Context() { caller }: Call): Promise<object[]> {
    return this.queries.execute(new ListPauses(caller, await moment.registry()));
  }

  @ResolveField()
  run(@Parent() moment: Moment, @Context() { caller }: Call, @Args('id') id: string): Promise<RunRecord | undefined> {
    return this.queries.execute(new ReplayRun(caller, id, moment));
  }
}
