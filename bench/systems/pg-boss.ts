import { setTimeout as sleep } from 'node:timers/promises';
import PgBoss from 'pg-boss';
import type { Payload } from '../payload.js';
import type { Sender, System } from '../system.js';

const QUEUE = 'work';
const WORKERS = 10;
/** As many as graphile-worker's senders have. */
const SENDERS_POOL = 25;

// By default a worker takes one job every two seconds. It refuses to poll more often than this.
const TUNING = { batchSize: 500, pollingIntervalSeconds: 0.5, priority: false };

const UNFINISHED = `SELECT id FROM pgboss.job WHERE name = $1 AND id = ANY($2::uuid[]) AND state <> 'completed'`;

export const pgBoss: System = {
  name: 'pg-boss',

  async open({ databaseUrl, senders, handle, fail }) {
    const start = (max: number): Promise<PgBoss> =>
      new PgBoss({ connectionString: databaseUrl, max, schedule: false }).on('error', fail).start();
    const consumer = await start(WORKERS);
    // The senders have a pool of their own, so that the workers never wait behind them for a connection.
    const producer = await start(SENDERS_POOL);
    await consumer.createQueue(QUEUE);

    // No index finds the active jobs among the completed ones. One statement completes a batch, so one job speaks for it.
    let witnesses: string[] = [];
    for (let started = 0; started < WORKERS; started++) {
      const worker: string = await consumer.work<Payload>(QUEUE, TUNING, async (jobs) => {
        for (const { data } of jobs) handle(data);
        if (jobs[0]) witnesses.push(jobs[0].id);
        // It would otherwise sleep out its interval with jobs still waiting.
        if (jobs.length === TUNING.batchSize) consumer.notifyWorker(worker);
      });
      // Spread over the interval, the workers' polls shorten a job's wait.
      await sleep((TUNING.pollingIntervalSeconds * 1000) / WORKERS);
    }
    const sender: Sender = {
      send: (data) => producer.send(QUEUE, data),
      sendBatch: (payloads) => producer.insert(payloads.map((data) => ({ name: QUEUE, data }))),
    };

    return {
      senders: Array.from({ length: senders }, () => sender),
      hasUnacked: async (database) => {
        witnesses = (await database.query<{ id: string }>(UNFINISHED, [QUEUE, witnesses])).rows.map(({ id }) => id);
        return witnesses.length > 0;
      },
      close: async () => {
        await Promise.all([consumer.stop(), producer.stop()]);
      },
    };
  },
};
