import type { Command } from 'commander';
import { wholeNumber } from '../../arguments.js';
import { hubClient } from '../../hub-client.js';
import { pages } from '../../pages.js';
import { report } from '../../report.js';
import { fits, screenWidth, wrap } from '../../screen.js';
import { table } from '../../table.js';
import { type Attested, withAttestation } from '../../trust.js';
import { count } from '../../wording.js';
import { addFilterOptions, asInput, type Filter, isEmpty } from './filter.js';

const DEAD_LETTERS = `query ($first: Int!, $after: ID, $filter: DeadLetterFilter) {
  deadLetters(first: $first, after: $after, filter: $filter) {
    id reader reason attempts detail message { id sender attestedBy contract admittedAt }
  }
}`;
/** A reader's reason can be a whole stack trace. A pipe and `--json` get all of it. */
const DETAIL_LINES = 3;

interface DeadLetter {
  id: string;
  reader: string | null;
  reason: string;
  attempts: number;
  detail: string | null;
  message: Attested & { id: string; contract: string };
}

export function list(deadLetters: Command): void {
  addFilterOptions(deadLetters.command('list', { isDefault: true }))
    .summary('list dead letters (the default)')
    .description('Lists dead letters, in the order in which their messages were admitted.')
    .option('--limit <count>', 'stop after this many', wholeNumber(1))
    .action(run);
}

async function run({ limit, ...filter }: Filter & { limit?: number }, command: Command): Promise<void> {
  const client = hubClient(command);
  const read = async (first: number, last: DeadLetter | undefined): Promise<DeadLetter[]> =>
    (
      await client.request<{ deadLetters: DeadLetter[] }>(DEAD_LETTERS, {
        first,
        after: last?.id,
        filter: asInput(filter),
      })
    ).deadLetters;
  const letters: DeadLetter[] = [];
  for await (const page of pages(read, limit)) letters.push(...page);

  const none = isEmpty(filter) ? 'There are no dead letters.' : 'No dead letters match.';
  report(command, letters, () => (letters.length === 0 ? [none] : describe(letters)));
}

function describe(letters: readonly DeadLetter[]): string[] {
  const width = screenWidth();
  const rows = table(letters, {
    id: ({ id }) => id,
    message: ({ message }) => withAttestation(message.id, message),
    contract: ({ message }) => message.contract,
    reader: ({ reader }) => reader,
    reason: ({ reason }) => reason,
    attempts: ({ attempts }) => attempts,
    detail: ({ detail }) => detail,
  });
  if (rows.every((row) => fits(row, width))) return rows;
  return letters.flatMap((letter) => ['', ...asParagraph(letter, width)]).slice(1);
}

function asParagraph({ id, message, reason, attempts, detail }: DeadLetter, width: number): string[] {
  return [
    ...wrap('', `${id}  ${message.contract}  ${reason} after ${count(attempts, 'attempt')}`, width),
    ...wrap('  Message:  ', withAttestation(message.id, message), width),
    ...(detail ? wrap('  Detail:   ', detail, width, DETAIL_LINES) : []),
  ];
}
