// A task of the hub's as an A2A task.
import { Artifact, Message, Task, TaskState, TaskStatus } from '@a2a-js/sdk';
import type { Body, Header } from '#protocol';

export const UPDATE = 'position kind at text';
/** What a status is made from. */
export const STANDING = `id state reason changedAt question { ${UPDATE} }
  reply { id contract body standing attestedBy } message { deliveries { holds } }`;
/** A whole task, with its `$last` updates. */
export const WHOLE = `${STANDING} deadline message { sender contract header body } updates(last: $last) { ${UPDATE} }`;

export interface Update {
  position: string;
  kind: 'PROGRESS' | 'QUESTION' | 'ANSWER';
  at: string;
  text: string | null;
}

export interface Standing {
  id: string;
  state: keyof typeof STATES;
  reason: string | null;
  changedAt: string;
  question: Update | null;
  reply: { id: string; contract: string; body: string | null; standing: string; attestedBy: string } | null;
  message: { deliveries: { holds: string[] }[] };
  updates: Update[];
}

export interface Whole extends Standing {
  deadline: string;
  message: Standing['message'] & { sender: string; contract: string; header: string; body: string | null };
}

export interface Ids {
  taskId: string;
  contextId: string;
}

export const STATES = {
  SUBMITTED: TaskState.TASK_STATE_SUBMITTED,
  WORKING: TaskState.TASK_STATE_WORKING,
  INPUT_REQUIRED: TaskState.TASK_STATE_INPUT_REQUIRED,
  COMPLETED: TaskState.TASK_STATE_COMPLETED,
  FAILED: TaskState.TASK_STATE_FAILED,
  TIMED_OUT: TaskState.TASK_STATE_FAILED,
  DECLINED: TaskState.TASK_STATE_REJECTED,
  CANCELLED: TaskState.TASK_STATE_CANCELED,
} as const;

/** The ends, each with what a partner is told in place of the reason. */
const ENDS: Partial<Record<Standing['state'], string | null>> = {
  COMPLETED: null,
  FAILED: 'It failed.',
  TIMED_OUT: 'Its deadline passed.',
  DECLINED: 'Its holder declined it.',
  CANCELLED: 'It was cancelled.',
};

const ERASED = 'This was erased.';

export function hasEnded({ state }: Standing): boolean {
  return state in ENDS;
}

export function awaitsApproval({ state, message }: Standing): boolean {
  return state === 'SUBMITTED' && message.deliveries.some(({ holds }) => holds.includes('approval'));
}

export function stateOf(task: Standing): TaskState {
  return awaitsApproval(task) ? TaskState.TASK_STATE_AUTH_REQUIRED : STATES[task.state];
}

export function addresseeOf({ message }: Whole): string | undefined {
  return (JSON.parse(message.header) as Header).to;
}

/** A context is a business key. A task that has none is a context of its own. */
export function idsOf(task: Whole): Ids {
  return { taskId: task.id, contextId: bodyOf(task.message)?.key ?? task.id };
}

export function taskOf(task: Whole, { history, artifacts = true }: { history: number; artifacts?: boolean }): Task {
  const ids = idsOf(task);
  const { id, state, deadline, message, updates } = task;
  const body = bodyOf(message);
  const parts = body ? [...(body.objective ? [{ text: body.objective }] : []), dataPart(body)] : [{ text: ERASED }];
  const request = Message.fromJSON({ ...ids, messageId: id, role: 'ROLE_USER', parts });
  return {
    ...Task.fromJSON({ id, contextId: ids.contextId, metadata: { contract: message.contract, state, deadline } }),
    status: statusOf(task, ids),
    artifacts: artifacts ? artifactsOf(task) : [],
    history: history > 0 ? [request, ...updates.map((update) => messageOf(update, ids))].slice(-history) : [],
  };
}

export function statusOf(task: Standing, ids: Ids): TaskStatus {
  const update = task.question ?? latestNote(task);
  const words = wordsOn(task);
  const said =
    words === undefined ? update && messageOf(update, ids) : agentSays(`${task.id}/${task.state}`, words, ids);
  return { state: stateOf(task), message: said, timestamp: task.changedAt };
}

export function statusOfNote(note: Update, ids: Ids): TaskStatus {
  return { ...TaskStatus.fromJSON({ state: STATES.WORKING, timestamp: note.at }), message: messageOf(note, ids) };
}

/** A declined task may have one too: the partial reply of a run that used up its budget. */
export function artifactsOf({ reply }: Standing): Artifact[] {
  const body = reply && bodyOf(reply);
  if (!body) return [];
  const { id: artifactId, contract: name, standing, attestedBy } = reply;
  return [Artifact.fromJSON({ artifactId, name, parts: [dataPart(body)], metadata: { standing, attestedBy } })];
}

function latestNote({ state, updates }: Standing): Update | undefined {
  const last = updates.at(-1);
  return state === 'WORKING' && last?.kind === 'PROGRESS' ? last : undefined;
}

/** What the hub itself has to say of a state. */
function wordsOn(task: Standing): string | undefined {
  if (awaitsApproval(task)) return 'It waits for a person to approve it, and then goes on by itself.';
  if (task.state === 'COMPLETED' && !task.reply?.body) return 'Its result was erased.';
  return task.reason ?? ENDS[task.state] ?? undefined;
}

function messageOf({ position, kind, text }: Update, ids: Ids): Message {
  const role = kind === 'ANSWER' ? 'ROLE_USER' : 'ROLE_AGENT';
  return Message.fromJSON({ ...ids, messageId: `${ids.taskId}/${position}`, role, parts: [{ text: text ?? ERASED }] });
}

function agentSays(messageId: string, text: string, ids: Ids): Message {
  return Message.fromJSON({ ...ids, messageId, role: 'ROLE_AGENT', parts: [{ text }] });
}

function bodyOf({ body }: { body: string | null }): Body | undefined {
  return body === null ? undefined : (JSON.parse(body) as Body);
}

/** A data part cannot hold null. */
function dataPart({ payload }: Body): object {
  return { ...(payload === null ? { text: 'null' } : { data: payload }), mediaType: 'application/json' };
}
