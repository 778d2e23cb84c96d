import type { Agent } from '#identity';
import { type Decision, isoTime, type Need, perRegistry, type Registry } from '#log';
import type { AdmitHook, RouteHook } from '#messaging';
import { SpineError } from '#protocol';
import { MICROS } from '#runs';
import { covers, type Measure, MEASURES, type Quota, SPENDING, type UsedUp, usedUp } from './quota.js';
import { quotas, quotaWindows } from './quotas.js';

const knownQuotas = perRegistry(() => new Map<string, Quota[]>());

function quotasOn(registry: Registry, agent: Agent): Quota[] {
  const known = knownQuotas(registry);
  let found = known.get(agent.name);
  if (!found) known.set(agent.name, (found = registry.rows(quotas).filter((quota) => covers(quota, agent))));
  return found;
}

function spendingCapsOn(registry: Registry, agent: Agent): Quota[] {
  return quotasOn(registry, agent).filter((quota) => SPENDING.some((measure) => quota[measure] !== null));
}

function windowsOf(applying: readonly Quota[]): Need[] {
  return applying.map(({ name }) => quotaWindows.row({ quota: name }));
}

/** Of those that are used up, the one that stays so longest, since no retry can succeed before that. */
function lastToFree(applying: readonly Quota[], among: readonly Measure[], decision: Decision): UsedUp | undefined {
  const { view, nowMs } = decision;
  return applying
    .flatMap((quota) => usedUp(quota, view.require(quotaWindows, { quota: quota.name }), among, nowMs) ?? [])
    .sort((a, b) => b.untilMs - a.untilMs)[0];
}

export const sendWithinQuotas: AdmitHook = {
  needs: ({ sender, header, registry }) => (header.replyTo === undefined ? windowsOf(quotasOn(registry, sender)) : []),

  admit: ({ sender, header, registry }, { earlierOutputs }, decision) => {
    const applying = quotasOn(registry, sender);
    if (header.replyTo !== undefined || applying.length === 0) return undefined;
    const tooSmall = applying.find(({ messages }) => earlierOutputs >= (messages ?? Infinity));
    if (tooSmall) throw neverFits(tooSmall);
    const reached = lastToFree(applying, MEASURES, decision);
    if (reached) throw notYet(reached, decision.nowMs);
    return undefined;
  },
};

/** Replies are never refused, so an agent that only answers tasks would otherwise spend without end. */
export const workWithinCaps: RouteHook = {
  needsToClaim: (reader, registry) => windowsOf(spendingCapsOn(registry, reader)),
  restsUntilMs: (reader, registry, decision) =>
    lastToFree(spendingCapsOn(registry, reader), SPENDING, decision)?.untilMs,
};

function notYet({ quota, measure, untilMs }: UsedUp, nowMs: number): SpineError {
  const { name, agent, team } = quota;
  const isCost = measure === 'costMicros';
  const max = (quota[measure] ?? 0) / (isCost ? MICROS : 1);
  return new SpineError(
    'LIMIT_EXCEEDED',
    `${agent ?? `The team ${team}`} has used up the quota ${name} of ${max} ${isCost ? 'in money' : measure}. ` +
      `Send this again from ${isoTime(untilMs)}.`,
    { limit: isCost ? 'cost' : measure, max, quota: name, retryAfterMs: untilMs - nowMs },
    { retryable: true },
  );
}

function neverFits({ name, messages }: Quota): SpineError {
  return new SpineError(
    'LIMIT_EXCEEDED',
    `An ack commits whole, and this one has more outputs than the ${messages} that the quota ${name} allows in a ` +
      'window. Publish some of them under the lease first.',
    { limit: 'messages', max: messages, quota: name },
  );
}
