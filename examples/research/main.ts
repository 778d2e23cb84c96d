// node dist/examples/research/main.js. It runs all the agents in one process, against a hub in memory.
import { TaskError } from 'shared-spine/sdk';
import { startTestHub } from 'shared-spine/testing';
import { desk, lead, notifier, searchers, translator, writer } from './agents.js';
import { Brief } from './contracts.js';

await using hub = await startTestHub();
await hub.add(desk, lead, ...searchers, writer, translator, notifier);

for (const topic of ['tides', 'bees', 'dragons']) {
  try {
    const report = await desk.request(
      Brief,
      { topic, language: 'de' },
      { idempotencyKey: topic, onProgress: (note) => console.log(`${topic}: ${note}`) },
    );
    console.log(`${topic}: ${JSON.stringify(report)}`);
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
    console.log(`${topic}: ${error.state}. ${error.reason}`);
  }
}
await hub.idle();
