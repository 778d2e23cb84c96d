import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Access, type Caller, originOf } from '#identity';
import { EventLog, treeHeadOf } from '#log';
import { epochOf, isDeliveryPaused } from './epochs.js';

export interface NamespaceView {
  name: string;
  origin: string;
  position: number;
  root: string;
  epoch: number;
  deliveryPaused: boolean;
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
    return {
      name: head.namespace,
      origin: originOf(registry),
      position: head.position,
      root: treeHeadOf(head).root.toString('base64'),
      epoch: epochOf(registry, head.position),
      deliveryPaused: isDeliveryPaused(registry),
    };
  }
}
