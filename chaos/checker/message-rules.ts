// Nothing is lost, made up or doubled on its way into the log.
import { nameIn } from '../history.js';
import type { Evidence, Testimony } from './evidence.js';
import { eventsOf } from './ledger.js';

export function* positions({ log }: Evidence): Iterable<string> {
  for (const [index, position] of log.positions.entries()) {
    const before = log.positions[index - 1] ?? 0;
    if (position !== before + 1) yield `Position ${position} follows ${before}.`;
  }
}

export function* receipts({ said, log }: Evidence): Iterable<string> {
  for (const { name, id, position } of said.receipt) {
    const message = log.message(id);
    if (!message) yield `${id} has a receipt, and is not in the log.`;
    else if (message.position !== position) yield `${id} is at ${message.position}, and its receipt says ${position}.`;
    else if (nameIn(message.label) !== name) yield `${id} was sent as ${name}, and the log has ${message.label}.`;
  }
}

export function* origins({ said, log }: Evidence): Iterable<string> {
  const sent = new Set([...said.sending.map(({ label }) => label), ...outputLabels(said)]);
  const cancelled = new Set(said.cancelling.map(({ id }) => id));
  const answers = new Set(said.answering.map(({ id, approved }) => `${id} ${approved}`));
  for (const message of log.messages) {
    const { id, label } = message;
    if (!sent.has(label)) yield `No client sent ${id}, which is labelled ${label}.`;
    if (eventsOf(message, 'message.cancelled').length > 0 && !cancelled.has(id)) yield `No client cancelled ${id}.`;
    for (const { approved } of eventsOf(message, 'approval.answered')) {
      if (!answers.has(`${id} ${approved}`)) yield `No client ${approved ? 'approved' : 'denied'} ${id}.`;
    }
  }
  for (const { position, type } of log.strays) yield `The ${type} at ${position} is about no message in the log.`;
}

/** An output's name follows from its input's, so this also finds an input that had its effect twice. */
export function* duplicates({ log }: Evidence): Iterable<string> {
  const firstAt = new Map<string, number>();
  for (const { id, label, position } of log.messages) {
    for (const key of new Set([id, nameIn(label)])) {
      if (firstAt.has(key)) yield `${key} is at ${firstAt.get(key)}, and again at ${position}.`;
      else firstAt.set(key, position);
    }
  }
}

export function* outputs({ said, log }: Evidence): Iterable<string> {
  const emitted = new Set(outputLabels(said));
  for (const { id, label, position, parent } of log.messages) {
    if (!emitted.has(label)) continue;
    const input = log.message(parent);
    const acked = input ? eventsOf(input, 'delivery.acked').flatMap((ack) => ack.outputs ?? []) : [];
    if (!acked.some((output) => output.id === id && output.position === position)) {
      yield `${id} is an output, and no ack of ${parent} has it.`;
    }
  }
}

function outputLabels({ returning }: Testimony): string[] {
  return returning.flatMap((fact) => fact.outputs);
}
