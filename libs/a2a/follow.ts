import type { StreamResponse, TaskStatus } from '@a2a-js/sdk';
import type { Delegate } from '#gateway';
import { SpineError } from '#protocol';
import {
  artifactsOf,
  awaitsApproval,
  hasEnded,
  idsOf,
  STANDING,
  type Standing,
  stateOf,
  STATES,
  statusOf,
  statusOfNote,
  UPDATE,
  type Whole,
} from './task.js';

/** A claim wakes no waiter, so this is also how late a stream may tell that a silent holder has begun. */
const WAIT_MS = 10_000;
const PAGE_SIZE = 100;

const NEWS = `query ($id: ID!, $waitMs: Int!, $after: Position!) {
  task(id: $id, waitMs: $waitMs, after: $after) { ${STANDING} updates(after: $after, first: ${PAGE_SIZE}) { ${UPDATE} } }
}`;
const APPROVAL = 'query ($id: ID!, $waitMs: Int!) { approval(id: $id, waitMs: $waitMs) { state } }';

/** All that happens to a task after `start`, in order, until it ends or `isEnough` holds for it. */
export async function* follow(
  delegate: Delegate,
  start: Whole,
  isEnough: (task: Standing) => boolean = () => false,
): AsyncGenerator<StreamResponse, void, undefined> {
  const ids = idsOf(start);
  const event = (status: TaskStatus): StreamResponse => ({
    payload: { $case: 'statusUpdate', value: { ...ids, status, metadata: undefined } },
  });
  const summary = (task: Standing): string => `${stateOf(task)}${task.question?.position ?? ''}`;
  let told = summary(start);
  let after = start.updates.at(-1)?.position ?? '0';
  let mayAwaitApproval = true;
  if (hasEnded(start) || isEnough(start)) return;

  for (let task: Standing = start; ;) {
    if (delegate.signal.aborted) throw new SpineError('UNAVAILABLE', 'The hub is stopping. The task goes on.');
    // Updates are read after the state, so the state may trail them until a look finds none.
    let waitMs = task.updates.length > 0 ? 0 : WAIT_MS;
    if (mayAwaitApproval && awaitsApproval(task)) {
      const { approval } = await delegate.request<{ approval: { state: string } | null }>(APPROVAL, {
        id: task.id,
        waitMs,
      });
      mayAwaitApproval = approval?.state === 'PENDING';
      waitMs = 0;
    }
    ({ task } = await delegate.request<{ task: Standing }>(NEWS, { id: task.id, waitMs, after }));

    for (const update of task.updates) {
      after = update.position;
      if (update.kind !== 'PROGRESS') continue;
      told = `${STATES.WORKING}`;
      yield event(statusOfNote(update, ids));
    }
    if (task.updates.length > 0) continue;
    for (const artifact of artifactsOf(task)) {
      const value = { ...ids, artifact, append: false, lastChunk: true, metadata: undefined };
      yield { payload: { $case: 'artifactUpdate', value } };
    }
    if (told !== summary(task)) yield event(statusOf(task, ids));
    told = summary(task);
    if (hasEnded(task) || isEnough(task)) return;
  }
}
