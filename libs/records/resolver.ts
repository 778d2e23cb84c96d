import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Call, Caller } from '#identity';
import { AnswerProposal } from './answer-proposal.js';
import { FindVersions, type Sought } from './find-records.js';
import { UploadPart } from './parts.js';
import { ReadRecord, ReportRead } from './read-record.js';
import { Recall } from './recall.js';
import { ShareRecord } from './share-record.js';
import type { VersionView } from './version-view.js';
import { WriteRecord } from './write-record.js';

type Page = { after?: number | null; first: number };
type One = Promise<VersionView | undefined>;

@Resolver()
export class RecordsResolver {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Query()
  async recordVersion(@Context() { caller }: Call, @Args('id') id: string): One {
    return (await this.find(caller, { id }))[0];
  }

  @Query()
  recordVersions(@Context() { caller }: Call, @Args() sought: Page & { name: string }): Promise<VersionView[]> {
    return this.find(caller, sought);
  }

  @Query()
  records(@Context() { caller }: Call, @Args() sought: Page): Promise<VersionView[]> {
    return this.find(caller, sought);
  }

  @Query()
  proposals(@Context() { caller }: Call, @Args() page: Page): Promise<VersionView[]> {
    return this.find(caller, { ...page, proposals: true });
  }

  @Mutation()
  async writeRecord(@Context() { caller }: Call, @Args() request: WriteRecord['request']): One {
    return this.show(caller, await this.commands.execute(new WriteRecord(caller, request)), true);
  }

  @Mutation()
  uploadPart(@Context() { caller }: Call, @Args('text') text: string): Promise<number> {
    return this.commands.execute(new UploadPart(caller, text));
  }

  @Mutation()
  async readRecord(@Context() { caller }: Call, @Args() request: ReadRecord['request']): One {
    const position = await this.commands.execute(new ReadRecord(caller, request));
    return position === undefined ? undefined : this.show(caller, position, true);
  }

  @Mutation()
  reportRead(@Context() { caller }: Call, @Args() request: ReportRead['request']): Promise<string> {
    return this.commands.execute(new ReportRead(caller, request));
  }

  @Mutation()
  async recall(@Context() { caller }: Call, @Args() request: Recall['request']): Promise<VersionView[]> {
    return this.find(caller, { positions: await this.commands.execute(new Recall(caller, request)), wasRead: true });
  }

  @Mutation()
  async confirmProposal(@Context() { caller }: Call, @Args() request: AnswerProposal['request']): One {
    return this.show(caller, await this.commands.execute(new AnswerProposal(caller, true, request)));
  }

  @Mutation()
  async rejectProposal(@Context() { caller }: Call, @Args() request: AnswerProposal['request']): One {
    return this.show(caller, await this.commands.execute(new AnswerProposal(caller, false, request)));
  }

  @Mutation()
  shareRecord(@Context() { caller }: Call, @Args() request: ShareRecord['request']): Promise<true> {
    return this.commands.execute(new ShareRecord(caller, request));
  }

  private find(caller: Caller, sought: Sought): Promise<VersionView[]> {
    return this.queries.execute(new FindVersions(caller, sought));
  }

  private async show(caller: Caller, position: number, wasRead = false): One {
    return (await this.find(caller, { positions: [position], wasRead }))[0];
  }
}
