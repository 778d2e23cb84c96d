import type { Fact } from '../history.js';
import type { Ledger } from './ledger.js';

/** What the workload asked for, by contract. */
export type Terms = Record<
  string,
  { readers: string[]; isTask?: true; needsApproval?: true; budget?: { hops?: number; messages?: number } }
>;

/** The facts of all clients, by their type. */
export type Testimony = { [Type in Fact['type']]: Extract<Fact, { type: Type }>[] };

export interface Evidence {
  terms: Terms;
  said: Testimony;
  log: Ledger;
}

/** Yields each breach, in words. */
export type Rule = (evidence: Evidence) => Iterable<string>;

export function testimonyOf(facts: Iterable<Fact>): Testimony {
  const said: Testimony = {
    sending: [],
    receipt: [],
    started: [],
    returning: [],
    'task-ended': [],
    cancelling: [],
    cancelled: [],
    answering: [],
    'approval-ended': [],
  };
  for (const fact of facts) (said[fact.type] as Fact[]).push(fact);
  return said;
}
