// Tasks, approvals, cancellations and budgets.
import { nameIn } from '../history.js';
import type { Evidence } from './evidence.js';
import { eventsOf, type Ledger, type Message } from './ledger.js';

export function* tasks({ terms, said, log }: Evidence): Iterable<string> {
  const endings = new Map<string, string>();
  const seen = new Set(said['task-ended'].map(({ name }) => name));
  for (const task of log.messages.filter(({ contract }) => terms[contract]?.isTask)) {
    const name = nameIn(task.label);
    const ends = eventsOf(task, 'task.ended');
    const [{ state, reply } = {}] = ends;
    if (ends.length !== 1) yield `The task ${task.id} has ${ends.length} end states.`;
    else if (state !== endOfDelivery(task)) yield `The task ${task.id} is ${state}, and its delivery says otherwise.`;
    // A handler that asked may have been cancelled or timed out meanwhile. A producer always waits.
    if (!task.parent && !seen.has(name)) yield `The requester of ${task.id} never saw it end.`;
    endings.set(name, describeEnding(state, replyAt(reply, task, log)));
  }
  for (const { name, state, reply } of said['task-ended']) {
    const [saw, logged = 'no such task'] = [describeEnding(state, reply), endings.get(name)];
    if (saw !== logged) yield `The requester of ${name} saw ${saw}, and the log has ${logged}.`;
  }
}

export function* approvals({ terms, said, log }: Evidence): Iterable<string> {
  const outcomes = new Map<string, string | undefined>();
  for (const message of log.messages.filter(({ contract }) => terms[contract]?.needsApproval)) {
    const answers = eventsOf(message, 'approval.answered');
    const closings = eventsOf(message, 'approval.closed');
    const [[answer], [claim]] = [answers, eventsOf(message, 'delivery.claimed')];
    if (claim && !(answer?.approved && answer.position < claim.position)) {
      yield `${message.id} was delivered at ${claim.position} with no approval.`;
    }
    const outcome = closings[0]?.state;
    if (answers.length !== 1 || closings.length !== 1 || outcome !== (answer?.approved ? 'APPROVED' : 'DENIED')) {
      yield `The approval of ${message.id} does not have one answer, and one outcome that follows from it.`;
    }
    outcomes.set(message.id, outcome);
  }
  for (const { id, state } of said['approval-ended']) {
    if (state !== outcomes.get(id)) yield `The sender of ${id} saw ${state}, and the log has ${outcomes.get(id)}.`;
  }
}

export function* cancellations({ said, log }: Evidence): Iterable<string> {
  for (const { id } of said.cancelled) {
    const message = log.message(id);
    const { length } = message ? eventsOf(message, 'message.cancelled') : [];
    if (length !== 1) yield `${id} was cancelled, and the log says so ${length} times.`;
  }
  for (const message of log.messages) {
    for (const above of log.lineOf(message)) {
      const [cancellation] = eventsOf(above, 'message.cancelled');
      if (cancellation && cancellation.position < message.position) {
        yield `${message.id} is at ${message.position}, and ${above.id} was cancelled at ${cancellation.position}.`;
      }
    }
  }
}

/** Hops and messages are counted here, from the signed headers. No run with a budget has replies, which are free. */
export function* budgets({ terms, log }: Evidence): Iterable<string> {
  const sizes = new Map<Message, number>();
  for (const message of log.messages) {
    const line = log.lineOf(message);
    const first = line.at(-1) ?? message;
    const { hops = Infinity, messages = Infinity } = terms[first.contract]?.budget ?? {};
    const size = (sizes.get(first) ?? 0) + 1;
    sizes.set(first, size);
    if (line.length > hops) yield `${message.id} is hop ${line.length} of a run that may have ${hops}.`;
    if (size > messages) yield `${message.id} is message ${size} of a run that may have ${messages}.`;
  }
}

function endOfDelivery(task: Message): string | undefined {
  for (const { type, reason } of task.events) {
    if (type === 'delivery.acked') return 'COMPLETED';
    if (type === 'delivery.cancelled') return 'CANCELLED';
    if (type === 'delivery.dead-lettered') return reason === 'DEADLINE_PASSED' ? 'TIMED_OUT' : 'FAILED';
  }
  return undefined;
}

/** The label of the output of the task's ack that is at this position. */
function replyAt(position: number | undefined, task: Message, log: Ledger): string | undefined {
  const outputs = eventsOf(task, 'delivery.acked').flatMap((ack) => ack.outputs ?? []);
  return log.message(outputs.find((output) => output.position === position)?.id)?.label;
}

function describeEnding(state: string | undefined, reply: string | undefined): string {
  return reply === undefined ? (state ?? 'no end') : `${state} with ${reply}`;
}
