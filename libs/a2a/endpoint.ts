import {
  type AgentCard,
  type ListTasksRequest,
  type ListTasksResponse,
  type Message,
  type SendMessageRequest,
  type StreamResponse,
  type Task,
  TaskState,
} from '@a2a-js/sdk';
import {
  PushNotificationNotSupportedError,
  TaskNotCancelableError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from '@a2a-js/sdk/errors';
import type { Contract } from '#contracts';
import type { Delegate } from '#gateway';
import { Access } from '#identity';
import { asRefusal, LIMITS, quote, SpineError } from '#protocol';
import { derivedUuid } from '#sdk';
import { extendedCard, type Signer } from './card.js';
import { follow } from './follow.js';
import type { Offer } from './offer.js';
import { answerOf, draftOf } from './request.js';
import {
  addresseeOf,
  awaitsApproval,
  hasEnded,
  idsOf,
  type Standing,
  stateOf,
  STATES,
  taskOf,
  WHOLE,
  type Whole,
} from './task.js';

/** The most messages of a task's history in one answer. Each may be 64 KiB. */
const HISTORY = { alone: 100, listed: 10 };
const DEFAULT_PAGE_SIZE = 50;

const TASK = `query ($id: ID!, $last: Int!) { task(id: $id) { ${WHOLE} } }`;
const TASKS = `query ($to: String!, $key: String, $states: [TaskState!], $from: DateTime, $first: Int!, $after: String, $last: Int!) {
  tasks(to: $to, key: $key, states: $states, from: $from, first: $first, after: $after) { tasks { ${WHOLE} } total next }
}`;
const ANSWER = 'mutation ($task: ID!, $id: ID!, $text: String!) { answer(task: $task, id: $id, text: $text) }';
const CANCEL = 'mutation ($id: ID!) { cancel(id: $id, reason: "Its requester cancelled it.") }';

type Events = AsyncGenerator<StreamResponse, void, undefined>;

/** A2A's operations on one agent, for one caller. Its tasks are those that the caller addressed to that agent. */
export class Endpoint {
  private readonly sendable: Contract[];

  constructor(
    private readonly delegate: Delegate,
    private readonly offer: Offer,
    private readonly signer: Signer,
  ) {
    const access = Access.of(delegate.caller, offer.registry);
    access.requireAgent();
    this.sendable = offer.tasks.filter(({ ref }) => access.maySend(ref));
  }

  card(): Promise<AgentCard> {
    return extendedCard({ ...this.offer, tasks: this.sendable }, this.signer);
  }

  async send(request: SendMessageRequest): Promise<Task> {
    const history = historyOf(request.configuration?.historyLength, HISTORY.alone);
    const task = await this.read(await this.accept(request), history);
    if (request.configuration?.returnImmediately || hasEnded(task)) return taskOf(task, { history });
    const events = follow(this.delegate, task, (now) => asks(now) || awaitsApproval(now));
    while (!(await events.next()).done);
    return taskOf(await this.read(task.id, history), { history });
  }

  /** It stays open through an approval, which needs nothing from the caller. */
  async *stream(request: SendMessageRequest): Events {
    const history = historyOf(request.configuration?.historyLength, HISTORY.alone);
    const task = await this.read(await this.accept(request), history);
    yield { payload: { $case: 'task', value: taskOf(task, { history }) } };
    yield* follow(this.delegate, task, asks);
  }

  async *subscribe(id: string): Events {
    const task = await this.read(id, HISTORY.alone);
    if (hasEnded(task)) throw new UnsupportedOperationError(`${id} has ended as ${task.state}. Get it instead.`);
    yield { payload: { $case: 'task', value: taskOf(task, { history: HISTORY.alone }) } };
    yield* follow(this.delegate, task);
  }

  async get(id: string, historyLength?: number): Promise<Task> {
    const history = historyOf(historyLength, HISTORY.alone);
    return taskOf(await this.read(id, history), { history });
  }

  async list(request: ListTasksRequest): Promise<ListTasksResponse> {
    const { contextId, status, pageSize = DEFAULT_PAGE_SIZE, pageToken, includeArtifacts = false } = request;
    const { max } = LIMITS.tasksPerPage;
    if (!Number.isInteger(pageSize) || pageSize < 1 || pageSize > max) {
      throw new SpineError('BAD_REQUEST', `\`pageSize\` must be a whole number from 1 to ${max}.`);
    }
    const history = historyOf(request.historyLength ?? 0, HISTORY.listed);
    const isFiltered = status !== TaskState.TASK_STATE_UNSPECIFIED;
    const { tasks: page } = await this.delegate.request<{
      tasks: { tasks: Whole[]; total: number; next: string | null };
    }>(TASKS, {
      to: this.offer.agent,
      key: contextId || undefined,
      states: isFiltered ? statesBehind(status) : undefined,
      from: request.statusTimestampAfter,
      first: pageSize,
      after: pageToken || undefined,
      last: Math.max(history, 1),
    });
    const tasks = page.tasks
      .filter(
        (task) => (!isFiltered || stateOf(task) === status) && (!contextId || idsOf(task).contextId === contextId),
      )
      .map((task) => taskOf(task, { history, artifacts: includeArtifacts }));
    return { tasks, pageSize, totalSize: page.total, nextPageToken: page.next ?? '' };
  }

  async cancel(id: string): Promise<Task> {
    // The hub's own cancellation of a task that has ended would still end all that descends from it.
    if (!hasEnded(await this.read(id, 0))) await this.delegate.request(CANCEL, { id });
    const task = await this.read(id, HISTORY.alone);
    if (task.state !== 'CANCELLED') throw new TaskNotCancelableError(`${id} has ended as ${task.state}.`);
    return taskOf(task, { history: HISTORY.alone });
  }

  /** Starts a task or answers its question, once for each `messageId`, and returns the task's id. */
  private async accept({ message, configuration, metadata }: SendMessageRequest): Promise<string> {
    if (!message?.messageId) throw new SpineError('BAD_REQUEST', '`message.messageId` is required.');
    if (configuration?.taskPushNotificationConfig) throw noPushes();
    if (message.taskId) return this.answer(message);
    const draft = draftOf({ ...message, metadata: { ...metadata, ...message.metadata } }, this.offer, this.sendable);
    const receipt = await this.delegate.publish(draft, `${this.offer.agent} ${message.messageId}`).catch(asRefusal);
    if (!(receipt instanceof SpineError)) return receipt.id;
    if (receipt.code !== 'ID_CONFLICT') throw receipt;
    throw new SpineError(receipt.code, `The messageId ${quote(message.messageId)} was used for another message.`);
  }

  private async answer(message: Message): Promise<string> {
    const task = await this.read(message.taskId, 0);
    const { contextId } = idsOf(task);
    if (message.contextId && message.contextId !== contextId) {
      throw new SpineError('BAD_REQUEST', `${task.id} is not in the context ${quote(message.contextId)}.`);
    }
    const variables = {
      task: task.id,
      id: derivedUuid(['answer', task.id, message.messageId]),
      text: answerOf(message),
    };
    const outcome = await this.delegate.request(ANSWER, variables).catch(asRefusal);
    if (!(outcome instanceof SpineError)) return task.id;
    if (outcome.code !== 'NOT_FOUND' && outcome.code !== 'TASK_CLOSED') throw outcome;
    throw new UnsupportedOperationError(`${outcome.message} For a new task, leave out \`taskId\`.`);
  }

  private async read(id: string, history: number): Promise<Whole> {
    const { task } = await this.delegate.request<{ task: Whole | null }>(TASK, { id, last: Math.max(history, 1) });
    if (task?.message.sender === this.delegate.caller.name && addresseeOf(task) === this.offer.agent) return task;
    throw new TaskNotFoundError(`${this.offer.id} has no task ${quote(id)} from ${this.delegate.caller.name}.`);
  }
}

export function noPushes(): Error {
  return new PushNotificationNotSupportedError('There are no push notifications. Subscribe to the task, or get it.');
}

function asks({ state }: Standing): boolean {
  return state === 'INPUT_REQUIRED';
}

function historyOf(length: number | undefined, most: number): number {
  if (length === undefined || (Number.isInteger(length) && length >= 0)) return Math.min(length ?? most, most);
  throw new SpineError('BAD_REQUEST', '`historyLength` must be a whole number from 0.');
}

function statesBehind(status: TaskState): string[] {
  const shown = status === TaskState.TASK_STATE_AUTH_REQUIRED ? TaskState.TASK_STATE_SUBMITTED : status;
  const states = Object.entries(STATES).flatMap(([name, state]) => (state === shown ? name : []));
  if (states.length === 0) throw new SpineError('BAD_REQUEST', '`status` must be a state such as TASK_STATE_WORKING.');
  return states;
}
