import { setTimeout as sleep } from 'node:timers/promises';
import { SpineError } from '#protocol';
import { type Connection, isOutage, retryDelayMs } from './connection.js';
import { dataOf } from './result.js';
import type { Received } from './verifier.js';

const WAIT_MS = 50_000;
const PAGE_SIZE = 100;
/** The pause between looks while the hub has no room for a wait. */
const SHORT_POLL_MS = 1000;

const TASK = `query Task($id: ID!, $waitMs: Int!, $after: Position) {
  task(id: $id, waitMs: $waitMs, after: $after) {
    state reason
    reply { position admittedAt header body salt seal erased }
    updates(after: $after, first: ${PAGE_SIZE}) { position kind id text }
  }
}`;

const END_STATES = ['COMPLETED', 'FAILED', 'DECLINED', 'TIMED_OUT', 'CANCELLED'] as const;

export interface Ending {
  state: (typeof END_STATES)[number];
  reason: string | null;
  reply: (Received & { seal: string; erased: boolean }) | null;
}

interface Update {
  position: string;
  kind: 'PROGRESS' | 'QUESTION' | 'ANSWER';
  id: string;
  text: string | null;
}

type Polled = Omit<Ending, 'state'> & { state: string; updates: Update[] };

interface News {
  updates: Update[];
  /** False where more updates are known to follow. */
  isCurrent: boolean;
  ending: Ending | undefined;
}

export interface Watcher {
  connection: Connection;
  signal: AbortSignal;
  /** Whether it waits out any outage, as a running agent does. Otherwise it gives up after `retryFor`. */
  isPatient: boolean;
}

/** A task's updates past the position `after`, in order and once each, for as long as the caller reads on. */
export async function* watchTask(watcher: Watcher, id: string, after: string): AsyncGenerator<News, never> {
  for (let cursor = after, isCurrent = true; ;) {
    // Nothing may follow a full page, and a question on that page must not wait for a poll to run out.
    const waitMs: number = isCurrent ? WAIT_MS : 0;
    const { state, updates, ...rest } = await poll(watcher, { id, after: cursor, waitMs });
    cursor = updates.at(-1)?.position ?? cursor;
    isCurrent = updates.length < PAGE_SIZE;
    const end = isCurrent ? END_STATES.find((name) => name === state) : undefined;
    yield { updates, isCurrent, ending: end && { ...rest, state: end } };
  }
}

async function poll(watcher: Watcher, variables: { id: string; after: string; waitMs: number }): Promise<Polled> {
  const { connection, signal } = watcher;
  const look = async (waitMs: number): Promise<Polled> => {
    const { task } = dataOf(await connection.send<{ task: Polled | null }>(TASK, { ...variables, waitMs }, signal));
    if (!task) throw new SpineError('NOT_FOUND', `The hub has no task ${variables.id}.`);
    return task;
  };
  return persisting(watcher, () =>
    // `retryFor` counts from the failure, and not from the start of the wait that it cut short.
    look(variables.waitMs).catch(async (error: unknown) => {
      if (!isOutage(error)) throw error;
      // A look that does not wait is within the limit, so the retry below would not back off.
      if (error.code === 'LIMIT_EXCEEDED') await sleep(SHORT_POLL_MS, undefined, { signal }).catch(() => {});
      return connection.retrying(() => look(0));
    }),
  );
}

/** Repeats `call` across outages, if the watcher is patient. */
export async function persisting<T>({ connection, signal, isPatient }: Watcher, call: () => Promise<T>): Promise<T> {
  for (let failures = 0; ; failures++) {
    signal.throwIfAborted();
    try {
      return await call();
    } catch (error) {
      if (!isPatient || !isOutage(error) || connection.closed.aborted) throw error;
      await sleep(retryDelayMs(failures), undefined, { signal }).catch(() => {});
    }
  }
}
