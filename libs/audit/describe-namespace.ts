import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Access, type Caller, originOf } from '#identity';
import { EventLog, Frontier } from '#log';

export interface NamespaceView {
  name: string;
  origin: string;
  position: number;
  root: string;
}

export class DescribeNamespace extends Query<NamespaceView> {
  constructor(readonly caller: Caller) {
    super();
  }
}

@QueryHandler(DescribeNamespace)
export class DescribeNamespaceHandler implements IQueryHandler<DescribeNamespace> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller }: DescribeNamespace): Promise<NamespaceView> {
    const { head, registry } = await this.log.snapshot(caller.namespace);
    Access.of(caller, registry);
    const root = new Frontier(head.position, head.frontier).root().toString('base64');
    return { name: head.namespace, origin: originOf(registry), position: head.position, root };
  }
}
