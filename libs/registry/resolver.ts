import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Call } from '#identity';
import type { Applied, Drift, Plan } from '#protocol';
import { Apply } from './apply.js';
import { Check } from './check.js';
import { ListDrift, type Report, ReportDeployment } from './deployments.js';
import { type AccessEntry, ListAccess } from './list-access.js';
import { CompareSeam, type Seam } from './seam.js';
import { ListVersionUse, type VersionUse } from './version-use.js';

@Resolver()
export class RegistryResolver {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Mutation()
  apply(@Context() { caller }: Call, @Args() request: Apply['request']): Promise<Applied> {
    return this.commands.execute(new Apply(caller, request));
  }

  @Query()
  check(@Context() { caller }: Call, @Args('manifest') manifest: unknown): Promise<Plan> {
    return this.queries.execute(new Check(caller, manifest));
  }

  @Mutation()
  report(@Context() { caller }: Call, @Args() code: ReportDeployment['code']): Promise<Report> {
    return this.commands.execute(new ReportDeployment(caller, code));
  }

  @Query()
  access(@Context() { caller }: Call): Promise<AccessEntry[]> {
    return this.queries.execute(new ListAccess(caller));
  }

  @Query()
  drift(@Context() { caller }: Call): Promise<Drift[]> {
    return this.queries.execute(new ListDrift(caller));
  }

  @Query()
  seam(@Context() { caller }: Call, @Args() between: CompareSeam['between']): Promise<Seam[]> {
    return this.queries.execute(new CompareSeam(caller, between));
  }

  @Query()
  versions(@Context() { caller }: Call, @Args() request: ListVersionUse['request']): Promise<VersionUse[]> {
    return this.queries.execute(new ListVersionUse(caller, request));
  }
}
