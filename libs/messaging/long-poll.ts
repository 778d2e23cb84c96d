import type { Call, Caller } from '#identity';
import type { EventLog, Registry } from '#log';
import { SpineError } from '#protocol';

/** Below the idle timeout of most proxies. A caller that asks for more gets an early answer, and asks again. */
const LONGEST_WAIT_MS = 55_000;

/** When a call that may wait `waitMs` must answer, by `performance.now`. No wait outlasts its token. */
export function waitEndsAt({ clock }: EventLog, { expiresAtMs }: Caller, waitMs: number): number {
  if (waitMs < 0) throw new SpineError('BAD_REQUEST', `\`waitMs\` must be at least 0, not ${waitMs}.`);
  return performance.now() + Math.min(waitMs, LONGEST_WAIT_MS, expiresAtMs - clock.estimateMs());
}

/** Looks until it finds something or the wait is over. Each look gets the present registry, so a revoked key ends it. */
export async function pollFor<Item>(
  log: EventLog,
  { caller, signal }: Call,
  { topic, waitMs }: { topic: string; waitMs: number },
  look: (registry: Registry) => Promise<Item[]>,
): Promise<Item[]> {
  const untilMs = waitEndsAt(log, caller, waitMs);
  // Opened before the first look, so that a commit between a look and the wait after it is not missed.
  using watch = log.watch(caller.namespace, [topic]);
  for (;;) {
    const found = await look(await log.registry(caller.namespace));
    if (found.length > 0 || signal.aborted || performance.now() >= untilMs) return found;
    await watch.wait([topic], untilMs - performance.now(), signal);
  }
}
