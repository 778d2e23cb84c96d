import { type Decision, erasable } from '#log';
import { erasureRequested, type Scope } from './events.js';

/** What the reason for any erasure must say. */
export const WHY = 'this is erased';

/** Returns the request's position. Its reason concerns no message, so no agent reads it and no repeat erases it. */
export function recordRequest(decision: Decision, scope: Scope, reason: string): number {
  const body = erasable({ reason });
  return decision.append(erasureRequested, { scope, digest: body.digest }, body);
}
