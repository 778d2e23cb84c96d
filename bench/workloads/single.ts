import { throughput, type Workload } from '../workload.js';

const CALLERS = 64;

/** Many concurrent callers in one agent, one message a call. */
export const single: Workload = {
  key: 'single',
  unit: 'msg/s',
  senders: 1,
  measure: (rig, durationMs) => {
    const callers = Array.from({ length: CALLERS }, () => () => rig.sender.send(rig.next()));
    return throughput(rig, callers, durationMs);
  },
};
