import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { describePeriod, parseDay, parseSince, parseTime, periodOf } from './period.js';

// The night before, Berlin's clocks went forward. In UTC it is still that day.
const NOW = new Date('2026-03-30T00:30:00+02:00');

beforeAll(() => void vi.stubEnv('TZ', 'Europe/Berlin'));
afterAll(() => void vi.unstubAllEnvs());

test.each([
  ['today', '2026-03-29T22:00:00Z'],
  ['Yesterday', '2026-03-28T23:00:00Z'],
  ['now', '2026-03-29T22:30:00Z'],
  ['2026-01-31', '2026-01-30T23:00:00Z'],
  ['2026-01-31 09:30', '2026-01-31T08:30:00Z'],
  ['2026-01-31T09:30Z', '2026-01-31T09:30:00Z'],
  ['2026-01-31t09:30:15.5-05:00', '2026-01-31T14:30:15.500Z'],
])('%s is %s', (text, time) => {
  expect(parseTime(text, NOW)).toEqual(new Date(time));
});

test.each(['01/02/2026', '2026-02-30', '2026-01-31T25:00', '1700000000', 'last week', ''])(
  '%j is not guessed at',
  (text) => {
    expect(() => parseTime(text, NOW)).toThrow('It must be today, yesterday, a date');
  },
);

test('--since counts back from now, or takes a time', () => {
  expect(parseSince('90 minutes', NOW)).toEqual(new Date('2026-03-29T21:00:00Z'));
  expect(parseSince('yesterday', NOW)).toEqual(new Date('2026-03-28T23:00:00Z'));
  expect(() => parseSince('24', NOW)).toThrow('a duration with a unit');
});

test('a day runs from midnight to midnight, even if that is 23 hours', () => {
  const period = periodOf(parseDay('yesterday', NOW), {});

  expect(period).toEqual({ from: new Date('2026-03-28T23:00:00Z'), to: new Date('2026-03-29T22:00:00Z') });
  expect(describePeriod(period)).toBe('from 2026-03-29 00:00:00 to 2026-03-30 00:00:00 (Europe/Berlin)');
});

test('a period that holds no time is a wrong call', () => {
  expect(() => periodOf(undefined, { from: NOW, to: NOW })).toThrow('is empty. Its end is not included.');
});
