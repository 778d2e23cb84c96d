import { setTimeout as sleep } from 'node:timers/promises';
import { SpineError } from '#protocol';

/** A quota may be raised long before its window ends. */
const LONGEST_WAIT_MS = 30_000;

/** How long until a quota has room, if that is what refused. A handler may have wrapped the refusal in its own error. */
export function retryAfterMs(error: unknown): number | undefined {
  const seen = new Set<unknown>();
  for (let cause = error; cause instanceof Error && !seen.has(cause); cause = cause.cause) {
    seen.add(cause);
    const waitMs = cause instanceof SpineError && cause.retryable ? cause.details.retryAfterMs : undefined;
    if (typeof waitMs === 'number') return waitMs;
  }
  return undefined;
}

/** Resolves when it is worth asking again, or when `signal` aborts. */
export async function waitForQuota(waitMs: number, signal: AbortSignal): Promise<void> {
  await sleep(Math.min(waitMs, LONGEST_WAIT_MS), undefined, { signal }).catch(() => {});
}

/** Repeats `attempt` while a quota refuses it that will have room within `forMs`, and `signal` has not aborted. */
export async function outlastQuota<T>(attempt: () => Promise<T>, forMs: number, signal: () => AbortSignal): Promise<T> {
  const untilMs = performance.now() + forMs;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      const waitMs = retryAfterMs(error);
      if (waitMs === undefined || performance.now() + waitMs > untilMs) throw error;
      const givingUp = signal();
      await waitForQuota(waitMs, givingUp);
      if (givingUp.aborted) throw error;
    }
  }
}
