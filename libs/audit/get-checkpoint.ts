import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Access, type Caller } from '#identity';
import { EventLog } from '#log';
import { type CheckpointView, Notary } from './notary.js';

export class GetCheckpoint extends Query<Omit<CheckpointView, 'root'> & { root: string }> {
  constructor(readonly caller: Caller) {
    super();
  }
}

@QueryHandler(GetCheckpoint)
export class GetCheckpointHandler implements IQueryHandler<GetCheckpoint> {
  constructor(
    private readonly log: EventLog,
    private readonly notary: Notary,
  ) {}

  async execute({ caller }: GetCheckpoint): Promise<Omit<CheckpointView, 'root'> & { root: string }> {
    Access.of(caller, await this.log.registry(caller.namespace));
    const checkpoint = await this.notary.checkpoint(caller.namespace);
    return { ...checkpoint, root: checkpoint.root.toString('base64') };
  }
}
