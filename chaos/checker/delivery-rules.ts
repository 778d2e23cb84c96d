// Every message reaches its readers, and the log agrees with what they did.
import type { Evidence, Terms } from './evidence.js';
import { type Event, eventsOf, type Message } from './ledger.js';

/**
 * All that may happen to a delivery: attempts that come to nothing, one at a time, and then one end. A cancellation
 * also closes a dead letter.
 */
const LIFE =
  /^(claimed (failed|released) )*(claimed acked|(claimed )?(dead-lettered|cancelled|dead-lettered cancelled))$/;

export function* deliveries({ terms, log }: Evidence): Iterable<string> {
  for (const message of log.messages) {
    const { id, contract, readers } = message;
    const { readers: expected = [], isTask } = terms[contract] ?? {};
    if (readers.length !== expected.length) yield `${id} has ${readers.length} deliveries, and not ${expected.length}.`;
    for (const reader of expected) {
      const events = deliveryOf(message, reader, terms);
      const life = events.map(({ type }) => type.slice('delivery.'.length)).join(' ');
      if (!LIFE.test(life))
        yield `The delivery of ${id} to ${reader} did not end just once: ${life || 'it never began'}.`;

      const cancelled = events.find(({ type }) => type === 'delivery.cancelled');
      if (!cancelled) continue;
      const causes = log.lineOf(message).flatMap((above) => eventsOf(above, 'message.cancelled'));
      if (!causes.some(({ position }) => position === cancelled.cause)) {
        yield `The ${isTask ? 'task' : 'message'} ${id} was cancelled, and no cancellation of it is on the record.`;
      }
    }
  }
}

/** A handler runs only under a claim that is in the log, and on the payload that is. */
export function* claims({ said, log }: Evidence): Iterable<string> {
  for (const { id, reader, attempt, label } of said.started) {
    const message = log.message(id);
    const claimed = message ? eventsOf(message, 'delivery.claimed') : [];
    if (!claimed.some((claim) => claim.reader === reader && claim.attempt === attempt)) {
      yield `${reader} began attempt ${attempt} at ${id}, and the log has no such claim.`;
    } else if (message?.label !== label) {
      yield `${reader} got ${id} as ${label}, and the log has ${message?.label}.`;
    }
  }
}

/** An ack is that of the attempt which held the lease, with all that this one execution emitted and nothing else. */
export function* acks({ terms, said, log }: Evidence): Iterable<string> {
  const keyOf = (...parts: unknown[]): string => JSON.stringify(parts);
  const returned = new Set(
    said.returning.map(({ id, reader, attempt, outputs }) => keyOf(id, reader, attempt, outputs)),
  );
  for (const message of log.messages) {
    for (const { reader, position, outputs = [] } of eventsOf(message, 'delivery.acked')) {
      const claim = deliveryOf(message, reader, terms).findLast(
        (event) => event.type === 'delivery.claimed' && event.position < position,
      );
      const labels = outputs.map(({ id }) => log.message(id)?.label);
      if (!returned.has(keyOf(message.id, reader, claim?.attempt, labels))) {
        yield `No handler returned what the ack at ${position} says of ${message.id}: ${JSON.stringify(labels)}.`;
      }
    }
  }
}

/** A task has one delivery, whoever holds it. */
function deliveryOf({ events, contract }: Message, reader: Event['reader'], terms: Terms): Event[] {
  const isTask = terms[contract]?.isTask;
  return events.filter((event) => event.type.startsWith('delivery.') && (isTask || event.reader === reader));
}
