import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import DataLoader from 'dataloader';
import { Access, type Call } from '#identity';
import { EventLog } from '#log';
import { findVisible, waitEndsAt } from '#messaging';
import { readTask, type TaskView } from './task-view.js';
import { changeOf, type Task, tasks } from './tasks.js';

/** Waits up to `waitMs` for the task to end or, with `after`, to have an update past that position. */
export class FindTask extends Query<TaskView | undefined> {
  constructor(
    readonly call: Call,
    readonly request: { id: string; waitMs: number; after?: number | null },
  ) {
    super();
  }
}

@QueryHandler(FindTask)
export class FindTaskHandler implements IQueryHandler<FindTask> {
  private readonly loaders = new Map<string, DataLoader<string, Task | undefined>>();

  constructor(private readonly log: EventLog) {}

  async execute({ call: { caller, signal }, request: { id, waitMs, after } }: FindTask): Promise<TaskView | undefined> {
    const { namespace } = caller;
    const { database } = this.log;
    const untilMs = waitEndsAt(this.log, caller, waitMs);
    let access = Access.of(caller, await this.log.registry(namespace));
    if (!(await findVisible(database, access, id))) return undefined;

    // Opened before the first look, so that a commit between a look and the wait after it is not missed.
    using watch = this.log.watch(namespace, [changeOf(id)]);
    const hasNews = ({ ending, lastUpdate }: Task): boolean => ending !== null || lastUpdate > (after ?? Infinity);
    let task = await this.loaderFor(namespace).load(id);
    while (task && !hasNews(task) && !signal.aborted && performance.now() < untilMs) {
      await watch.wait([changeOf(id)], untilMs - performance.now(), signal);
      task = await this.loaderFor(namespace).load(id);
    }
    // The caller's key may have been revoked while it waited.
    if (waitMs > 0) access = Access.of(caller, await this.log.registry(namespace));
    return task && readTask(database, access, task);
  }

  /** A poll of the heads wakes every waiter at once. This makes their looks one query. */
  private loaderFor(namespace: string): DataLoader<string, Task | undefined> {
    const load = async (ids: readonly string[]): Promise<(Task | undefined)[]> => {
      const keys = ids.map((id) => ({ id }));
      const byId = new Map((await this.log.database.rows(tasks.select(namespace, keys))).map((row) => [row.id, row]));
      return ids.map((id) => byId.get(id));
    };
    const loader = this.loaders.get(namespace) ?? new DataLoader(load, { cache: false });
    this.loaders.set(namespace, loader);
    return loader;
  }
}
