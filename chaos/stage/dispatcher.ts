import { type Job, jobFor } from '../clients/jobs.js';
import type { Supervised } from './supervised.js';

const JOBS_PER_PRODUCER = 24;

/** Hands out the seed's jobs in order. A producer that is started again gets those that it had not finished. */
export class Dispatcher {
  private readonly inHand: Map<Supervised, Map<unknown, Job>>;
  private issued = 0;

  constructor(
    private readonly seed: number,
    producers: readonly Supervised[],
  ) {
    this.inHand = new Map(producers.map((producer) => [producer, new Map()]));
    for (const [producer, jobs] of this.inHand) {
      producer.on('message', (label) => jobs.delete(label));
      producer.on('ready', () => jobs.forEach((job) => producer.send(job)));
    }
  }

  get unfinished(): Job[] {
    return [...this.inHand.values()].flatMap((jobs) => [...jobs.values()]);
  }

  topUp(): void {
    for (const [producer, jobs] of this.inHand) {
      while (producer.isUp && jobs.size < JOBS_PER_PRODUCER) {
        const job = jobFor(this.seed, this.issued++);
        jobs.set(job.payload.label, job);
        producer.send(job);
      }
    }
  }
}
