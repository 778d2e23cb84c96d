import { Logger, makeWorkerUtils, run } from 'graphile-worker';
import type { Payload } from '../payload.js';
import { type Sender, type System, whileRowIn } from '../system.js';

const TASK = 'work';

// The settings behind the project's own best figures, from https://worker.graphile.org/docs/performance.
const TUNING = {
  concurrentJobs: 24,
  maxPoolSize: 25,
  localQueue: { size: 500 },
  completeJobBatchDelay: 0,
  failJobBatchDelay: 0,
};

export const graphileWorker: System = {
  name: 'graphile-worker',

  async open({ databaseUrl, senders, handle, fail }) {
    const preset = { worker: { ...TUNING, connectionString: databaseUrl } };
    // Its own logger prints a line for each job.
    const logger = new Logger(() => (level, message) => {
      if (String(level) === 'error') fail(new Error(message));
    });
    const taskList = { [TASK]: (payload: unknown) => handle(payload as Payload) };
    const runner = await run({ preset, logger, taskList, crontab: '', noHandleSignals: true });
    // The senders have a pool of their own, so that the workers never wait behind them for a connection.
    const producer = await makeWorkerUtils({ preset, logger });
    const sender: Sender = {
      send: (payload) => producer.addJob(TASK, payload),
      sendBatch: (payloads) => producer.addJobs(payloads.map((payload) => ({ identifier: TASK, payload }))),
    };

    return {
      senders: Array.from({ length: senders }, () => sender),
      // Completing a job deletes it.
      hasUnacked: whileRowIn('SELECT FROM graphile_worker._private_jobs LIMIT 1'),
      close: async () => {
        await runner.stop();
        await producer.release();
      },
    };
  },
};
