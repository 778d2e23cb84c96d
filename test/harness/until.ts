import { vi } from 'vitest';

/** Waits for an assertion to hold, where `expect.poll` cannot be used: outside a test. */
export const until = (holds: () => Promise<void> | void) => vi.waitFor(holds, { timeout: 60_000, interval: 20 });
