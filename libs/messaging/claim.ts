import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Access, type Call, type Caller } from '#identity';
import { EventLog, type Proposal } from '#log';
import { asRefusal, LIMITS, requireCount, requireWithin } from '#protocol';
import { queuedFor, settledBy } from './deliveries.js';
import { type DeliveryBatch, readBatch } from './delivery-batch.js';
import { Hooks } from './hooks.js';
import { releaseLeases } from './lease-commands.js';
import { waitEndsAt } from './long-poll.js';
import { type Claimed, claimFromQueues, type ClaimRequest } from './queue.js';
import { revisionOf } from './revision.js';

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
    private readonly hooks: Hooks,
  ) {}

  async execute({ call, request: { max, waitMs, contracts } }: Claim): Promise<DeliveryBatch> {
    const untilMs = waitEndsAt(this.log, call.caller, waitMs);
    const request = { max: Math.min(max, LIMITS.leasesPerCall.max), contracts };
    requireCount('max', request.max, 'leasesPerCall');
    for await (const batch of batches(this.log, this.hooks, call, request, untilMs)) return batch;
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
  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  execute({ call, request }: StreamDeliveries): Promise<AsyncIterable<DeliveryBatch>> {
    requireCount('maxInFlight', request.max, 'leasesPerCall');
    requireWithin('leasesPerCall', request.holding?.length ?? 0);
    return Promise.resolve(batches(this.log, this.hooks, call, request, Infinity));
  }
}

async function* batches(
  log: EventLog,
  hooks: Hooks,
  { caller, signal }: Call,
  request: ClaimRequest,
  untilMs: number,
): AsyncGenerator<DeliveryBatch> {
  const [queued, settled] = [queuedFor(caller.name), settledBy(caller.name)];
  // Opened before the first look, so that a commit between a look and the wait after it is not missed.
  using watch = log.watch(caller.namespace, [queued, settled]);
  let { holding } = request;

  while (!signal.aborted) {
    const claimed = await log.submit(caller, claimUnlessOutdated(caller, { ...request, holding }, hooks));
    if (!claimed) return;
    ({ holding } = claimed);
    // Only a client that keeps a list of its leases is sent a batch for their loss alone.
    const tellsOfLoss = claimed.lost.length > 0 && request.holding != null;
    if (claimed.leased.length > 0 || tellsOfLoss) {
      const batch = await readBatch(log, caller.namespace, claimed.leased);
      if (signal.aborted) {
        // The caller left while this was being claimed for it. That must not cost the messages an attempt.
        const unseen = claimed.leased.flatMap(({ lease }) => lease ?? []);
        await log.submit(caller, releaseLeases(caller, unseen, hooks)).catch(asRefusal);
        return;
      }
      if (batch.deliveries.length > 0 || tellsOfLoss) yield { ...batch, lost: claimed.lost };
    }

    const leftMs = untilMs - performance.now();
    if (leftMs <= 0) return;
    // A failed attempt frees a place too, and shows as its delivery being queued.
    if (claimed.full) await watch.wait([queued, settled], leftMs, signal);
    else await watch.wait([queued], Math.min(leftMs, claimed.nextInMs), signal);
  }
}

/** Decided in the same step as the claim, so nothing is ever leased under a revision that has passed. */
function claimUnlessOutdated(caller: Caller, request: ClaimRequest, hooks: Hooks): Proposal<Claimed | undefined> {
  const { revision } = request;
  const claim = claimFromQueues(caller, request, hooks);
  if (revision == null) return claim;
  return {
    ...claim,
    plan: (registry) =>
      revision === revisionOf(registry, Access.of(caller, registry).requireAgent())
        ? claim.plan(registry)
        : { decide: () => undefined },
  };
}
