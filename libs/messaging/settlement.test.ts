import { expect, test } from 'vitest';
import { backoffMs } from './settlement.js';

const range = (firstMs: number, attempt: number) =>
  [0, 1].map((random) => backoffMs({ backoffMs: firstMs }, attempt, random));

test('the backoff doubles, and jitter takes up to half of it off', () => {
  expect([1, 2, 3].map((attempt) => range(1000, attempt))).toEqual([
    [500, 1000],
    [1000, 2000],
    [2000, 4000],
  ]);
});

test('the backoff stops growing at an hour, or at its first value if that is longer', () => {
  expect(range(1000, 1000)).toEqual([1_800_000, 3_600_000]);
  expect(range(86_400_000, 3)).toEqual([43_200_000, 86_400_000]);
});
