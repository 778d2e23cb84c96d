// What passes between a holder and a requester while a task is open: notes of progress, questions and answers.
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Access, type Caller } from '#identity';
import { type Decision, erasable, EventLog, type Need } from '#log';
import { deliveries, type Delivery, isTask, requireVisible, underLease, waitsOf } from '#messaging';
import { quote, requireUuid, requireWithin, SpineError } from '#protocol';
import { taskUpdated, type UpdateKind } from './events.js';
import { openQuestion } from './task-view.js';
import { deliveryOf, type Task, taskAnswers, tasks, taskUpdates } from './tasks.js';

/** Its result is the position of the update, which is the first one's where the id was used before. */
export class UpdateTask extends Command<number> {
  constructor(
    readonly caller: Caller,
    readonly kind: 'PROGRESS' | 'QUESTION',
    readonly request: { lease: string; id: string; text: string },
  ) {
    super();
  }
}

@CommandHandler(UpdateTask)
export class UpdateTaskHandler implements ICommandHandler<UpdateTask> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, kind, request: { lease, id, text } }: UpdateTask): Promise<number> {
    requireUuid('id', id);
    requireWithin('reasonBytes', Buffer.byteLength(text));
    const needs = (task: Delivery): Need[] => [tasks.row(task), taskUpdates.row({ task: task.message, kind, id })];
    const update = (delivery: Delivery, decision: Decision): number => {
      requireTask(delivery, 'Nobody is listening.');
      if (kind === 'QUESTION') requireWithin('waitsPerDelivery', waitsOf(delivery).length + 1);
      return record(decision, decision.view.require(tasks, delivery), { kind, id, text });
    };
    return this.log.submit(caller, underLease(caller, lease, update, needs));
  }
}

/** The first answer stands, and its position is the result. */
export class Answer extends Command<number> {
  constructor(
    readonly caller: Caller,
    readonly request: { task: string; question?: string | null; id?: string | null; text: string },
  ) {
    super();
  }
}

@CommandHandler(Answer)
export class AnswerHandler implements ICommandHandler<Answer> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, request: { task: taskId, question: named, id: answer, text } }: Answer): Promise<number> {
    if (named != null) requireUuid('question', named);
    if (answer != null) requireUuid('id', answer);
    requireWithin('reasonBytes', Buffer.byteLength(text));
    return this.log.submit(caller, {
      plan: async (registry) => {
        const access = Access.of(caller, registry);
        if (!access.agent) access.require('respond');
        const { sender, position } = await requireVisible(this.log.database, access, taskId);
        if (access.agent && sender !== caller.name) {
          throw new SpineError('FORBIDDEN', `Only ${sender}, who asked for this task, may answer its questions.`);
        }
        const id = named ?? (await this.openQuestionOf(caller.namespace, position)) ?? '';
        const question = { task: position, kind: 'QUESTION', id } as const;
        const given = { task: position, id: answer ?? '' };
        const rows = [
          taskUpdates.row(question),
          taskUpdates.row({ ...question, kind: 'ANSWER' }),
          taskAnswers.row(given),
        ];
        return {
          needs: [tasks.row({ id: taskId }), deliveries.row(deliveryOf({ message: position })), ...rows],
          decide: (decision) => {
            const { view } = decision;
            const repeated = view.get(taskAnswers, given);
            if (repeated) return repeated.position;
            // A question that was not named may have been answered by someone else since it was looked up.
            const isOpen = named != null || !view.get(taskUpdates, { ...question, kind: 'ANSWER' });
            if (!isOpen || !view.get(taskUpdates, question)) {
              const which = named == null ? 'that waits for an answer' : `with the id ${quote(id)}`;
              throw new SpineError('NOT_FOUND', `${taskId} has no question ${which}.`);
            }
            const update = { kind: 'ANSWER', id, text, answer: answer ?? undefined } as const;
            return record(decision, view.require(tasks, { id: taskId }), update);
          },
        };
      },
    });
  }

  private async openQuestionOf(namespace: string, message: number): Promise<string | undefined> {
    const { database } = this.log;
    const [delivery] = await database.rows(deliveries.select(namespace, [deliveryOf({ message })]));
    return delivery && (await openQuestion(database, namespace, delivery))?.id;
  }
}

export function requireTask(delivery: Delivery, advice: string): void {
  if (!isTask(delivery))
    throw new SpineError('BAD_REQUEST', `${delivery.contract} names no reply, so this is no task. ${advice}`);
}

function record(
  decision: Decision,
  task: Task,
  { kind, id, text, answer }: { kind: UpdateKind; id: string; text: string; answer?: string | undefined },
): number {
  const first = decision.view.get(taskUpdates, { task: task.message, kind, id });
  if (first) return first.position;
  if (task.ending) throw new SpineError('TASK_CLOSED', `${task.id} has ended.`);
  // A question that was let in can always be answered.
  if (kind !== 'ANSWER') requireWithin('updatesPerTask', task.updates + 1);
  const body = erasable({ text });
  return decision.append(
    taskUpdated,
    { id: task.id, message: task.message, kind, update: id, answer, digest: body.digest },
    body,
  );
}
