import type { Failure } from './send.js';

const FIRST_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 300_000;
/** A receiver's wish is heeded, though not to the point of silencing alerts for days. */
const MAX_RETRY_AFTER_MS = 3_600_000;
/** One lost connection is no reason to page anyone. */
const FAILING_AFTER = 3;

/** What follows the failure that makes `failures` in a row. `random`, from 0 to 1, spreads out a crowd of retries. */
export function afterFailure(
  { error, retryAfterMs = 0 }: Failure,
  failures: number,
  random: number,
): { waitMs: number; isFailing: boolean } {
  // By the standard, 410 Gone is a receiver that wants no more.
  if (error === 'HTTP_410') return { waitMs: Infinity, isFailing: true };
  const backoffMs = (Math.min(FIRST_BACKOFF_MS * 2 ** (failures - 1), MAX_BACKOFF_MS) * (1 + random)) / 2;
  const waitMs = Math.round(Math.max(backoffMs, Math.min(retryAfterMs, MAX_RETRY_AFTER_MS)));
  // A receiver that asks for a long wait would otherwise keep its failure unseen for hours.
  return { waitMs, isFailing: failures >= FAILING_AFTER || waitMs > MAX_BACKOFF_MS };
}
