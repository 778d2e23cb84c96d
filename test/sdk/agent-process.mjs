// An agent in a process of its own, for tests that signal or kill it. Its arguments say what it does.
import { once } from 'node:events';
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
} else {
  const worker = agent('worker', { team: 'a' }).on(job(name), async ({ n }) => {
    const terminated = role === 'finish-after-sigterm' ? once(process, 'SIGTERM') : undefined;
    console.log(`handling ${name} ${n}`);
    await terminated;
  });
  await worker.run();
  console.log('drained');
}
