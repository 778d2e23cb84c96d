import { setTimeout as sleep } from 'node:timers/promises';
import { median } from '../statistics.js';
import type { Workload } from '../workload.js';

/** Lets whatever follows an ack, such as a worker's look for more work, end before the next message. */
const REST_MS = 5;

/** The median time from the call that sends a message to the start of its handler, with nothing else under way. */
export const latency: Workload = {
  key: 'latency',
  unit: 'ms',
  senders: 1,
  measure: async (rig, durationMs) => {
    const samplesMs: number[] = [];
    const untilMs = performance.now() + durationMs;
    while (performance.now() < untilMs) {
      const payload = rig.next();
      const handledAt = rig.allHandled().then(() => performance.now());
      const sentAtMs = performance.now();
      const [handledAtMs] = await Promise.all([handledAt, rig.sender.send(payload)]);
      samplesMs.push(handledAtMs - sentAtMs);
      await rig.allAcked();
      await sleep(REST_MS);
    }
    return median(samplesMs);
  },
};
