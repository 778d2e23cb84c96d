// What the holder of a task says to its requester before the reply.
import { randomUUID } from 'node:crypto';
import { SpineError } from '#protocol';
import type { Attempt } from './attempt.js';
import { watchTask } from './task-watch.js';

const PROGRESS = `mutation Progress($lease: ID!, $id: ID!, $text: String!) { progress(lease: $lease, id: $id, text: $text) }`;
const ASK = `mutation Ask($lease: ID!, $id: ID!, $text: String!) { ask(lease: $lease, id: $id, text: $text) }`;

export async function reportProgress({ connection, lease }: Attempt, text: string): Promise<void> {
  await connection.query(PROGRESS, { lease: lease.id, id: randomUUID(), text });
}

/** The hub records a question once under its id, so a later attempt finds the first one's, and its answer. */
export async function ask(attempt: Attempt, step: string, text: string): Promise<string> {
  const { connection, lease } = attempt;
  const id = attempt.uuidFor('question', step);
  const asked = await attempt.step(step, () => connection.query<{ ask: string }>(ASK, { lease: lease.id, id, text }));
  return attempt.waiting(answerTo(attempt, id, asked.ask));
}

async function answerTo({ connection, message, ended }: Attempt, question: string, position: string): Promise<string> {
  const news = watchTask({ connection, signal: ended, isPatient: true }, message.id, position);
  for (;;) {
    const { updates, ending } = (await news.next()).value;
    if (ending) throw new SpineError('TASK_CLOSED', `${message.id} has ended as ${ending.state}.`);
    const answer = updates.find(({ kind, id }) => kind === 'ANSWER' && id === question);
    if (answer) return answer.text ?? '';
  }
}
