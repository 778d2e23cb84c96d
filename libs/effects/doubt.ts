// What becomes of an intent that nobody is left to give a receipt for.
import type { Decision, Need } from '#log';
import {
  deliveries,
  type Delivery,
  holdLifted,
  holdPlaced,
  isTask,
  isUnsettled,
  refOf,
  type SettleHook,
} from '#messaging';
import { EFFECT, type Effect, effectsOf, effectsOfMessage, refOfEffect } from './effects.js';
import { effectDoubted } from './events.js';

const hasEffects = ({ tags }: Delivery): boolean => tags?.includes(EFFECT) === true;

export const doubtOpenIntents: SettleHook = {
  needs: (delivery) => (hasEffects(delivery) ? [effectsOfMessage.need(delivery.message)] : []),
  attemptEnded: (delivery, decision) => doubtWhere(delivery, decision, ({ idempotent }) => !idempotent),
  settle: (delivery, decision) => doubtWhere(delivery, decision, () => true),
};

function doubtWhere(delivery: Delivery, decision: Decision, isLeft: (effect: Effect) => boolean): void {
  if (!hasEffects(delivery)) return;
  const left = effectsOf(decision.view, delivery).filter((effect) => effect.state === 'BEGUN' && isLeft(effect));
  doubt(decision, left);
}

/** `left` are effects of one delivery. */
export function doubt(decision: Decision, left: readonly Effect[]): void {
  for (const effect of left) decision.append(effectDoubted, { ...refOfEffect(effect), idempotent: effect.idempotent });
  if (left[0]) reviewHold(decision, left[0]);
}

export function awaitsPerson({ state, idempotent }: Effect): boolean {
  return state === 'UNKNOWN' && !idempotent;
}

/** All that `reviewHold` reads. */
export function needsToReview(effect: Effect): Need[] {
  return [deliveries.row(effect), effectsOfMessage.need(effect.message)];
}

/** Holds this effect's delivery for as long as any of its effects awaits a person. */
export function reviewHold(decision: Decision, effect: Effect): void {
  const delivery = decision.view.require(deliveries, effect);
  // A redrive keeps the holds of a dead letter.
  const mayRunAgain = isUnsettled(delivery) || (delivery.state === 'DEAD' && !isTask(delivery));
  const mustWait = mayRunAgain && effectsOf(decision.view, delivery).some(awaitsPerson);
  if (mustWait === delivery.holds.includes(EFFECT)) return;
  decision.append(mustWait ? holdPlaced : holdLifted, { ...refOf(delivery), hold: EFFECT });
}
