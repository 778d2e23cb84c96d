import { throughput, type Workload } from '../workload.js';

const BATCH_SIZE = 100;

/** One caller, which sends a batch at a time. */
export const batch: Workload = {
  key: 'batch',
  unit: 'msg/s',
  senders: 1,
  measure: (rig, durationMs) => {
    const caller = (): Promise<unknown> => rig.sender.sendBatch(Array.from({ length: BATCH_SIZE }, () => rig.next()));
    return throughput(rig, [caller], durationMs);
  },
};
