import { expect, test } from 'vitest';
import { loopIn } from './budget.js';

test.each([
  ['a', ''],
  ['a b c', ''],
  ['a a b', 'a a'],
  ['a c b a c b', 'a b c a'],
  ['x b a b a', 'b a b'],
])('in the senders "%s", newest first, the loop is "%s"', (senders, loop) => {
  expect(loopIn(senders.split(' ')).join(' ')).toBe(loop);
});
