import type { Command } from 'commander';
import { wholeNumber } from '../arguments.js';
import { amountOf } from '../budget.js';
import { hubClient } from '../hub-client.js';
import { pages } from '../pages.js';
import { report } from '../report.js';
import { type Run, RUN_FIELDS } from '../run-record.js';
import { table } from '../table.js';

const RUNS = `query ($first: Int!, $before: Position, $nearBudget: Boolean!) {
  runs(first: $first, before: $before, nearBudget: $nearBudget) {
    messageId firstMessage { position contract admittedAt }
    run { ${RUN_FIELDS} }
  }
}`;

interface ListedRun {
  firstMessage: { position: string; contract: string; admittedAt: string };
  messageId: string;
  run: Run;
}

export function runs(program: Command): void {
  program
    .command('runs')
    .summary('list the latest runs, or those near their budget')
    .description('Lists runs, newest first. `spine run ID` shows the whole budget of one.')
    .option('--near-budget', 'keep those that are under way and have used 80% of a limit')
    .option('--limit <count>', 'stop after this many', wholeNumber(1), 20)
    .action(run);
}

async function run(
  { nearBudget = false, limit }: { nearBudget?: boolean; limit: number },
  command: Command,
): Promise<void> {
  const client = hubClient(command);
  const read = async (first: number, last: ListedRun | undefined): Promise<ListedRun[]> =>
    (await client.request<{ runs: ListedRun[] }>(RUNS, { first, before: last?.firstMessage.position, nearBudget }))
      .runs;
  const listed: ListedRun[] = [];
  for await (const page of pages(read, limit)) listed.push(...page);

  const none = nearBudget ? 'No run is near its budget.' : 'No run has begun.';
  report(command, listed, () => (listed.length === 0 ? [none] : describe(listed)));
}

function describe(listed: readonly ListedRun[]): string[] {
  return table(listed, {
    message: ({ messageId }) => messageId,
    contract: ({ firstMessage }) => firstMessage.contract,
    began: ({ firstMessage }) => firstMessage.admittedAt,
    messages: (one) => amountOf(one.run.used, 'messages'),
    tokens: (one) => amountOf(one.run.used, 'tokens'),
    cost: (one) => amountOf(one.run.used, 'cost'),
  });
}
