import { sql } from 'kysely';
import type { Session } from '#database';
import type { Access } from '#identity';
import { parseBody } from '#log';
import { deliveries, type Delivery, MessageReader, type MessageView, NOBODY, sightOf, waitsOf } from '#messaging';
import { type Body, requireCount } from '#protocol';
import type { EndState } from './events.js';
import { deliveryOf, type Ending, type Task, type TaskUpdate, taskUpdates } from './tasks.js';

export type TaskState = 'SUBMITTED' | 'WORKING' | 'INPUT_REQUIRED' | EndState;

/** A task as one caller may see it. GraphQL calls a function only if its field was asked for. */
export interface TaskView {
  id: string;
  state: TaskState;
  message: MessageView;
  holder: string | null;
  priority: number;
  deadline: number;
  objective(): Promise<string | null>;
  reply: MessageView | null;
  reason(): Promise<string | null>;
  changedAt: number;
  question(): Promise<UpdateView | null>;
  updates(page: { after?: number | null; first: number; last?: number | null }): Promise<UpdateView[]>;
}

interface UpdateView extends TaskUpdate {
  at: number;
  text(): Promise<string | null>;
}

const CAUSES: Record<NonNullable<Ending['cause']>, string> = {
  NO_READER: 'No agent reads it.',
  ATTEMPTS_EXHAUSTED: 'Every attempt failed.',
  REJECTED: 'Its holder rejected it.',
  DEADLINE_PASSED: 'Its deadline passed.',
  DENIED: 'Its approval was denied.',
  APPROVAL_EXPIRED: 'Nobody approved it in time.',
  ERASED: 'It was erased, or its reply was.',
  READER_RETIRED: 'Its holder no longer reads it.',
  INCOMPATIBLE: 'Its holder no longer reads this version.',
  KEY_REVOKED: 'The key that sealed it was revoked.',
  VERDICT_FAILED: 'Its reply failed verification.',
  RESTRICTED: 'Its holder may no longer read it.',
};

/** With `past`, `task` is a row of that position, and so is its delivery. */
export async function readTask(
  session: Session,
  access: Access,
  task: Task,
  past?: { position: number; delivery: Delivery | undefined },
): Promise<TaskView> {
  const { namespace } = access.caller;
  const { id, ending } = task;
  const reader = new MessageReader(session, namespace, sightOf(access));
  const [[message, reply], [delivery]] = await Promise.all([
    reader.at([task.message, ...(ending?.reply ? [ending.reply] : [])]),
    past ? [past.delivery] : session.rows(deliveries.select(namespace, [deliveryOf(task)])),
  ]);
  if (!message || !delivery) throw new Error(`The task ${id} lacks its message. Run \`spine rebuild\`.`);
  // Every text about a task follows the rule for its body.
  const textAt = async <Content>(position: number | undefined): Promise<Content | undefined> =>
    position !== undefined && message.body !== null
      ? parseBody<Content>(await reader.bodies.load(position))
      : undefined;
  const viewOf = (row: TaskUpdate): UpdateView => ({
    ...row,
    at: row.atMs,
    text: async () => (await textAt<{ text: string }>(row.position))?.text ?? null,
  });

  return {
    id,
    state: ending?.state ?? openState(delivery),
    message,
    holder: delivery.reader === NOBODY ? null : delivery.reader,
    priority: delivery.priority,
    deadline: task.deadlineAtMs,
    objective: async () => (await textAt<Body>(task.message))?.objective ?? null,
    reply: reply?.visible ? reply : null,
    reason: async () => ending && explain(ending, (await textAt<{ reason: string }>(ending.reason))?.reason),
    changedAt: task.changedAtMs ?? message.admittedAt,
    question: async () => {
      const row = ending ? undefined : await openQuestion(session, namespace, delivery);
      return row ? viewOf(row) : null;
    },
    updates: async ({ after, first, last }) => {
      requireCount(last == null ? 'first' : 'last', last ?? first, 'pageSize');
      const rows = await session.rows(sql<TaskUpdate>`
        SELECT ${sql.raw(taskUpdates.selection('u'))} FROM task_updates u
        WHERE namespace = ${namespace} AND task = ${task.message} AND position > ${after ?? 0}
          AND position <= ${past?.position ?? Number.MAX_SAFE_INTEGER}
        ORDER BY position ${last == null ? sql`ASC` : sql`DESC`} LIMIT ${last ?? first}`);
      return rows.sort((a, b) => a.position - b.position).map(viewOf);
    },
  };
}

/** The oldest question that the holder waits to have answered. */
export async function openQuestion(
  session: Session,
  namespace: string,
  delivery: Delivery,
): Promise<TaskUpdate | undefined> {
  const wait = waitsOf(delivery).find(({ kind }) => kind === 'answer');
  if (!wait) return undefined;
  const [question] = await session.rows(sql<TaskUpdate>`
    SELECT ${sql.raw(taskUpdates.selection('u'))} FROM task_updates u
    WHERE namespace = ${namespace} AND task = ${delivery.message} AND kind = 'QUESTION' AND position = ${wait.on}`);
  return question;
}

/** What `readTask` gives as the state, for a task `t` and its delivery `d`. */
export const STATE = sql<TaskState>`COALESCE(t.ending ->> 'state', CASE
  WHEN d.waiting::jsonb -> 'waits' @> jsonb_build_array(jsonb_build_object('kind', 'answer', 'by', d.reader)) THEN 'INPUT_REQUIRED'
  WHEN d.state IN ('LEASED', 'ACKED') THEN 'WORKING'
  ELSE 'SUBMITTED' END)`;

function openState(delivery: Delivery): TaskState {
  if (waitsOf(delivery).some(({ kind }) => kind === 'answer')) return 'INPUT_REQUIRED';
  // An ack may have come between the reads of the task and of its delivery.
  return delivery.state === 'LEASED' || delivery.state === 'ACKED' ? 'WORKING' : 'SUBMITTED';
}

function explain({ cause, unmet }: Ending, given: string | undefined): string | null {
  if (unmet !== undefined) return `Its run used up its budget, and the reply does not meet the condition ${unmet}.`;
  if (cause === undefined) return given ?? null;
  return given === undefined ? CAUSES[cause] : `${CAUSES[cause]} The last failure: ${given}`;
}
