// Reading a task, and waiting for its end.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Body, SpineError } from '#protocol';
import type { Client, Standing, Verification } from '#sdk';
import { type Attested, readVerification } from './trust.js';

const PAGE_SIZE = 1000;
const WAIT_MS = 30_000;
const RETRY_MS = 1000;
const OPEN_STATES = new Set(['SUBMITTED', 'WORKING', 'INPUT_REQUIRED']);

const TASK = `query ($id: ID!, $waitMs: Int!, $after: Position!) {
  task(id: $id, waitMs: $waitMs, after: $after) {
    id state message { contract sender attestedBy } holder objective deadline priority reason
    reply { id sender attestedBy contract body standing confidence }
    updates(after: $after, first: ${PAGE_SIZE}) { position kind id at actor text }
  }
}`;

export interface Update {
  position: string;
  kind: 'PROGRESS' | 'QUESTION' | 'ANSWER';
  id: string;
  at: string;
  actor: string;
  text: string | null;
}

interface Reply extends Attested {
  id: string;
  sender: string;
  contract: string;
  standing: Standing;
  confidence: number | null;
}

interface Found {
  id: string;
  state: string;
  message: Attested & { contract: string; sender: string };
  holder: string | null;
  objective: string | null;
  deadline: string;
  priority: number;
  reason: string | null;
  reply: (Reply & { body: string | null }) | null;
  updates: Update[];
}

export interface Task extends Omit<Found, 'message' | 'reply'>, Attested {
  contract: string;
  requester: string;
  /** It has no `payload` where this key may not read it. */
  reply: (Reply & { verification: Verification | null; payload?: unknown }) | null;
}

export function isOpen({ state }: { state: string }): boolean {
  return OPEN_STATES.has(state);
}

/** With `tell`, it waits for the end, through an outage too, and passes on a line for whatever happens meanwhile. */
export async function readTask(client: Client, id: string, tell?: (lines: string[]) => void): Promise<Task> {
  const updates: Update[] = [];
  let isReachable: boolean | undefined;
  for (;;) {
    const variables = { id, waitMs: tell && isReachable ? WAIT_MS : 0, after: updates.at(-1)?.position ?? '0' };
    let found: Found | null;
    try {
      ({ task: found } = await client.request<{ task: Found | null }>(TASK, variables));
    } catch (error) {
      if (!tell || isReachable === undefined || !(error instanceof SpineError && error.retryable)) throw error;
      if (isReachable) tell([`${error.message} Still waiting.`]);
      isReachable = false;
      await sleep(RETRY_MS);
      continue;
    }
    if (!found) throw new SpineError('NOT_FOUND', `No task that this key may see has the id ${id}.`);
    isReachable = true;
    updates.push(...found.updates);
    if (tell && isOpen(found)) tell(newsOf(id, found.updates));
    else if (found.updates.length < PAGE_SIZE) return taskOf(client, { ...found, updates });
  }
}

export function openQuestions({ updates }: { updates: readonly Update[] }): Update[] {
  const answered = new Set(updates.flatMap(({ kind, id }) => (kind === 'ANSWER' ? id : [])));
  return updates.filter(({ kind, id }) => kind === 'QUESTION' && !answered.has(id));
}

export function textOf({ text }: Update): string {
  return text ?? '(erased, or this key may not read it)';
}

export function howToAnswer(task: string, { id }: Update): string {
  return `To answer: spine answer ${task} TEXT --question ${id}`;
}

function newsOf(task: string, updates: readonly Update[]): string[] {
  const open = new Set(openQuestions({ updates }));
  return updates.flatMap((update) => [
    `${update.actor}, ${update.kind.toLowerCase()}: ${textOf(update)}`,
    ...(open.has(update) ? [howToAnswer(task, update)] : []),
  ]);
}

async function taskOf(
  client: Client,
  { message: { contract, sender: requester, attestedBy }, reply, ...task }: Found,
): Promise<Task> {
  if (!reply) return { ...task, contract, requester, attestedBy, reply };
  const { body, ...sent } = reply;
  const payload = body === null ? undefined : (JSON.parse(body) as Body).payload;
  return {
    ...task,
    contract,
    requester,
    attestedBy,
    reply: { ...sent, verification: await readVerification(client, sent.id), payload },
  };
}
