import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Call } from '#identity';
import { EventLog } from '#log';
import { LIMITS, requireCount, requireWithin } from '#protocol';
import { ClaimLoop } from './claim-loop.js';
import type { DeliveryBatch } from './delivery-batch.js';
import { waitEndsAt } from './long-poll.js';
import type { ClaimRequest } from './queue.js';

/** Leases what is due, waiting up to `waitMs` for the first. */
export class Claim extends Command<DeliveryBatch> {
  constructor(
    readonly call: Call,
    readonly request: Omit<ClaimRequest, 'holding' | 'revision'> & { waitMs: number },
  ) {
    super();
  }
}

@CommandHandler(Claim)
export class ClaimHandler implements ICommandHandler<Claim> {
  constructor(
    private readonly log: EventLog,
    private readonly loop: ClaimLoop,
  ) {}

  async execute({ call, request: { max, waitMs, contracts } }: Claim): Promise<DeliveryBatch> {
    const untilMs = waitEndsAt(this.log, call.caller, waitMs);
    const request = { max: Math.min(max, LIMITS.leasesPerCall.max), contracts };
    requireCount('max', request.max, 'leasesPerCall');
    for await (const batch of this.loop.batches(call, request, untilMs)) return batch;
    return { deliveries: [], seals: [], lost: [] };
  }
}

/** Keeps claiming on the caller's behalf, up to `max` unsettled leases, until its `revision` is outdated. */
export class StreamDeliveries extends Command<AsyncIterable<DeliveryBatch>> {
  constructor(
    readonly call: Call,
    readonly request: ClaimRequest,
  ) {
    super();
  }
}

@CommandHandler(StreamDeliveries)
export class StreamDeliveriesHandler implements ICommandHandler<StreamDeliveries> {
  constructor(private readonly loop: ClaimLoop) {}

  execute({ call, request }: StreamDeliveries): Promise<AsyncIterable<DeliveryBatch>> {
    requireCount('maxInFlight', request.max, 'leasesPerCall');
    requireWithin('leasesPerCall', request.holding?.length ?? 0);
    return Promise.resolve(this.loop.batches(call, request, Infinity));
  }
}
