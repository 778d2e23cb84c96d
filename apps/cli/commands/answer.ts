import type { Command } from 'commander';
import { messageIdSchema, SpineError } from '#protocol';
import { matching, nonEmpty, uuid } from '../arguments.js';
import { ItemisedRefusal } from '../failure.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';
import { openQuestions, readTask, type Task, textOf } from '../task.js';

const ANSWER = `mutation ($task: ID!, $question: ID!, $text: String!) {
  answer(task: $task, question: $question, text: $text)
}`;

export function answer(program: Command): void {
  program
    .command('answer')
    .summary("answer a question from a task's holder")
    .description("Answers a question from a task's holder. It takes the requester's key or a responder's.")
    .argument('<id>', "the task's id", matching(messageIdSchema))
    .argument('<text>', 'the answer', nonEmpty)
    .option('--question <id>', 'which question (default: the one that is open)', uuid)
    .action(run);
}

async function run(task: string, text: string, flags: { question?: string }, command: Command): Promise<void> {
  const client = hubClient(command);
  const question = flags.question ?? onlyQuestionOf(await readTask(client, task));
  const { answer: position } = await client.request<{ answer: string }>(ANSWER, { task, question, text });

  // The hub keeps the first answer, and does not say whose that was.
  const standing = (await readTask(client, task)).updates.find((update) => update.position === position);
  if (standing && standing.text !== null && standing.text !== text) {
    throw new Error(`${standing.actor} had answered already, and that stands: ${standing.text}`);
  }
  report(command, { task, question, position }, () => [`The question is answered, at position ${position}.`]);
}

function onlyQuestionOf(task: Task): string {
  const open = openQuestions(task);
  const [only, another] = open;
  if (!only) throw new SpineError('NOT_FOUND', `${task.id} has no open question.`);
  if (!another) return only.id;
  throw new ItemisedRefusal(
    'BAD_REQUEST',
    `${task.id} has ${open.length} open questions. Name one with --question.`,
    { questions: open.map(({ id, text }) => ({ id, text })) },
    open.map((question) => `${question.id}  ${textOf(question)}`),
  );
}
