import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type RawBuilder, sql } from 'kysely';
import { Access, type Caller } from '#identity';
import { EventLog } from '#log';
import { hasKey, NOBODY, sightOf } from '#messaging';
import { MESSAGE_ID_PATTERN, quote, requireCount, requireName, SpineError } from '#protocol';
import { readTask, STATE, type TaskState, type TaskView } from './task-view.js';
import { type Task, tasks } from './tasks.js';

const CHANGED = sql<number>`COALESCE(t.changed_at_ms, m.admitted_at_ms)`;
const CURSOR = /^(\d{1,15})\.(\d{1,15})$/;

export interface TaskPage {
  tasks: TaskView[];
  total: () => Promise<number>;
  next: string | null;
}

export class ListTasks extends Query<TaskPage> {
  constructor(
    readonly caller: Caller,
    readonly request: {
      to: string;
      key?: string | null;
      states?: TaskState[] | null;
      from?: number | null;
      first: number;
      after?: string | null;
    },
  ) {
    super();
  }
}

/** It reads all of one sender's tasks to one reader. An index in their order would be rewritten by every update. */
@QueryHandler(ListTasks)
export class ListTasksHandler implements IQueryHandler<ListTasks> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, request }: ListTasks): Promise<TaskPage> {
    const { first, after } = request;
    const { database } = this.log;
    const access = Access.of(caller, await this.log.registry(caller.namespace));
    access.requireAgent();
    requireCount('first', first, 'tasksPerPage');
    const matching = matchingTasks(access, request);

    const rows = await database.rows(sql<Task>`
      SELECT ${sql.raw(tasks.selection('t'))} ${matching} AND ${after == null ? sql`true` : before(after)}
      ORDER BY ${CHANGED} DESC, m.position DESC LIMIT ${first + 1}`);
    const page: TaskView[] = [];
    // One at a time, so that a page takes no more connections than one task does.
    for (const row of rows.slice(0, first)) page.push(await readTask(database, access, row));
    const last = rows.length > first ? page.at(-1) : undefined;
    return {
      tasks: page,
      total: async () => (await database.rows(sql<{ n: number }>`SELECT count(*)::int AS n ${matching}`))[0]?.n ?? 0,
      next: last ? `${last.changedAt}.${last.message.position}` : null,
    };
  }
}

function matchingTasks(access: Access, { to, key, states, from }: ListTasks['request']): RawBuilder<unknown> {
  const { namespace, name } = access.caller;
  const conditions = [sightOf(access).message];
  if (key != null)
    conditions.push(sql`(${hasKey(namespace, key)} OR m.id = ${MESSAGE_ID_PATTERN.test(key) ? key : ''})`);
  if (from != null) conditions.push(sql`${CHANGED} >= ${from}`);
  if (states != null) {
    conditions.push(sql`(
      SELECT ${STATE} FROM deliveries d WHERE d.namespace = ${namespace} AND d.message = m.position AND d.slot = ${NOBODY}
    ) = ANY(${states}::text[])`);
  }
  return sql`
    FROM messages m, LATERAL (SELECT * FROM tasks WHERE namespace = ${namespace} AND id = m.id LIMIT 1) t
    WHERE m.namespace = ${namespace} AND m.sender = ${name} AND m.addressee = ${requireName('to', to)}
      AND m.reply_to IS NULL AND ${sql.join(conditions, sql` AND `)}`;
}

function before(cursor: string): RawBuilder<boolean> {
  const [, changedAtMs, position] = CURSOR.exec(cursor) ?? [];
  if (!position) throw new SpineError('BAD_REQUEST', `${quote(cursor)} is not where a page of tasks ended.`);
  return sql`(${CHANGED}, m.position) < (${changedAtMs}::bigint, ${position}::bigint)`;
}
