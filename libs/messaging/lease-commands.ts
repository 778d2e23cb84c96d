// What a holder can do with a lease short of acking it: fail it, renew it, or hand it back.
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Access, type Caller } from '#identity';
import { type Decision, EventLog, type Need, type Proposal, type Registry } from '#log';
import { type Outcome, requireWithin } from '#protocol';
import { deliveries, type Delivery } from './deliveries.js';
import { Hooks } from './hooks.js';
import { expiryOf, PresentedLease, termsFor } from './lease.js';
import { Settlement } from './settlement.js';
import { waitedMs } from './waiting.js';

export class Nack extends Command<true> {
  constructor(
    readonly caller: Caller,
    readonly request: { lease: string; reason: string; retry: boolean },
  ) {
    super();
  }
}

@CommandHandler(Nack)
export class NackHandler implements ICommandHandler<Nack> {
  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  async execute({ caller, request: { lease, reason, retry } }: Nack): Promise<true> {
    requireWithin('reasonBytes', Buffer.byteLength(reason));
    const fail: LeaseAction<void> = (delivery, decision, registry) =>
      new Settlement(decision, registry, this.hooks).fail(delivery, { cause: 'NACK', reason, retry });
    await this.log.submit(caller, underLease(caller, lease, fail, this.hooks.needsToSettle));
    return true;
  }
}

export class Extend extends Command<Outcome<number>[]> {
  constructor(
    readonly caller: Caller,
    readonly leases: readonly string[],
  ) {
    super();
  }
}

@CommandHandler(Extend)
export class ExtendHandler implements ICommandHandler<Extend> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, leases }: Extend): Promise<Outcome<number>[]> {
    return this.log.submit(caller, forEachLease(caller, leases, extend));
  }
}

function extend(delivery: Delivery, decision: Decision, registry: Registry): number {
  const { leaseMs, timeoutMs } = termsFor(delivery, registry);
  const timesOutAtMs = (delivery.claimedAtMs ?? 0) + timeoutMs + waitedMs(delivery, decision.nowMs);
  const renewedMs = Math.min(decision.nowMs + leaseMs, timesOutAtMs);
  const expiresAtMs = Math.max(renewedMs, expiryOf(delivery, decision, registry));
  decision.touch(deliveries, { ...delivery, expiresAtMs });
  return expiresAtMs;
}

export class Release extends Command<Outcome<true>[]> {
  constructor(
    readonly caller: Caller,
    readonly leases: readonly string[],
  ) {
    super();
  }
}

@CommandHandler(Release)
export class ReleaseHandler implements ICommandHandler<Release> {
  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  execute({ caller, leases }: Release): Promise<Outcome<true>[]> {
    return this.log.submit(caller, releaseLeases(caller, leases, this.hooks));
  }
}

export function releaseLeases(caller: Caller, leases: readonly string[], hooks: Hooks): Proposal<Outcome<true>[]> {
  const release: LeaseAction<true> = (delivery, decision, registry) => {
    new Settlement(decision, registry, hooks).release(delivery);
    return true;
  };
  return forEachLease(caller, leases, release, hooks.needsToSettle);
}

type LeaseAction<Result> = (delivery: Delivery, decision: Decision, registry: Registry) => Result;

/** A command that a handler may give only while it holds its lease. */
export function underLease<Result>(
  caller: Caller,
  id: string,
  action: LeaseAction<Result>,
  alsoNeeds?: (delivery: Delivery) => readonly Need[],
): Proposal<Result> {
  return {
    plan: (registry) => {
      const lease = new PresentedLease(id, Access.of(caller, registry));
      return {
        needs: lease.needs(alsoNeeds),
        decide: (decision) => action(lease.require(decision), decision, registry),
      };
    },
  };
}

function forEachLease<Result>(
  caller: Caller,
  ids: readonly string[],
  action: LeaseAction<Result>,
  alsoNeeds?: (delivery: Delivery) => readonly Need[],
): Proposal<Outcome<Result>[]> {
  return {
    plan: (registry) => {
      const access = Access.of(caller, registry);
      access.requireAgent();
      requireWithin('leasesPerCall', ids.length);
      const leases = ids.map((id) => new PresentedLease(id, access));
      return {
        needs: leases.flatMap((lease) => lease.needs(alsoNeeds)),
        decide: (decision) =>
          leases.map((lease) => decision.attempt(() => action(lease.require(decision), decision, registry))),
      };
    },
  };
}
