import type { Command } from 'commander';
import { wholeNumber } from '../arguments.js';
import { hubClient } from '../hub-client.js';
import { pages } from '../pages.js';
import { report } from '../report.js';
import { table } from '../table.js';

const LOCKS = `query ($first: Int!, $after: ID) {
  locks(first: $first, after: $after) { id name agent message askedAt priority token heldBy }
}`;

interface Claim {
  id: string;
  name: string | null;
  agent: string;
  message: string;
  askedAt: string;
  token: string | null;
  heldBy: string | null;
}

export function locks(program: Command): void {
  program
    .command('locks')
    .summary('list who holds and who waits for each lock')
    .description('Lists the locks that the agents of your teams hold or wait for, in the order of asking.')
    .option('--limit <count>', 'stop after this many', wholeNumber(1))
    .action(run);
}

async function run({ limit }: { limit?: number }, command: Command): Promise<void> {
  const client = hubClient(command);
  const read = async (first: number, last: Claim | undefined): Promise<Claim[]> =>
    (await client.request<{ locks: Claim[] }>(LOCKS, { first, after: last?.id })).locks;
  const claims: Claim[] = [];
  for await (const page of pages(read, limit)) claims.push(...page);

  report(command, claims, () => (claims.length === 0 ? ['No lock is held or waited for.'] : describe(claims)));
}

function describe(claims: readonly Claim[]): string[] {
  return table(claims, {
    lock: ({ name }) => name,
    agent: ({ agent }) => agent,
    state: ({ token, heldBy }) => (token === null ? `waits for ${heldBy ?? 'its turn'}` : 'holds'),
    token: ({ token }) => token,
    asked: ({ askedAt }) => askedAt,
    message: ({ message }) => message,
  });
}
