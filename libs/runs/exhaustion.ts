import type { Decision } from '#log';
import { type Message, messages } from '#messaging';
import { SpineError } from '#protocol';
import { sendersAbove } from './ancestry.js';
import { accountOf, describeLimit, limitReached, loopIn, type Reached } from './budget.js';
import { runExhausted } from './events.js';
import { type Run, runOf } from './runs.js';

/** A loop of more agents than half of this goes unnamed. */
const LOOP_SEARCH = 64;

/** Refuses a message that its run has no room for. `parent` is its first. */
export function requireBudget(decision: Decision, parent: Message, sender: string): void {
  const { view, nowMs } = decision;
  const run = runOf(view, parent);
  const reached = limitReached(accountOf(view, run, parent.hop, nowMs));
  if (!reached) return;

  const loop = loopAt(decision, parent, sender);
  decision.afterwards(() => recordExhaustion(decision, run, reached, loop));
  const going = loop.length > 0 ? ` It was going round: ${loop.join(' -> ')}.` : '';
  throw new SpineError(
    'BUDGET_EXCEEDED',
    `The run of ${run.id} has used up its budget of ${describeLimit(reached)}.${going} ` +
      `Only replies may follow. The budget is that of ${run.contract}.`,
    { ...reached, loop, run: run.id },
  );
}

/**
 * Whether a message's run has stopped, so that its open tasks cannot be expected to finish their work. One that has just
 * used its last hop or message has not, until it is refused another. Only time runs out unseen, so that is recorded here.
 */
export function noticeStop(decision: Decision, message: Message): boolean {
  const { view, nowMs } = decision;
  const run = runOf(view, message);
  const late = limitReached(accountOf(view, run, message.hop, nowMs), ['timeMs']);
  if (late) recordExhaustion(decision, run, late, []);
  return run.stopReason !== null || late !== undefined;
}

export function loopAt({ view }: Decision, handled: Message, handler: string): string[] {
  return loopIn([handler, ...sendersAbove(view, handled, LOOP_SEARCH)]);
}

/** Once for a run, so that its owners get one alert however many messages are refused. */
export function recordExhaustion(decision: Decision, { id, run }: Run, reached: Reached, loop: string[]): void {
  const { view } = decision;
  if (runOf(view, view.require(messages, { id })).stopReason !== null) return;
  decision.append(runExhausted, { id, message: run, run, ...reached, loop });
}
