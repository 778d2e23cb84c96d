import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Args, Context, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { Access, type Call } from '#identity';
import { EventLog } from '#log';
import type { MessageView } from '#messaging';
import { AnswerApproval } from './answer-approval.js';
import { type ApprovalView, type AuthorityView, DescribePolicy, FindApproval, readAuthority } from './describe.js';
import { pins } from './pins.js';
import { RevokeGrant } from './revoke-grant.js';
import type { Rule } from './rules.js';
import { Explain, type Explanation } from './trials.js';

@Resolver()
export class PolicyResolver {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Query()
  policy(@Context() { caller }: Call): Promise<{ version: number; rules: Rule[] }> {
    return this.queries.execute(new DescribePolicy(caller));
  }

  @Query()
  explain(@Context() { caller }: Call, @Args('action') action: unknown): Promise<Explanation> {
    return this.queries.execute(new Explain(caller, action));
  }

  @Query()
  approval(@Context() call: Call, @Args() request: FindApproval['request']): Promise<ApprovalView | undefined> {
    return this.queries.execute(new FindApproval(call, request));
  }

  @Mutation()
  async approve(@Context() call: Call, @Args() request: AnswerApproval['request']): Promise<ApprovalView | undefined> {
    await this.commands.execute(new AnswerApproval(call.caller, true, request));
    return this.approval(call, { id: request.id, waitMs: 0 });
  }

  @Mutation()
  async deny(@Context() call: Call, @Args() request: AnswerApproval['request']): Promise<ApprovalView | undefined> {
    await this.commands.execute(new AnswerApproval(call.caller, false, request));
    return this.approval(call, { id: request.id, waitMs: 0 });
  }

  @Mutation()
  revokeGrant(@Context() { caller }: Call, @Args() request: RevokeGrant['request']): Promise<boolean> {
    return this.commands.execute(new RevokeGrant(caller, request));
  }
}

@Resolver('Message')
export class AuthorityResolver {
  constructor(private readonly log: EventLog) {}

  @ResolveField()
  async authority(@Parent() message: MessageView, @Context() { caller }: Call): Promise<AuthorityView | null> {
    if (!message.visible) return null;
    return readAuthority(this.log.database, Access.of(caller, await this.log.registry(caller.namespace)), message);
  }
}

@Resolver('Run')
export class PinsResolver {
  constructor(private readonly log: EventLog) {}

  @ResolveField()
  async pins(
    @Parent() { position }: { position: number },
    @Context() { caller }: Call,
  ): Promise<Record<string, string>> {
    const found = await this.log.database.rows(pins.selectWhere(caller.namespace, 'run', [position]));
    return Object.fromEntries(found.map(({ name, version }) => [name, version]));
  }
}
