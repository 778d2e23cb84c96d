import { vi } from 'vitest';

/**
 * Waits for an assertion to hold. Helpers and concurrent tests must use it: `expect.poll` needs Vitest's one current
 * test, and there is none outside a test, or once a concurrent neighbour has ended.
 */
export const until = (holds: () => unknown, timeout = 60_000) => vi.waitFor(holds, { timeout, interval: 50 });
