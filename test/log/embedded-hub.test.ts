import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect } from '#sdk';
import { runNode, runServe } from '../harness/processes.js';
import { scratchFolder } from '../harness/scratch.js';

test('an embedded hub keeps a second process out, and loses nothing to kill -9', async () => {
  const data = scratchFolder();
  const flags = ['--port', '0', '--data', data];
  const key = join(data, 'admin.key.json');
  const first = runServe(flags);
  const admin = connect({ url: await first.url(), key });
  await admin.apply({ agents: [{ name: 'survivor', team: 'a' }] });
  const before = await admin.request('{ namespace { origin position root } agents { name } }');

  for (const intruder of [runServe(flags), runNode(['dist/apps/cli/main.js', 'rebuild', '--data', data])]) {
    expect(await intruder.exited).toBe(1);
    expect(intruder.lines).toEqual([expect.stringContaining('Another process is using the embedded database')]);
  }
  first.child.kill('SIGKILL');
  await first.exited;

  const again = connect({ url: await runServe(flags).url(), key });
  expect(await again.request('{ namespace { origin position root } agents { name } }')).toEqual(before);
});
