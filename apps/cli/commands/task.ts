import type { Command } from 'commander';
import { messageIdSchema } from '#protocol';
import { matching } from '../arguments.js';
import { factLines, jsonLines } from '../facts.js';
import { EXIT } from '../failure.js';
import { hubClient } from '../hub-client.js';
import { printError } from '../output.js';
import { report } from '../report.js';
import { table } from '../table.js';
import { howToAnswer, isOpen, openQuestions, readTask, type Task, textOf } from '../task.js';
import { attestation, unsoundness, withAttestation } from '../trust.js';
import { inWords } from '../wording.js';

export function task(program: Command): void {
  program
    .command('task')
    .summary('show a task, or wait for its end')
    .description("Shows a task's state, holder and terms, what has passed about it, and its reply.")
    .argument('<id>', "the task's id", matching(messageIdSchema))
    .option('--wait', 'wait until it ends, and exit 1 unless it completed')
    .action(run);
}

async function run(id: string, { wait }: { wait?: true }, command: Command): Promise<void> {
  const found = await readTask(hubClient(command), id, wait && printError);
  report(command, found, describe);
  if (wait && found.state !== 'COMPLETED') process.exitCode = EXIT.refused;
}

function describe(found: Task): string[] {
  const { id, updates, reply } = found;
  const facts = factLines({
    Task: id,
    Contract: found.contract,
    State: inWords(found.state),
    Result: reply && describeWorth(reply),
    Reason: found.reason,
    Requester: withAttestation(found.requester, found),
    Holder: found.holder ?? (isOpen(found) ? 'none: any of its readers may claim it' : null),
    Objective: found.objective,
    Deadline: found.deadline,
    Priority: found.priority,
  });
  const passed = table(updates, {
    at: ({ at }) => at,
    kind: ({ kind }) => inWords(kind),
    from: ({ actor }) => actor,
    text: textOf,
  });
  const advice = isOpen(found) ? openQuestions(found).map((question) => howToAnswer(id, question)) : [];
  const sections = [updates.length > 0 ? passed : [], advice, reply ? describeReply(reply) : []];
  return [...facts, ...sections.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : []))];
}

/** That a task is completed says only that it was done. */
function describeWorth({ verification, standing, confidence }: NonNullable<Task['reply']>): string {
  const judged =
    verification && { UNVERIFIED: 'not verified', VERIFIED: 'verified', FAILED: 'failed its verdict' }[verification];
  const stated = confidence === null ? null : `with confidence ${confidence}`;
  return ['done', stated, judged, unsoundness(standing)].filter(Boolean).join(', ');
}

function describeReply({ id, contract, payload, attestedBy }: NonNullable<Task['reply']>): string[] {
  return [
    `Reply ${id} (${[contract, attestation({ attestedBy })].filter(Boolean).join(', ')}):`,
    ...(payload === undefined ? ['The payload was erased, or this key may not read it.'] : jsonLines(payload)),
  ];
}
