import { receivedBy, requireContract } from '#contracts';
import { ofAnyLength, statement } from '#database';
import { Access, type Caller } from '#identity';
import type { Decision, Need, Proposal, Registry, Source } from '#log';
import { gather, LIMITS, quote, selects, SpineError } from '#protocol';
import { type AtHand, atHandOf } from './at-hand.js';
import { deliveries, type Delivery } from './deliveries.js';
import { NOBODY } from './delivery-ref.js';
import type { Hooks } from './hooks.js';
import { grantLease, PresentedLease, termsFor } from './lease.js';
import type { LeaseCount } from './lease-count.js';
import { isInReadScope } from './read-scope.js';
import { obstacleTo, sharesQueue } from './routing.js';
import { waitsOf } from './waiting.js';

interface QueueRequest {
  reader: string;
  contract: string;
  count: number;
}

const FRONTS = `
  SELECT ${deliveries.selection('front')}
  FROM (
    -- Competing workers of one agent each get their own share.
    SELECT reader, contract, sum(count) AS count
    FROM unnest(${['$2::text[]', '$3::text[]', '$4::integer[]'].map(ofAnyLength).join()}) AS asked(reader, contract, count)
    GROUP BY reader, contract
  ) queue, LATERAL (
    SELECT * FROM deliveries
    WHERE namespace = $1 AND state = 'QUEUED' AND reader = queue.reader AND contract = queue.contract
    ORDER BY available_at_ms, message
    LIMIT queue.count
  ) front`;

/** The front of any number of queues, with one index scan each. A queue is one reader's share of one contract version. */
export const queueFronts: Source<QueueRequest, Delivery> = {
  table: deliveries,
  select: (namespace, requests) =>
    statement(FRONTS, [
      namespace,
      requests.map(({ reader }) => reader),
      requests.map(({ contract }) => contract),
      requests.map(({ count }) => count),
    ]),
};

export interface ClaimRequest {
  /** The most leases to hold afterwards, counting those of `holding` that are current and wait for nothing. */
  max: number;
  /** Names, with or without a version. Without it, all that the caller reads. */
  contracts?: readonly string[] | null | undefined;
  holding?: readonly string[] | null | undefined;
  /** From a report. With it, a version in `contracts` stands for itself alone. */
  revision?: string | null | undefined;
}

export interface Claimed {
  leased: Delivery[];
  atHand: AtHand;
  /** The leases that the caller holds now, old and new. */
  holding: string[];
  /** Those of the request's `holding` that have ended, other than by an ack. */
  lost: string[];
  /** Whether it must settle a lease before it can have another. */
  full: boolean;
  /** Whether it got fewer than were due, because the agent may have reached its limit. */
  capped: boolean;
  /** How long until the next delivery that was left in the queue is due. */
  nextInMs: number;
}

export function claimFromQueues(
  caller: Caller,
  request: ClaimRequest,
  hooks: Hooks,
  count: LeaseCount,
): Proposal<Claimed> {
  return {
    isNewWork: true,
    goesLast: true,
    plan: (registry) => {
      const access = Access.of(caller, registry);
      const agent = access.requireAgent();
      const { name: reader } = agent;
      const contracts = claimable(access, request);
      const held = (request.holding ?? []).map((id) => new PresentedLease(id, access));
      const fronts = contracts.flatMap((contract) =>
        (requireContract(registry, contract).reply === null ? [reader] : [reader, NOBODY]).map((owner): Need => ({
          source: queueFronts,
          request: { reader: owner, contract, count: request.max },
        })),
      );
      const isOpen = (row: Delivery, nowMs: number): boolean =>
        (row.reader === reader || (row.reader === NOBODY && sharesQueue(registry, row.contract, reader, nowMs))) &&
        !obstacleTo(row, registry, nowMs);
      return {
        needs: [
          ...fronts,
          ...gather(held, (lease) => lease.needs()),
          ...hooks.route.flatMap((hook) => hook.needsToClaim?.(agent, registry) ?? []),
        ],
        decide: (decision) => {
          const known = held.map((lease) => ({ id: lease.id, row: lease.delivery(decision) }));
          const current = gather(known, ({ row }) => (row?.state === 'LEASED' ? row : []));
          // The view also has what this batch has just published, so a message can be claimed in its own commit.
          const open: readonly Delivery[] = decision.view
            .rows(deliveries)
            .filter((row) => row.state === 'QUEUED' && contracts.includes(row.contract) && isOpen(row, decision.nowMs))
            .sort((a, b) => a.availableAtMs - b.availableAtMs || a.message - b.message);
          const queue = hooks.route.reduce(
            (left, hook) => hook.offer?.(left, reader, registry, decision.view) ?? left,
            open,
          );
          const restMs = Math.max(
            0,
            ...hooks.route.map((hook) => (hook.restsUntilMs?.(agent, registry, decision) ?? 0) - decision.nowMs),
          );
          const ready = due(queue, restMs > 0 ? 0 : roomBeside(current, request.max, registry), decision);
          const wanted = apartFromSuspects(ready, current, registry);
          const leased = wanted
            .slice(0, count.roomAt(decision.position))
            .map((row) => grantLease(decision, row, reader, registry));
          const holding = [...current, ...leased];
          const full = wanted.length < ready.length || roomBeside(holding, request.max, registry) <= 0;
          // A lease that is waiting already takes no place, and the queue may be longer than what was looked at.
          const mayHaveMore = leased.some((row) => waitsOf(row).length > 0);
          return {
            leased,
            atHand: atHandOf(leased, decision),
            holding: gather(holding, ({ lease }) => lease),
            lost: gather(known, ({ id, row }) => (row ? [] : id)),
            full,
            capped: leased.length < wanted.length,
            nextInMs: mayHaveMore
              ? 0
              : Math.max(restMs, (queue[leased.length]?.availableAtMs ?? Infinity) - decision.nowMs),
          };
        },
      };
    },
  };
}

function working(held: readonly Delivery[]): Delivery[] {
  return held.filter((row) => waitsOf(row).length === 0);
}

function roomBeside(held: readonly Delivery[], max: number, registry: Registry): number {
  const busy = working(held);
  if (busy.some((row) => isSuspect(row, registry))) return 0;
  return Math.min(max - busy.length, LIMITS.leasesPerCall.max - held.length);
}

/**
 * A lease that ran out may mean that its message killed the worker, or only that it was in flight beside one that did.
 * So its last attempt runs alone, and no message becomes a dead letter through another's fault.
 */
function isSuspect(delivery: Delivery, registry: Registry): boolean {
  if (!delivery.lapsed) return false;
  const attempt = delivery.state === 'LEASED' ? delivery.attempts : delivery.attempts + 1;
  return attempt >= termsFor(delivery, registry).attempts;
}

/** What comes before the first suspect, or that one alone once the worker is free. */
function apartFromSuspects(
  ready: readonly Delivery[],
  held: readonly Delivery[],
  registry: Registry,
): readonly Delivery[] {
  const first = ready.findIndex((row) => isSuspect(row, registry));
  if (first === -1) return ready;
  return ready.slice(0, first === 0 && working(held).length === 0 ? 1 : first);
}

/** The longest front of the queue that is due, and that fits both the count and the size of one response. */
function due(queue: readonly Delivery[], count: number, { nowMs }: Decision): readonly Delivery[] {
  let bytes = 0;
  const end = queue.findIndex((row, index) => {
    bytes += row.bytes;
    return index >= count || row.availableAtMs > nowMs || bytes > LIMITS.requestBytes.max;
  });
  return end === -1 ? queue : queue.slice(0, end);
}

/** A selector with a version also covers the other versions that the agent reads as that one, unless a report chose it. */
function claimable(access: Access, { contracts: selectors, revision }: ClaimRequest): string[] {
  const received = receivedBy(access.registry, access.requireAgent()).filter(({ contract }) =>
    isInReadScope(access, contract),
  );
  const selected = selectors?.flatMap((selector) => {
    const covered = received.filter(
      ({ contract, as }) => selects(selector, contract) || (revision == null && selector === as),
    );
    if (covered.length > 0) return covered;
    throw new SpineError(
      'FORBIDDEN',
      `${access.caller.name} may not read ${quote(selector)}. It must be under \`reads\` in the manifest, and in the token's scope.`,
    );
  });
  return [...new Set((selected ?? received).map(({ contract }) => contract))];
}
