import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Caller } from '#identity';
import { type Decision, EventLog } from '#log';
import { type Delivery, refOf, type SettleHook, underLease } from '#messaging';
import { lockReleased } from './events.js';
import { claimsOf, type LockClaim, lockNamed, needClaimsOf } from './lock-claims.js';
import { requireLockNames } from './lock-names.js';

/** Its result is false where the lease neither held nor waited for any of them. */
export class Unlock extends Command<boolean> {
  constructor(
    readonly caller: Caller,
    readonly request: { lease: string; names: readonly string[] },
  ) {
    super();
  }
}

@CommandHandler(Unlock)
export class UnlockHandler implements ICommandHandler<Unlock> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, request: { lease, names } }: Unlock): Promise<boolean> {
    const locks = new Set(requireLockNames(names).map(lockNamed));
    const unlock = (delivery: Delivery, decision: Decision): boolean => {
      const own = claimsOf(decision.view, delivery);
      // A request is for all of its locks or none, so it is withdrawn whole.
      const withdrawn = new Set(own.flatMap(({ lock, token, request }) => (!token && locks.has(lock) ? request : [])));
      const ended = own.filter(({ lock, request }) => locks.has(lock) || withdrawn.has(request));
      release(decision, delivery, ended);
      return ended.length > 0;
    };
    return this.log.submit(caller, underLease(caller, lease, unlock, needClaimsOf));
  }
}

export const unlockWithLease: SettleHook = {
  needs: needClaimsOf,
  attemptEnded: (delivery, decision) => release(decision, delivery, claimsOf(decision.view, delivery)),
};

export function release(decision: Decision, delivery: Delivery, claims: readonly LockClaim[]): void {
  if (claims.length === 0) return;
  decision.append(lockReleased, { ...refOf(delivery), locks: claims.map(({ request, item }) => ({ request, item })) });
}
