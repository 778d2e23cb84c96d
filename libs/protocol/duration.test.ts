import { expect, test } from 'vitest';
import { parseDuration } from './duration.js';

test.each([
  ['250ms', 250],
  ['30s', 30_000],
  [' 30 Seconds ', 30_000],
  ['1.5m', 90_000],
  ['1h 30m', 5_400_000],
  ['2 days', 172_800_000],
  ['0s', 0],
])('%j is %i ms', (text, ms) => {
  expect(parseDuration(text)).toBe(ms);
});

test.each(['', '30', '1M', '1 month', '-5s', 'about 5s', '5s later', '1,5s', '5s 3'])(
  '%j is not guessed at',
  (text) => {
    expect(parseDuration(text)).toBeUndefined();
  },
);
