import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Access, type Call, type Caller } from '#identity';
import { EventLog, type Proposal } from '#log';
import { asRefusal, limitExceeded } from '#protocol';
import { arrivingFor, queuedFor, settledBy } from './deliveries.js';
import { type DeliveryBatch, readBatch } from './delivery-batch.js';
import { Hooks } from './hooks.js';
import { releaseLeases } from './lease-commands.js';
import { LeaseCounts } from './lease-count.js';
import { type Claimed, claimFromQueues, type ClaimRequest } from './queue.js';
import { revisionOf } from './revision.js';

/** Claims, waits for work or for room, and claims again. A long poll takes its first batch, and a subscription all. */
@Injectable()
export class ClaimLoop {
  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
    private readonly counts: LeaseCounts,
  ) {}

  async *batches({ caller, signal }: Call, request: ClaimRequest, untilMs: number): AsyncGenerator<DeliveryBatch> {
    const { log, hooks } = this;
    const [arriving, queued, settled] = [arrivingFor(caller.name), queuedFor(caller.name), settledBy(caller.name)];
    // Opened before the first look, so that a commit between a look and the wait after it is not missed.
    using watch = log.watch(caller.namespace, [arriving, queued, settled]);
    let { holding } = request;
    let isRecounted = false;

    while (!signal.aborted) {
      const claimed = await log.submit(caller, this.claimUnlessOutdated(caller, { ...request, holding }));
      if (!claimed) return;
      ({ holding } = claimed);
      // Only a client that keeps a list of its leases is sent a batch for their loss alone.
      const tellsOfLoss = claimed.lost.length > 0 && request.holding != null;
      if (claimed.leased.length > 0 || tellsOfLoss) {
        // The receipts of the same commit leave first, so that their senders work while this batch is written out.
        if (claimed.leased.length > 1) await nextTurn();
        const batch = await readBatch(log, caller.namespace, claimed.leased, claimed.atHand);
        if (signal.aborted) {
          // The caller left while this was being claimed for it. That must not cost the messages an attempt.
          const unseen = claimed.leased.flatMap(({ lease }) => lease ?? []);
          await log.submit(caller, releaseLeases(caller, unseen, hooks)).catch(asRefusal);
          return;
        }
        if (batch.deliveries.length > 0 || tellsOfLoss) yield { ...batch, lost: claimed.lost };
      }

      if (claimed.capped) {
        if (isRecounted && claimed.leased.length === 0) throw limitExceeded('leasesPerAgent');
        await this.counts.recount(caller);
      }
      isRecounted = claimed.capped;
      if (isRecounted) continue;

      const leftMs = untilMs - performance.now();
      if (leftMs <= 0) return;
      // A failed attempt frees a place too, and shows as its delivery being queued.
      const topics = claimed.full ? [queued, settled] : [arriving, queued];
      const waitMs = claimed.full ? leftMs : Math.min(leftMs, claimed.nextInMs);
      // With no lease to lose, all that it can miss is work in its queues, and the `QueuePoller` finds that.
      await (holding.length > 0 ? watch.wait(topics, waitMs, signal) : watch.waitOnlyFor(topics, waitMs, signal));
    }
  }

  /** Decided in the same step as the claim, so nothing is ever leased under a revision that has passed. */
  private claimUnlessOutdated(caller: Caller, request: ClaimRequest): Proposal<Claimed | undefined> {
    const { revision } = request;
    const claim = claimFromQueues(caller, request, this.hooks, this.counts.of(caller));
    if (revision == null) return claim;
    return {
      ...claim,
      plan: (registry) =>
        revision === revisionOf(registry, Access.of(caller, registry).requireAgent())
          ? claim.plan(registry)
          : { decide: () => undefined },
    };
  }
}
