import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { History } from './history.js';
import { lanesOf } from './lanes.js';
import { timeScaleOf } from './time-scale.js';

const HOUR_MS = 3_600_000;
const at = (ms: number) => new Date(ms).toISOString();
const attempt = (reader: string, fromMs: number, toMs: number | null, outcome: string | null) => ({
  messageId: 'm',
  reader,
  claimedAt: at(fromMs),
  endedAt: toMs && at(toMs),
  outcome,
});
const turn = (type: string, ms: number, data: object) => ({ type, at: at(ms), data });

/** The lanes of one message that was admitted at 0, as they stand at 100. */
function spans(deliveries: Record<string, string>, attempts: object[], turns: object[] = []) {
  const message = {
    id: 'm',
    admittedAt: at(0),
    deliveries: Object.entries(deliveries).map(([reader, state]) => ({
      reader,
      state,
      holds: state === 'HELD' ? ['some'] : [],
    })),
  };
  return lanesOf({ asOf: { run: { messages: [message], attempts } }, turns } as History, 100).map((lane) =>
    lane.spans.map(({ phase, fromMs, toMs }) => `${phase} ${fromMs}-${toMs}`).join(', '),
  );
}

test('an approval holds every reader, and each then waits and works by itself', () => {
  const turns = [turn('approval.requested', 0, { approval: 'm' }), turn('approval.closed', 10, { approval: 'm' })];
  const attempts = [attempt('a', 15, 20, 'NACK'), attempt('a', 30, 40, 'ACKED'), attempt('b', 50, null, null)];

  expect(spans({ a: 'ACKED', b: 'LEASED', c: 'QUEUED' }, attempts, turns)).toEqual([
    'approval 0-10, waiting 10-15, failed 15-20, waiting 20-30, working 30-40',
    'approval 0-10, waiting 10-50, working 50-100',
    'approval 0-10, waiting 10-100',
  ]);
});

test("the approval of an effect is taken out of its own handler's work", () => {
  const turns = [
    turn('approval.requested', 20, { approval: 'key', effectOf: { id: 'm', reader: 'a' } }),
    turn('approval.closed', 70, { approval: 'key' }),
  ];

  expect(
    spans({ a: 'ACKED', b: 'ACKED' }, [attempt('a', 10, 80, 'ACKED'), attempt('b', 10, 80, 'ACKED')], turns),
  ).toEqual(['waiting 0-10, working 10-20, approval 20-70, working 70-80', 'waiting 0-10, working 10-80']);
});

test('time as a dead letter is no wait, and a cancellation ends one', () => {
  const ref = { id: 'm', reader: 'a' };
  const turns = [
    turn('delivery.dead-lettered', 20, ref),
    turn('delivery.redriven', 60, ref),
    turn('delivery.cancelled', 70, ref),
  ];

  expect(spans({ a: 'CANCELLED' }, [attempt('a', 10, 20, 'NACK')], turns)).toEqual([
    'waiting 0-10, failed 10-20, waiting 60-70',
  ]);
});

test('a hold is no wait for the reader, whether it came with the message, later, or by an escalation', () => {
  const ref = { id: 'm', reader: 'a' };
  const hold = (type: string, ms: number) => turn(`hold.${type}`, ms, { ...ref, hold: 'some' });
  const escalation = [turn('delivery.escalated', 20, { ...ref, team: 'desk' }), turn('delivery.reassigned', 60, ref)];

  expect([
    ...spans({ a: 'HELD' }, [], [hold('lifted', 10), hold('placed', 30)]),
    ...spans({ a: 'QUEUED' }, [attempt('a', 10, 20, 'DECLINED')], escalation),
  ]).toEqual(['held 0-10, waiting 10-30, held 30-100', 'waiting 0-10, failed 10-20, held 20-60, waiting 60-100']);
});

test('a night of idleness is folded, and a night of work is not', () => {
  const moments = [0, 100, 8 * HOUR_MS + 100, 8 * HOUR_MS + 200];

  const idle = timeScaleOf(moments, []);
  const busy = timeScaleOf(moments, [[100, 8 * HOUR_MS + 100]]);

  expect(idle.folds).toEqual([{ from: expect.closeTo(0.44), to: expect.closeTo(0.56), lastedMs: 8 * HOUR_MS }]);
  expect([busy.folds, busy.placeOf(100)]).toEqual([[], expect.closeTo(0)]);
});

test('whatever is folded, the axis keeps the order of time and runs from 0 to 1', () => {
  const gap = fc.oneof(fc.nat(50), fc.nat(HOUR_MS));
  fc.assert(
    fc.property(fc.array(gap, { minLength: 1, maxLength: 12 }), (gaps) => {
      const moments = gaps.reduce((all, ms) => [...all, all.at(-1)! + ms], [1.8e12]);
      const { placeOf, lastedMs } = timeScaleOf(moments, []);
      const places = moments.map((ms) => Math.round(placeOf(ms) * 1e6));

      expect(places).toEqual(places.toSorted((a, b) => a - b));
      expect([places[0], places.at(-1)]).toEqual([0, lastedMs === 0 ? 0 : 1e6]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
