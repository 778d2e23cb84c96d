import type { Rig } from './rig.js';

/** One way to load a system. To add one, list it in main.ts. */
export interface Workload {
  /** Its name in `--only` and in `ratios`. */
  key: string;
  unit: 'msg/s' | 'ms';
  /** How many separate identities send. */
  senders: number;
  /** Sends for `durationMs`, waits until all of it is acked, and returns one figure. */
  measure(rig: Rig, durationMs: number): Promise<number>;
}

/**
 * Messages a second, end to end. Each caller calls again as soon as its last call returns. The clock runs on to the
 * last ack, so a system gains nothing by accepting messages faster than it can deliver them.
 */
export async function throughput(rig: Rig, callers: (() => Promise<unknown>)[], durationMs: number): Promise<number> {
  const issuedBefore = rig.issued;
  const startMs = performance.now();
  await Promise.all(
    callers.map(async (call) => {
      while (performance.now() - startMs < durationMs) await call();
    }),
  );
  await rig.allAcked();
  return (rig.issued - issuedBefore) / ((performance.now() - startMs) / 1000);
}
