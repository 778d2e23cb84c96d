import type { Entry } from '#log';
import type { Finding } from './findings.js';
import { deadLetters, failedAttempts, refusals, spending, unreadInputs, untrustedEffects } from './handling-checks.js';
import { messageChecks } from './message-checks.js';
import type { Observation, Surroundings, Trace } from './trace.js';

const ALL: readonly ((trace: Trace, around: Surroundings) => Iterable<Observation>)[] = [
  messageChecks,
  failedAttempts,
  deadLetters,
  unreadInputs,
  refusals,
  untrustedEffects,
  spending,
];

export function findingsIn(trace: Trace, around: Surroundings): Finding[] {
  const { sender, message } = trace;
  const usual = { sender, contract: message.contract, cause: null, amount: 1, example: message.id };
  return ALL.flatMap((check) => Array.from(check(trace, around), (observation) => ({ ...usual, ...observation })));
}

export type RefusedSend = Entry & { data: { code: string; contract: string | null; rule?: string } };

/** It left no message, and so has no reader, no run and no example. */
export function findingOf({ actor, data: { code, contract, rule } }: RefusedSend): Finding {
  const cause = rule === undefined ? code : `${code}:${rule}`;
  return { check: 'REFUSALS', agent: actor, sender: actor, reader: null, contract, cause, amount: 1, example: null };
}
