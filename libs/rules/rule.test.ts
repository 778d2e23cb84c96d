import { expect, test } from 'vitest';
import { compileRule, RuleError } from './index.js';

test('a rule gives a verdict or a RuleError', () => {
  const rule = compileRule('payload.amountCents > 500000', { payload: true });
  expect(rule.evaluate({ payload: { amountCents: 500_001 } })).toBe(true);
  expect(() => rule.evaluate({ payload: {} })).toThrow(RuleError);
});
