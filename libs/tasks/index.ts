// Request and reply: a task's one end state, its conditions, and what passes while it is open.
import type { Capability } from '#log';
import { Hooks } from '#messaging';
import * as events from './events.js';
import { FindTaskHandler } from './find-task.js';
import { DeclineHandler, ReassignHandler } from './give-up.js';
import { endWithDelivery, taskLifecycle } from './lifecycle.js';
import { ListTasksHandler } from './list-tasks.js';
import { TasksResolver, typeDefs } from './resolver.js';
import { tasksProjection } from './tasks.js';
import { AnswerHandler, UpdateTaskHandler } from './updates.js';

export { readTask, type TaskView } from './task-view.js';
export { tasks as taskRows } from './tasks.js';

export const taskHooks = new Hooks([taskLifecycle], [], [endWithDelivery]);

export const tasks: Capability = {
  events: Object.values(events),
  projections: [tasksProjection],
  typeDefs,
  providers: [
    TasksResolver,
    FindTaskHandler,
    ListTasksHandler,
    UpdateTaskHandler,
    AnswerHandler,
    DeclineHandler,
    ReassignHandler,
  ],
};
