// A task opens with its message, and ends with its reply or with its delivery, whichever is first.
import { requireContract, unmetCondition } from '#contracts';
import { bodies, type Decision, isoTime, parseBody } from '#log';
import {
  type AdmitHook,
  type Admitted,
  type Delivery,
  isHeldReply,
  isTask,
  messageAt,
  messages,
  type Origin,
  refOf,
  type SettleHook,
  waitsOf,
} from '#messaging';
import { type Body, requireWithin, SpineError } from '#protocol';
import { noticeStop } from '#runs';
import { type Answered, replyHeld, taskEnded, taskOpened } from './events.js';
import { type Ending, tasks, taskWithWaiter } from './tasks.js';

export const taskLifecycle: AdmitHook = {
  needs: ({ header: { replyTo }, registry }) => {
    if (replyTo === undefined) return [];
    const request = messages.row({ id: replyTo }, ({ position, contract }) =>
      hasConditions(requireContract(registry, contract)) ? [bodies.row({ position })] : [],
    );
    return [request, taskWithWaiter({ id: replyTo })];
  },

  admitted: (admitted, origin, decision) => {
    const [delivery] = admitted.deliveries;
    if (delivery && isTask(delivery)) open(delivery, origin, decision);
    else if (admitted.message.replyTo !== null && origin.handled) answer(origin.handled, admitted, decision);
  },
};

export const endWithDelivery: SettleHook = {
  needs: (delivery) => (isTask(delivery) ? [taskWithWaiter(delivery)] : []),

  settle: (delivery, decision) => {
    const { view } = decision;
    if (isTask(delivery)) {
      const { id, message, held, ending } = view.require(tasks, delivery);
      if (!held && !ending) decision.append(taskEnded, { id, message, ...endingOf(delivery) });
    } else if (isHeldReply(delivery)) {
      const { replyTo } = view.require(messages, delivery);
      const { id, message, held, ending } = view.require(tasks, messageAt(view, replyTo ?? 0));
      if (!held || ending) return;
      decision.append(taskEnded, {
        id,
        message,
        ...(delivery.state === 'ACKED' ? endingWith(held) : endingOf(delivery)),
      });
    }
  },
};

function hasConditions({ conditions }: { conditions: object }): boolean {
  return Object.keys(conditions).length > 0;
}

function open({ id, message, deadlineAtMs }: Delivery, { handled, isOutput }: Origin, decision: Decision): void {
  if (deadlineAtMs === null) throw new Error(`The task ${id} has no deadline.`);
  // A task that leaves with an ack has nobody left to wait for it.
  const waiter = isOutput ? undefined : handled;
  if (waiter) requireWithin('waitsPerDelivery', waitsOf(waiter).length + 1);
  decision.append(taskOpened, { id, message, deadline: isoTime(deadlineAtMs), waiter: waiter && refOf(waiter) });
}

function answer(task: Delivery, reply: Admitted, decision: Decision): void {
  const { view } = decision;
  const { id, message } = task;
  const { held, ending } = view.require(tasks, task);
  if (held ?? ending) throw new SpineError('REPLY_REQUIRED', 'A task takes exactly one reply.');

  const contract = requireContract(reply.registry, task.contract);
  const request = hasConditions(contract) ? parseBody<Body>(view.get(bodies, { position: message })) : undefined;
  const unmet = unmetCondition(reply.registry, contract, { request: request?.payload, reply: reply.body.payload });
  // Once the run has stopped, no attempt can do better. What there is gets through, and is not called complete.
  if (unmet && !noticeStop(decision, view.require(messages, task))) {
    const issues = [{ path: '', message: unmet.message }];
    throw new SpineError('CONTRACT_VIOLATION', unmet.message, {
      contract: contract.ref,
      condition: unmet.name,
      issues,
    });
  }
  const { position, marks } = reply.message;
  const answered = { reply: position, unmet: unmet?.name, marks: marks.length > 0 ? marks : undefined };
  if (reply.deliveries.length > 0) decision.append(replyHeld, { id, message, ...answered });
  else decision.append(taskEnded, { id, message, ...endingWith(answered) });
}

function endingWith(answered: Answered): Ending {
  return { state: answered.unmet === undefined ? 'COMPLETED' : 'DECLINED', ...answered };
}

function endingOf({ id, state, outputs, deadReason, failure }: Delivery): Ending {
  const reason = failure ?? undefined;
  if (state === 'CANCELLED') return { state, reason };
  if (deadReason)
    return { state: deadReason === 'DEADLINE_PASSED' ? 'TIMED_OUT' : 'FAILED', cause: deadReason, reason };
  if (outputs === null) return { state: 'DECLINED', reason };
  throw new SpineError(
    'REPLY_REQUIRED',
    `${id} is a task, so its ack needs a reply: an output with \`replyTo\`. If there can be none, decline it.`,
  );
}
