import { throughput, type Workload } from '../workload.js';

/** One caller in each of many agents, so that no two messages can share a seal or a request. */
export const agents: Workload = {
  key: 'agents',
  unit: 'msg/s',
  senders: 64,
  measure: (rig, durationMs) => {
    const callers = rig.senders.map((sender) => () => sender.send(rig.next()));
    return throughput(rig, callers, durationMs);
  },
};
