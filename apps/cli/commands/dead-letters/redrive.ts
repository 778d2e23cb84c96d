import type { Command } from 'commander';
import { EXIT, WrongCall } from '../../failure.js';
import { hubClient } from '../../hub-client.js';
import { report } from '../../report.js';
import { count } from '../../wording.js';
import { addFilterOptions, asInput, type Filter, isEmpty } from './filter.js';
import { resolveEach } from './resolve-each.js';

const REDRIVE = 'mutation ($ids: [ID!]!) { redrive(ids: $ids) }';
const REDRIVE_ALL = 'mutation ($filter: DeadLetterFilter!) { redriveAll(filter: $filter) { redriven undeliverable } }';

interface Summary {
  redriven: number;
  undeliverable: number;
}

export function redrive(deadLetters: Command): void {
  addFilterOptions(deadLetters.command('redrive'))
    .summary('queue dead letters again')
    .description('Queues dead letters again, with a fresh count of attempts: by id, by filter, or all of them.')
    .argument('[id...]', 'ids from spine dead-letters')
    .option('--all', 'every dead letter')
    .action(run);
}

async function run(ids: string[], { all, ...filter }: Filter & { all?: true }, command: Command): Promise<void> {
  const byId = ids.length > 0;
  if (byId === (all || !isEmpty(filter))) throw new WrongCall('Give either ids, or filters or --all.');
  if (byId) return resolveEach(command, { mutation: REDRIVE, variables: { ids }, done: 'redriven' });

  const { redriveAll: summary } = await hubClient(command).request<{ redriveAll: Summary }>(REDRIVE_ALL, {
    filter: asInput(filter),
  });
  report(command, summary, describe);
  if (summary.undeliverable > 0) process.exitCode = EXIT.refused;
}

function describe({ redriven, undeliverable }: Summary): string[] {
  if (redriven + undeliverable === 0) return ['No dead letters match.'];
  const left = [
    `${undeliverable} could not be: each has no reader or a revoked key, was erased or not approved, or belongs to a task.`,
    'Redrive one by its id to learn which.',
  ];
  return [`${count(redriven, 'dead letter')} redriven.`, ...(undeliverable > 0 ? left : [])];
}
