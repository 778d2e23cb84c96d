import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Authority, coversAction, coversKey, handOn } from './delegation.js';
import { intersect, matches } from './patterns.js';

const RUNS = { seed: 20_261_225, numRuns: 2000 };

// So few letters that patterns overlap all the time. A star that is not last is a letter like any other.
const word = fc.string({ unit: fc.constantFrom('a', 'b', '*'), maxLength: 3 });
const patterns = fc.array(word, { maxLength: 3 });
const WORDS = [0, 1, 2, 3].reduce(
  (all) => [...new Set([...all, ...all.flatMap((w) => ['a', 'b', '*'].map((c) => w + c))])],
  [''],
);
const matchedBy = (list: readonly string[]) => WORDS.filter((value) => list.some((pattern) => matches(pattern, value)));

const hop = fc.record({
  delegates: fc.oneof(patterns, fc.constant(['*'])),
  asked: fc.record(
    {
      subject: fc.constantFrom('ann', 'ann', 'bob'),
      actions: patterns,
      data: patterns,
      until: fc.integer({ min: 1, max: 5 }).map((ms) => new Date(ms).toISOString()),
    },
    { requiredKeys: [] },
  ),
});

test('no chain of grants widens authority, or hands on what its sender may not delegate', () => {
  let handed = 0;
  fc.assert(
    fc.property(patterns, fc.option(patterns), fc.array(hop, { maxLength: 6 }), (actions, data, hops) => {
      let given: Authority = { subject: 'ann', actions, data, untilMs: 4 };
      for (const { delegates, asked } of hops) {
        const next = handOn(given, { name: 'agent', delegates }, asked);
        if ('fault' in next) continue;
        const before = given;
        const delegable = matchedBy(delegates);
        handed++;
        expect(next.subject).toBe('ann');
        expect(next.untilMs).toBeLessThanOrEqual(before.untilMs);
        expect(
          WORDS.filter((w) => coversAction(next, w) && !(coversAction(before, w) && delegable.includes(w))),
        ).toEqual([]);
        expect([...WORDS, undefined].filter((key) => coversKey(next, key) && !coversKey(before, key))).toEqual([]);
        given = next;
      }
    }),
    RUNS,
  );
  expect(handed).toBeGreaterThan(500);
});

test('an intersection matches exactly what both sides match', () => {
  fc.assert(
    fc.property(patterns, patterns, (left, right) => {
      const both = matchedBy(right);
      expect(matchedBy(intersect(left, right))).toEqual(matchedBy(left).filter((value) => both.includes(value)));
    }),
    RUNS,
  );
});
