import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../test/harness/scratch.js';
import { readHistories, recordTo } from './history.js';

test('a history is read up to the line that a kill cut short', () => {
  const folder = scratchFolder();
  recordTo(join(folder, 'a.jsonl'))({ type: 'sending', label: '1' });
  appendFileSync(join(folder, 'a.jsonl'), '{"type":"rece');
  recordTo(join(folder, 'b.jsonl'))({ type: 'sending', label: '2' });

  expect([...readHistories(folder)]).toEqual([
    { type: 'sending', label: '1' },
    { type: 'sending', label: '2' },
  ]);
});
