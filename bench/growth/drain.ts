import type { Rig } from '../rig.js';
import type { Fleet } from './fleet.js';
import { BURSTS, offer } from './load.js';

const PATIENCE_MS = 60_000;

/** Messages a second, from the reader's start until all is acked. */
export interface Drain {
  /** The backlog and the fleet's own messages together. */
  all: number;
  /** The fleet's own, which were sent in that time too. */
  fresh: number;
}

/** Piles a backlog up in one reader's queue, and then starts that reader while the rest of the fleet goes on. */
export async function measureDrain(rig: Rig<Fleet>, backlog: number): Promise<Drain> {
  const { laggard } = rig.queue;
  await offer(rig, [laggard.sender], BURSTS, (sent) => backlog - sent);

  const issuedBefore = rig.issued;
  const startMs = performance.now();
  let [left, movedAtMs] = [backlog, startMs];
  await laggard.start(() => {
    left--;
    movedAtMs = performance.now();
  });
  await offer(rig, rig.senders, BURSTS, () => {
    if (performance.now() - movedAtMs > PATIENCE_MS) throw new Error(`The drain stopped with ${left} messages left.`);
    return left > 0 ? Infinity : 0;
  });
  await rig.allAcked();

  const seconds = (performance.now() - startMs) / 1000;
  const fresh = rig.issued - issuedBefore;
  return { all: (backlog + fresh) / seconds, fresh: fresh / seconds };
}
