// Where a contract is `ordered`, only the front of each line is free to be claimed. The others are held.
import { requireContract, termsOf } from '#contracts';
import type { Decision } from '#log';
import {
  type AdmitHook,
  type Candidate,
  deliveries,
  type Delivery,
  deliveryId,
  holdLifted,
  holdPlaced,
  isTask,
  NOBODY,
  refOf,
  type SettleHook,
} from '#messaging';
import { SpineError } from '#protocol';
import { deadlock } from './deadlock.js';
import { lineJoined, lineLeft } from './events.js';
import { passPriority } from './inheritance.js';
import { lineOf, lines, linesOfSubject, needsToJoin, needsToLeave, subjectOf, subjectOfDelivery } from './lines.js';
import { StoredWaits } from './stored-waits.js';
import { cycleThrough } from './wait-graph.js';

const ORDER = 'order';

export const joinLines: AdmitHook = {
  needs: (candidate) => {
    const { key } = candidate.body;
    return isOrdered(candidate) && key !== undefined ? [needsToJoin(subjectOf(candidate.contract.ref, key))] : [];
  },

  admit: (candidate) => {
    if (!isOrdered(candidate) || candidate.body.key !== undefined) return undefined;
    const { ref } = candidate.contract;
    const message = `${ref} is ordered by business key, and this message has none. Give it a \`key\`.`;
    throw new SpineError('CONTRACT_VIOLATION', message, { contract: ref, issues: [{ path: '', message }] });
  },

  admitted: (admitted, { handled, isOutput }, decision) => {
    const { key } = admitted.body;
    if (!isOrdered(admitted) || key === undefined) return;
    const subject = subjectOf(admitted.contract.ref, key);
    for (const delivery of admitted.deliveries) {
      // One that nobody reads is about to be a dead letter. It has no reader whose line it could stand in.
      if (delivery.reader === NOBODY && !isTask(delivery)) continue;
      join(decision, delivery, subject);
      // A new task waits for nothing but its line, so no other task can close a cycle.
      if (isTask(delivery) && handled && !isOutput) requireNoCycle(decision, handled, delivery);
    }
  },
};

export const advanceLines: SettleHook = {
  needs: needsToLeave,

  settle: (delivery, decision) => {
    const { view } = decision;
    // A dead letter may yet be redriven, and must then still be first. A task cannot be, nor what is erased.
    if (delivery.state === 'DEAD' && !isTask(delivery) && delivery.deadReason !== 'ERASED') return;
    const before = lineOf(view, delivery);
    if (!before) return;
    decision.append(lineLeft, refOf(delivery));
    const line = view.get(lines, before);
    if (!line || line.front === before.front) return;

    const next = view.require(deliveries, { message: line.front, slot: line.slot });
    decision.append(holdLifted, { ...refOf(next), hold: ORDER });
    const highest = line.priorities.findLastIndex((count) => count > 0);
    passPriority(decision, deliveryId(next), highest);
  },

  // One that had no reader stood in no line. It goes to the back, since later messages may have been handled by now.
  redriven: (delivery, decision, registry) => {
    const { ordered } = termsOf(requireContract(registry, delivery.contract), delivery.message);
    if (!ordered || lineOf(decision.view, delivery)) return;
    const subject = subjectOfDelivery(decision.view, delivery);
    if (subject !== null) join(decision, delivery, subject);
  },
};

/** A reply has no delivery, so there is nothing to put in order. */
function isOrdered({ contract, header }: Candidate): boolean {
  return termsOf(contract).ordered === true && header.replyTo === undefined;
}

function join(decision: Decision, delivery: Delivery, subject: string): void {
  const line = linesOfSubject.rows(decision.view, subject).find(({ slot }) => slot === delivery.slot);
  decision.append(lineJoined, { ...refOf(delivery), line: line?.line ?? decision.position + 1 });
  if (!line) return;
  decision.append(holdPlaced, { ...refOf(delivery), hold: ORDER });
  passPriority(decision, deliveryId(delivery), delivery.priority);
}

function requireNoCycle({ view }: Decision, waiter: Delivery, task: Delivery): void {
  const from = deliveryId(waiter);
  const cycle = cycleThrough(new StoredWaits(view), [{ from, to: deliveryId(task), kind: 'task' }]);
  if (cycle) throw deadlock(view, from, cycle);
}
