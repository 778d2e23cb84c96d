import type { Command } from 'commander';
import { messageIdSchema, SpineError } from '#protocol';
import { matching } from '../arguments.js';
import { amountOf, LIMITS, nameOf } from '../budget.js';
import { factLines } from '../facts.js';
import { hubClient } from '../hub-client.js';
import { askAt, atOption, isAboutThePast } from '../moment.js';
import { report } from '../report.js';
import {
  describeMessages,
  describeTasksAndApprovals,
  type Run,
  RUN_FIELDS,
  type RunState,
  STATE_FIELDS,
} from '../run-record.js';
import { table } from '../table.js';

const RUN = `query ($id: ID!) { run(id: $id) { ${RUN_FIELDS} } }`;
const PAST_RUN = `query ($id: ID!) { run(id: $id) { ${RUN_FIELDS} ${STATE_FIELDS} } }`;

export function run(program: Command): void {
  program
    .command('run')
    .summary("show a run's budget, and why it stopped")
    .description(
      'Shows what the run of a message may use, has used and has left. Hops are counted down to that message. ' +
        'With --at, which may be now, it shows the messages, deliveries, tasks and approvals too.',
    )
    .argument('<id>', 'the id of any message in the run', matching(messageIdSchema))
    .addOption(atOption())
    .action((id: string, _: object, command: Command) => (isAboutThePast(command) ? showPast : show)(id, command));
}

async function show(id: string, command: Command): Promise<void> {
  const { run: found } = await hubClient(command).request<{ run: Run | null }>(RUN, { id });
  if (!found) throw new SpineError('NOT_FOUND', `No message that this key may see has the id ${id}.`);
  report(command, found, describe);
}

async function showPast(id: string, command: Command): Promise<void> {
  const { run: found } = await askAt<{ run: (Run & RunState) | null }>(command, PAST_RUN, { id });
  if (!found) {
    throw new SpineError('NOT_FOUND', `No message that this key may see has the id ${id}, or its run had not begun.`);
  }
  report(command, found, () => [
    ...describe(found),
    ...describeMessages(found.messages),
    ...describeTasksAndApprovals(found),
  ]);
}

function describe({ id, budget, used, left, stopReason, paused }: Run): string[] {
  return [
    ...factLines({
      Run: id,
      Stopped: stopReason && `it used up its budget for ${nameOf(stopReason)}`,
      Paused: paused ? 'yes' : null,
    }),
    '',
    ...table(LIMITS, {
      limit: nameOf,
      budget: (limit) => amountOf(budget, limit),
      used: (limit) => amountOf(used, limit),
      left: (limit) => amountOf(left, limit),
    }),
  ];
}
