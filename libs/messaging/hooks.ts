import type { Contract } from '#contracts';
import type { Agent } from '#identity';
import type { Decision, Need } from '#log';
import type { Body, Header } from '#protocol';
import type { Delivery } from './deliveries.js';
import type { Message } from './messages.js';

/** A message that is authentic and satisfies its contract, and is not yet in the log. */
export interface Candidate {
  sender: Agent;
  contract: Contract;
  header: Header;
  body: Body;
}

/** Like a command, a hook names the rows that it needs and then decides with no I/O. It refuses by throwing. */
interface Hook<Subject> {
  needs?(subject: Subject): readonly Need[];
}

export interface Admission {
  /** Holds for every delivery of the message. */
  holds?: readonly string[];
  /** Marks to add to those that the message inherits from its parents. */
  marks?: readonly string[];
  /** Inherited marks that end here. */
  clears?: readonly string[];
}

export interface AdmitHook extends Hook<Candidate> {
  admit(
    candidate: Candidate,
    inherited: { parents: readonly Message[]; marks: readonly string[] },
    decision: Decision,
  ): Admission;
}

export interface Route {
  reader: string;
  holds: readonly string[];
}

export interface RouteHook extends Hook<Candidate> {
  /** May drop routes and add holds. */
  route(candidate: Candidate, routes: readonly Route[], decision: Decision): readonly Route[];
}

export interface SettleHook extends Hook<Delivery> {
  /**
   * Runs just after a delivery has become acked, dead or cancelled, in the same decision. It may append. It may refuse
   * an ack, which takes the ack's outputs back too. It must not refuse the others. A delivery that
   * dies as it is admitted has no row to name needs by, so only what the other two hooks needed is in view for it.
   */
  settle(delivery: Delivery, decision: Decision): void;
}

/** Where other capabilities take part in messaging. The hub fills it in, so messaging imports none of them. */
export class Hooks {
  constructor(
    readonly admit: readonly AdmitHook[] = [],
    readonly route: readonly RouteHook[] = [],
    readonly settle: readonly SettleHook[] = [],
  ) {}

  needsToAdmit(candidate: Candidate): Need[] {
    return [...this.admit, ...this.route].flatMap((hook) => hook.needs?.(candidate) ?? []);
  }

  /** For the `next` of a need. An arrow, so that it can be passed as it is. */
  readonly needsToSettle = (delivery: Delivery): Need[] => this.settle.flatMap((hook) => hook.needs?.(delivery) ?? []);
}
