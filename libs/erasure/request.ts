import { Access, type Caller } from '#identity';
import { type Decision, erasable, type Registry } from '#log';
import { erasureRequested, type Scope } from './events.js';

export interface ErasedText {
  /** The position of the request. */
  request: number;
  /** Those of the events whose text it removed. */
  positions: number[];
}

/** What the reason for any erasure must say. */
export const WHY = 'this is erased';

export function requireMayEraseText(caller: Caller, registry: Registry): void {
  const access = Access.of(caller, registry);
  access.require('erase');
  access.requireTeam(undefined, "erasing anything but those teams' messages");
}

/** Returns the request's position. Its reason concerns no message, so no agent reads it and no repeat erases it. */
export function recordRequest(decision: Decision, scope: Scope, reason: string): number {
  const body = erasable({ reason });
  return decision.append(erasureRequested, { scope, digest: body.digest }, body);
}
