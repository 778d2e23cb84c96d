import { expect, test } from 'vitest';
import { runNode } from '../harness/processes.js';

test('the research example translates what its budget allows, and names what it could not find', async () => {
  const example = runNode(['dist/examples/research/main.js']);

  expect(await example.exited).toBe(0);
  expect(example.lines.filter((line) => !line.startsWith('notice'))).toEqual([
    'tides: Sources found: 2',
    'tides: {"text":"Der Mond bewegt das Meer. Der Hafen ist geschlossen.","language":"de","sources":["papers/1","news/1"],"gaps":[]}',
    'bees: Sources found: 1',
    'bees: {"text":"Bees dance.","language":"en","sources":["papers/2"],"gaps":["news: There is nothing on bees."]}',
    'dragons: DECLINED. Nothing was found on dragons.',
  ]);
  expect(example.lines.filter((line) => line.startsWith('notice'))).toEqual([
    'notice: The report on tides is ready.',
    'notice: The report on bees is ready.',
  ]);
});
