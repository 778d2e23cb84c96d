import { expect, test } from 'vitest';
import { pages } from './pages.js';

test.each([
  [0, undefined, 0],
  [2000, undefined, 2000],
  [2500, undefined, 2500],
  [2500, 1001, 1001],
  [2500, 1000, 1000],
  [3, 5, 3],
])('of %i items with the limit %s, the first %i are read once each', async (total, limit, expected) => {
  const all = Array.from({ length: total }, (_, index) => index);
  const read = (first: number, last = -1) => Promise.resolve(all.slice(last + 1, last + 1 + first));

  const items: number[] = [];
  for await (const page of pages(read, limit)) items.push(...page);

  expect(items).toEqual(all.slice(0, expected));
});
