import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Call } from '#identity';
import { type Decision, erasable, EventLog, type Need } from '#log';
import { type Delivery, deliveryId, refOf, underLease, waitEndsAt, waitsOf } from '#messaging';
import { type Outcome, quote, requireWithin, SpineError, unwrap } from '#protocol';
import { deadlock } from './deadlock.js';
import { lockGranted, lockRequested } from './events.js';
import { passPriority } from './inheritance.js';
import { changeOf, claimsOf, claimsOnLock, type LockClaim, lockNamed, needClaimsOf } from './lock-claims.js';
import { requireLockNames } from './lock-names.js';
import { StoredWaits } from './stored-waits.js';
import { release } from './unlock.js';
import { judge } from './wait-graph.js';

/** Its result is the fencing token, or null where the locks are not to be had within `waitMs`. */
export class Lock extends Command<number | null> {
  constructor(
    readonly call: Call,
    readonly request: { lease: string; names: readonly string[]; waitMs: number },
  ) {
    super();
  }
}

/** How a request stands after one look. */
type Standing = number | 'waiting' | 'withdrawn';

@CommandHandler(Lock)
export class LockHandler implements ICommandHandler<Lock> {
  constructor(private readonly log: EventLog) {}

  async execute({ call: { caller, signal }, request: { lease, names: given, waitMs } }: Lock): Promise<number | null> {
    const names = requireLockNames(given);
    const untilMs = waitEndsAt(this.log, caller, waitMs);
    const locks = names.map(lockNamed);
    const needs = (delivery: Delivery): Need[] => [
      ...needClaimsOf(delivery),
      ...locks.map((lock) => claimsOnLock.need(lock)),
    ];
    const look = async (isFirst: boolean): Promise<Standing> => {
      const proposal = underLease(caller, lease, (held, decision) => acquire(decision, held, names, isFirst), needs);
      return unwrap(await this.log.submit(caller, { ...proposal, bytes: names.join().length }));
    };

    // Opened before the first look, so that a commit between a look and the wait after it is not missed.
    // A change further off in the graph, which seldom matters, arrives with the next poll of the heads.
    const topics = locks.map(changeOf);
    using watch = this.log.watch(caller.namespace, topics);
    let standing = await look(true);
    while (standing === 'waiting' && performance.now() < untilMs) {
      await watch.wait(topics, untilMs - performance.now(), signal);
      if (signal.aborted) break;
      standing = await look(false);
    }
    return typeof standing === 'number' ? standing : null;
  }
}

/** One look. `isFirst` is false for those that a wake-up prompts. */
function acquire(
  decision: Decision,
  delivery: Delivery,
  names: readonly string[],
  isFirst: boolean,
): Outcome<Standing> {
  const { view } = decision;
  const node = deliveryId(delivery);
  const own = claimsOf(view, delivery);
  const tokens = new Map(own.map(({ lock, token }) => [lock, token]));
  const lacking = names.filter((name) => !tokens.get(lockNamed(name)));
  if (lacking.length === 0) return Math.max(...names.map((name) => tokens.get(lockNamed(name)) ?? 0));

  const earlier = pendingRequest(own, lacking);
  // Asking again here would undo an `unlock` that overtook this long poll.
  if (earlier === undefined && !isFirst) return 'withdrawn';
  const position = earlier ?? ask(decision, delivery, lacking, own.length);
  const waits = new StoredWaits(view);
  const request = waits.requestsBy(node).find((candidate) => candidate.position === position);
  if (!request) throw new Error(`The request for locks at ${position} has no rows. Run \`spine rebuild\`.`);

  // Most wake-ups end here. The search for a cycle costs round trips, so it is left to the first look of each call.
  if (!isFirst && request.locks.some((lock) => waits.holderOf(lock) !== undefined)) return 'waiting';

  const verdict = judge(waits, request);
  if (verdict.is === 'deadlock') {
    const refusal = deadlock(view, node, verdict.cycle);
    if (earlier === undefined) throw refusal;
    // A task went back to a holder whose waits had lapsed, and that closed the cycle. Withdrawing must be committed.
    const refused = own.filter((claim) => claim.request === position);
    release(decision, delivery, refused);
    return refusal;
  }
  if (verdict.is === 'waiting') {
    if (earlier === undefined) passPriority(decision, node, delivery.priority);
    return 'waiting';
  }

  const token = decision.append(lockGranted, { ...refOf(delivery), request: position });
  const claims = request.locks.flatMap((lock) => claimsOnLock.rows(view, lock));
  const highest = claims.reduce((most, { priority }) => Math.max(most, priority), 0);
  if (highest > delivery.priority) passPriority(decision, node, highest);
  return token;
}

/** The position of the request that this call repeats. */
function pendingRequest(own: readonly LockClaim[], names: readonly string[]): number | undefined {
  const requestOf = new Map(own.map(({ lock, request }) => [lock, request]));
  const shared = names.find((name) => requestOf.has(lockNamed(name)));
  if (shared === undefined) return undefined;
  const position = requestOf.get(lockNamed(shared));
  const size = own.filter(({ request }) => request === position).length;
  if (size === names.length && names.every((name) => requestOf.get(lockNamed(name)) === position)) return position;
  throw new SpineError(
    'BAD_REQUEST',
    `This lease already waits for ${quote(shared)}, in a request for other names. Repeat that one, or unlock it first.`,
  );
}

function ask(decision: Decision, delivery: Delivery, names: readonly string[], claimed: number): number {
  requireWithin('locksPerLease', claimed + names.length);
  requireWithin('waitsPerDelivery', waitsOf(delivery).length + 1);
  const body = erasable({ names });
  return decision.append(lockRequested, { ...refOf(delivery), count: names.length, digest: body.digest }, body);
}
