import { expect, test } from 'vitest';
import { enter } from '../protocol/scene.js';
import { atWork, yardEntries } from '../waits/yard.js';
import { adminsDesk, cells } from './terminal.js';

test('spine locks lists who holds and who waits, and prints a name as text', async () => {
  const { spine, terminal } = await adminsDesk();
  const { foreman, ann, bob } = await enter(spine, yardEntries());
  expect((await terminal.run('locks')).stdout).toBe('No lock is held or waited for.\n');
  const [a, b] = [await atWork(foreman, ann), await atWork(foreman, bob)];
  const token = await a.lock('crane');
  await b.lock('crane', 'dock\u001b[2J');

  const { stdout } = await terminal.run('locks');

  const asked = expect.any(String);
  expect(cells(stdout)).toEqual([
    ['LOCK', 'AGENT', 'STATE', 'TOKEN', 'ASKED', 'MESSAGE'],
    ['crane', 'ann', 'holds', String(token), asked, a.id],
    ['crane', 'bob', 'waits for ann', '-', asked, b.id],
    [expect.stringMatching(/^dock/), 'bob', 'waits for its turn', '-', asked, b.id],
  ]);
  expect(stdout).not.toContain('\u001b');
  expect(await terminal.json('locks', '--limit', '1')).toMatchObject([{ name: 'crane', agent: 'ann' }]);
});
