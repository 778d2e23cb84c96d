import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { Stepper } from './stepper.js';

test.each([
  ['', 1],
  ['\n\n', 3],
  ['\n3\nq\n\n', 5],
  ['C\n', 20],
])('typing %j shows %i of 20 items', async (typed, shown) => {
  using stepper = new Stepper(Readable.from([typed]));
  let count = 0;

  while (count < 20 && (await stepper.next())) count++;

  expect(count).toBe(shown);
});
