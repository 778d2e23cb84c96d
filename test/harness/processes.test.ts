import { expect, test } from 'vitest';
import { runNode } from './processes.js';

test.concurrent('a process is heard after a concurrent test has ended', async () => {
  const talker = runNode(['-e', 'setTimeout(() => console.log("late"), 300)']);
  await talker.exited;

  expect((await talker.printed(/la(te)/))[1]).toBe('te');
});

test.concurrent('a process that has failed gives its exit code', async () => {
  expect(await runNode(['-e', 'process.exit(3)']).exited).toBe(3);
});
