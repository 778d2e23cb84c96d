import type { Command } from 'commander';
import { messageIdSchema, SpineError } from '#protocol';
import { matching } from '../arguments.js';
import { amountOf, type Budget, BUDGET_FIELDS, type Limit, LIMITS, nameOf } from '../budget.js';
import { factLines } from '../facts.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';
import { table } from '../table.js';

const RUN = `query ($id: ID!) {
  run(id: $id) { id budget ${BUDGET_FIELDS} used ${BUDGET_FIELDS} left ${BUDGET_FIELDS} stopReason paused }
}`;

interface Run {
  id: string;
  budget: Budget;
  used: Budget;
  left: Budget;
  stopReason: Limit | null;
  paused: boolean;
}

export function run(program: Command): void {
  program
    .command('run')
    .summary("show a run's budget, and why it stopped")
    .description(
      'Shows what the run of a message may use, has used and has left. Hops are counted down to that message.',
    )
    .argument('<id>', 'the id of any message in the run', matching(messageIdSchema))
    .action(show);
}

async function show(id: string, _: object, command: Command): Promise<void> {
  const { run: found } = await hubClient(command).request<{ run: Run | null }>(RUN, { id });
  if (!found) throw new SpineError('NOT_FOUND', `No message that this key may see has the id ${id}.`);
  report(command, found, describe);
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
