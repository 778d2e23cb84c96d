import { expect, test } from 'vitest';
import { FAULT_KINDS, scheduleOf } from './storm.js';

test('a seed decides the order of the faults, and each kind comes before any is repeated', () => {
  const kinds = FAULT_KINDS.length;
  const schedule = scheduleOf({ seed: 1, faults: 100 });

  expect(schedule).toHaveLength(100);
  expect(new Set(schedule.slice(0, kinds))).toEqual(new Set(FAULT_KINDS));
  expect(scheduleOf({ seed: 1, faults: 100 })).toEqual(schedule);
  expect(scheduleOf({ seed: 2, faults: 100 })).not.toEqual(schedule);
});
