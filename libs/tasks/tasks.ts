import type { z } from 'zod';
import { type Need, on, type Projection, Table } from '#log';
import { beginWait, deliveries, type DeliveryKey, endWait, keyOf, NOBODY } from '#messaging';
import { type Answered, replyHeld, taskEnded, taskOpened, taskUpdated, type UpdateKind } from './events.js';

export type Ending = Omit<z.infer<typeof taskEnded.schema>, 'id' | 'message'>;

/** What a task has beyond its message and its delivery, which says who holds it. */
export interface Task {
  id: string;
  message: number;
  deadlineAtMs: number;
  /** The delivery whose handler waits for it. */
  waiter: DeliveryKey | null;
  updates: number;
  /** The position of the last of them, or 0. */
  lastUpdate: number;
  /** When it was last updated, or ended. Null until then. */
  changedAtMs: number | null;
  /** A reply that is held. */
  held: Answered | null;
  ending: Ending | null;
}

export const changeOf = (id: string): string => `task:${id}`;

export const tasks = new Table<Task, 'id'>({
  name: 'tasks',
  kind: 'mutable',
  key: ['id'],
  columns: {
    id: 'text',
    message: 'bigint',
    deadlineAtMs: 'bigint',
    waiter: 'json',
    updates: 'integer',
    lastUpdate: 'bigint',
    changedAtMs: 'bigint',
    held: 'json',
    ending: 'json',
  },
  topics: ({ id, updates, ending }) => (updates > 0 || ending ? [changeOf(id)] : []),
});

export interface TaskUpdate {
  /** The task's position. */
  task: number;
  kind: UpdateKind;
  /** Chosen by the holder. An answer has that of its question. */
  id: string;
  position: number;
  atMs: number;
  actor: string;
}

export const taskUpdates = new Table<TaskUpdate, 'task' | 'kind' | 'id'>({
  name: 'task_updates',
  kind: 'insert-only',
  key: ['task', 'kind', 'id'],
  columns: { task: 'bigint', kind: 'text', id: 'text', position: 'bigint', atMs: 'bigint', actor: 'text' },
});

/** The answers that were given under an id, so that a repeat is not taken for the answer to the next question. */
export const taskAnswers = new Table<{ task: number; id: string; position: number }, 'task' | 'id'>({
  name: 'task_answers',
  kind: 'insert-only',
  key: ['task', 'id'],
  columns: { task: 'bigint', id: 'text', position: 'bigint' },
});

export function deliveryOf({ message }: { message: number }): DeliveryKey {
  return { message, slot: NOBODY };
}

export const tasksProjection: Projection = {
  tables: [tasks, taskUpdates, taskAnswers],
  reactions: [
    on(taskOpened, {
      needs: ({ data }) => (data.waiter ? [deliveries.row(keyOf(data.waiter))] : []),
      evolve: (view, { data: { id, message, deadline, waiter }, actor, atMs }) => {
        const key = waiter ? keyOf(waiter) : null;
        const deadlineAtMs = Date.parse(deadline);
        view.put(tasks, {
          id,
          message,
          deadlineAtMs,
          waiter: key,
          updates: 0,
          lastUpdate: 0,
          changedAtMs: null,
          held: null,
          ending: null,
        });
        if (key) beginWait(view, key, { kind: 'task', on: message, by: actor }, atMs);
      },
    }),
    on(taskUpdated, {
      needs: ({ data }) => [tasks.row(data)],
      evolve: (view, { data, position, actor, atMs }) => {
        const { kind, update: id } = data;
        const task = view.require(tasks, data);
        view.put(tasks, { ...task, updates: task.updates + 1, lastUpdate: position, changedAtMs: atMs });
        view.put(taskUpdates, { task: task.message, kind, id, position, atMs, actor });
        if (data.answer) view.put(taskAnswers, { task: task.message, id: data.answer, position });
        if (kind === 'QUESTION') beginWait(view, deliveryOf(task), { kind: 'answer', on: position, by: actor }, atMs);
        if (kind === 'ANSWER') {
          const question = view.require(taskUpdates, { task: task.message, kind: 'QUESTION', id });
          endWait(view, deliveryOf(task), question.position, atMs);
        }
      },
    }),
    on(replyHeld, {
      needs: ({ data }) => [tasks.row(data)],
      evolve: (view, { data: { id, reply, unmet, marks } }) =>
        view.put(tasks, { ...view.require(tasks, { id }), held: { reply, unmet, marks } }),
    }),
    on(taskEnded, {
      needs: ({ data }) => [taskWithWaiter(data)],
      evolve: (view, { data: { id, message, ...ending }, atMs }) => {
        const task = view.require(tasks, { id });
        view.put(tasks, { ...task, ending, changedAtMs: atMs });
        if (!task.waiter) return;
        endWait(view, task.waiter, message, atMs);
        if (!ending.marks) return;
        const waiter = view.require(deliveries, task.waiter);
        view.put(deliveries, { ...waiter, marks: [...new Set([...(waiter.marks ?? []), ...ending.marks])] });
      },
    }),
  ],
};

/** All that ending a task reads. */
export function taskWithWaiter({ id }: { id: string }): Need {
  return tasks.row({ id }, ({ waiter }) => (waiter ? [deliveries.row(waiter)] : []));
}
