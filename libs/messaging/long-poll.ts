import type { Caller } from '#identity';
import type { EventLog } from '#log';
import { SpineError } from '#protocol';

/** Below the idle timeout of most proxies. A caller that asks for more gets an early answer, and asks again. */
const LONGEST_WAIT_MS = 55_000;

/** When a call that may wait `waitMs` must answer, by `performance.now`. No wait outlasts its token. */
export function waitEndsAt({ clock }: EventLog, { expiresAtMs }: Caller, waitMs: number): number {
  if (waitMs < 0) throw new SpineError('BAD_REQUEST', `\`waitMs\` must be at least 0, not ${waitMs}.`);
  return performance.now() + Math.min(waitMs, LONGEST_WAIT_MS, expiresAtMs - clock.estimateMs());
}
