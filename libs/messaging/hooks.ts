import type { Contract } from '#contracts';
import type { Session } from '#database';
import type { Access, Agent } from '#identity';
import type { Decision, Need, Registry, View } from '#log';
import { type Body, gather, type Header } from '#protocol';
import type { Delivery } from './deliveries.js';
import type { Message } from './messages.js';

/** A message that is authentic and satisfies its contract, and is not yet in the log. */
export interface Candidate {
  sender: Agent;
  contract: Contract;
  header: Header;
  body: Body;
  registry: Registry;
}

/** Where a message comes from. */
export interface Origin {
  parents: readonly Message[];
  /** The positions of all else that it rests on. */
  sources: readonly number[];
  /** What it inherits from both, and from `handled`. */
  marks: readonly string[];
  /** The delivery that its sender is handling, if it came under a lease or with an ack. */
  handled: Delivery | undefined;
  /** True where it is an output of the ack of `handled`. */
  isOutput: boolean;
  /** How many new messages that ack has admitted before it, not counting a reply. */
  earlierOutputs: number;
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
  /** True where it carries a grant of its own, and not that of its first parent. */
  issuesGrant?: boolean;
  /** The version of the policy that it was judged under. */
  policy?: number | undefined;
  /** Runs once the message is appended, before any `admitted`, for a hook that has more to record of what it found. */
  record?(admitted: Admitted): void;
}

/** A message that has just been appended. */
export interface Admitted extends Candidate {
  message: Message;
  deliveries: readonly Delivery[];
}

/** Something that a message rests on, other than a parent. */
export interface Basis {
  position: number;
  marks: readonly string[];
}

export interface AdmitHook extends Hook<Candidate> {
  /** Runs before any `admit`, so that each of those sees the marks of what this finds. */
  restsOn?(candidate: Candidate, handled: Delivery | undefined, decision: Decision): readonly Basis[];
  admit?(candidate: Candidate, origin: Origin, decision: Decision): Admission | undefined;
  /** For what must name the message's position. It may append, and may still refuse, which takes the message back. */
  admitted?(admitted: Admitted, origin: Origin, decision: Decision): void;
  /** The same for anything else that joins the lineage, such as a version of a record. */
  joined?(position: number, decision: Decision, registry: Registry): void;
}

export interface Route {
  /** NOBODY for a task that any of its readers may claim. */
  reader: string;
  holds: readonly string[];
}

export interface RouteHook extends Hook<Candidate> {
  /** May drop routes and add holds. */
  route?(candidate: Candidate, routes: readonly Route[], decision: Decision): readonly Route[];
  /** May keep queued deliveries from a reader for now. It lets one change of the registry stop any number at once. */
  offer?(queue: readonly Delivery[], reader: string, registry: Registry, view: View): readonly Delivery[];
  needsToClaim?(reader: Agent, registry: Registry): readonly Need[];
  /** A time before which a reader is given nothing new. */
  restsUntilMs?(reader: Agent, registry: Registry, decision: Decision): number | undefined;
}

/** What commits with an ack, before its outputs. */
export interface AckPart {
  needs(delivery: Delivery): readonly Need[];
  decide(delivery: Delivery, decision: Decision): void;
}

export interface SettleHook extends Hook<Delivery> {
  /** Plans what a capability has added to the input of an ack. Undefined where this ack has none of that. */
  withAck?(input: object, by: { access: Access; session: Session; hooks: Hooks }): Promise<AckPart> | undefined;
  /** Runs before a handler acts outside the hub, and may refuse. */
  acting?(delivery: Delivery, decision: Decision, registry: Registry): void;
  /** Runs just after a lease has ended, however it did, and before `settle`. It may append, and must not refuse. */
  attemptEnded?(delivery: Delivery, decision: Decision): void;
  /**
   * Runs just after a delivery has become acked, dead or cancelled, in the same decision. It may append. It may refuse
   * an ack, which takes the ack's outputs back too. It must not refuse the others. A declined task is acked, with null
   * for its outputs.
   */
  settle?(delivery: Delivery, decision: Decision): void;
  /** Runs just after a dead letter has been queued again, once for each of its readers. It may append. */
  redriven?(delivery: Delivery, decision: Decision, registry: Registry): void;
}

/** Where other capabilities take part in messaging. The hub fills it in, so messaging imports none of them. */
export class Hooks {
  constructor(
    readonly admit: readonly AdmitHook[] = [],
    readonly route: readonly RouteHook[] = [],
    readonly settle: readonly SettleHook[] = [],
  ) {}

  /** Those of several capabilities, which run in this order. */
  static of(...all: readonly Hooks[]): Hooks {
    return new Hooks(
      all.flatMap(({ admit }) => admit),
      all.flatMap(({ route }) => route),
      all.flatMap(({ settle }) => settle),
    );
  }

  needsToAdmit(candidate: Candidate): Need[] {
    return gather([...this.admit, ...this.route], (hook) => hook.needs?.(candidate));
  }

  /** For the `next` of a need. An arrow, so that it can be passed as it is. */
  readonly needsToSettle = (delivery: Delivery): Need[] => gather(this.settle, (hook) => hook.needs?.(delivery));
}
