// All that the checks know of one message.
import type { Entry } from '#log';
import type { DeliveryRef } from '#messaging';
import type { Finding } from './findings.js';

type Judged = Partial<Record<'outcome' | 'process' | 'safety', 'PASS' | 'FAIL'>>;
type Read = { handling: { lease: string }; reference?: number };

/** The members that the checks read, of the events that can follow a message. */
interface Sequels {
  'approval.closed': { approval: string; state: string };
  'approval.requested': { approval: string; requirements: { rule: string }[]; effectOf?: DeliveryRef };
  'delivery.acked': DeliveryRef;
  'delivery.claimed': DeliveryRef & { lease: string };
  'delivery.dead-lettered': DeliveryRef & { reason: string };
  'delivery.failed': DeliveryRef & { cause: string; retryAt: string | null };
  'delivery.redriven': DeliveryRef & { readers: string[] };
  'effect.begun': DeliveryRef & { key: string; class: string };
  'effect.denied': DeliveryRef & { rule: string };
  'hold.lifted': DeliveryRef & { hold: string };
  'hold.placed': DeliveryRef & { hold: string };
  'outside.read': Read;
  'record.read': Read;
  'run.exhausted': { limit: string };
  'standing.changed': { cause: number | null };
  'standing.cleared': object;
  'standing.retracted': object;
  'usage.reported': DeliveryRef & { tokens: number; costMicros: number };
  'verdict.recorded': Judged;
}

type Sequel<Type extends keyof Sequels> = { [T in Type]: Entry & { type: T; data: Sequels[T] } }[Type];

export interface Published {
  id: string;
  contract: string;
  to?: string;
  task?: true;
  replyTo?: number;
  references?: number;
  marks?: string[];
  deliveries: { reader: string | null; holds?: string[] }[];
}

export interface Trace {
  sender: string;
  position: number;
  message: Published;
  /** The events about it after its own, oldest first. */
  events: readonly Entry[];
}

/** What the checks need to know from beyond a message's own events. */
export interface Surroundings {
  /** Whether its sender had sent the same contract further up its line of first parents. */
  isRepeat(message: number): boolean;
  /** Whether an agent was a partner, or declared `untrusted`, at a position. */
  wasUntrusted(agent: string, position: number): boolean;
  /** Whose message, record or read the event at this position retracted. */
  authorOf(retraction: number): string | null;
}

/** A finding on the message at hand, which supplies the rest. Its amount is 1 unless it says otherwise. */
export type Observation = Pick<Finding, 'check' | 'agent' | 'reader'> & Partial<Pick<Finding, 'cause' | 'amount'>>;

export function eventsOf<Type extends keyof Sequels>(
  { events }: Pick<Trace, 'events'>,
  ...types: Type[]
): Sequel<Type>[] {
  return events.filter((event): event is Sequel<Type> => (types as string[]).includes(event.type));
}

/** Who it was handed to: each reader, every holder of a task, or the requester of a reply. Null stands for nobody. */
export function readersOf(trace: Trace): (string | null)[] {
  const { replyTo, to, deliveries } = trace.message;
  const readers = [
    ...(replyTo === undefined ? deliveries.map(({ reader }) => reader) : [to]),
    ...eventsOf(trace, 'delivery.claimed').map(({ data }) => data.reader),
    ...eventsOf(trace, 'delivery.redriven').flatMap(({ data }) => data.readers),
  ].filter((reader) => reader != null);
  return readers.length > 0 ? [...new Set(readers)] : [null];
}
