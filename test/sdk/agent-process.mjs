// An agent in a process of its own, for tests that signal or kill it. Its arguments say what it does.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { agent, contract } from 'shared-spine/sdk';
import { z } from 'zod';

const job = (name) => contract(name, 1, { owner: 'a', schema: z.object({ n: z.int() }) });
const [role, name] = process.argv.slice(2);

if (role === 'publish-and-die') {
  const receipt = await agent('boss', { team: 'a', sends: [job(name)] }).publish(
    job(name),
    { n: 1 },
    { idempotencyKey: 'order-1' },
  );
  process.stdout.write(`${JSON.stringify(receipt)}\n`, () => process.kill(process.pid, 'SIGKILL'));
} else if (role === 'die-of-poison') {
  const handle = async ({ n }) => {
    // Long enough for the poison's neighbours to be in flight with it.
    await sleep(n === 0 ? 5 : 30);
    if (n === 0) process.kill(process.pid, 'SIGKILL');
  };
  await agent('worker', { team: 'a' }).on(job(name), handle, { concurrency: 20 }).run();
} else {
  const worker = agent('worker', { team: 'a' }).on(job(name), async ({ n }) => {
    const terminated = role === 'finish-after-sigterm' ? once(process, 'SIGTERM') : undefined;
    console.log(`handling ${name} ${n}`);
    await terminated;
  });
  await worker.run();
  console.log('drained');
}
