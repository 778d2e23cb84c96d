import { SpineError } from '#protocol';
import { payloadFor } from './payload.js';
import type { Sender } from './system.js';

const CEILING_CENTS = 1_000_000_000;

/** It names no contract, so it judges every message. It reads the payload, and denies none that a workload sends. */
export const RULE = {
  name: 'ceiling',
  when: `payload.kind == "fire" && payload.amountCents > ${CEILING_CENTS}`,
  // oxlint-disable-next-line unicorn/no-thenable -- the manifest's word for a rule's outcome
  then: 'deny',
} as const;

/** A rule that lets everything through looks the same as none, so one message has to break it. */
export async function requireRuleInForce([sender]: readonly Sender[]): Promise<void> {
  try {
    await sender?.send({ ...payloadFor(0), kind: 'fire', amountCents: CEILING_CENTS + 1 });
  } catch (error) {
    if (error instanceof SpineError && error.code === 'POLICY_DENIED' && error.details.rule === RULE.name) return;
    throw error;
  }
  throw new Error(`The hub admitted a message that the rule ${RULE.name} denies.`);
}
