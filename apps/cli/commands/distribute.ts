import type { Command } from 'commander';
import { wholeNumber } from '../arguments.js';
import { checkingCall, WrongCall } from '../failure.js';
import { report } from '../report.js';
import { count } from '../wording.js';

export function distribute(program: Command): void {
  program
    .command('distribute')
    .summary('spread the tables over Citus, by namespace')
    .description('Shards every table by namespace, on the Citus coordinator in DATABASE_URL. Hubs may run meanwhile.')
    .option(
      '--shards <number>',
      "how many shards each table has; by default Citus's own setting",
      wholeNumber(1, 64_000),
    )
    .action(run);
}

async function run({ shards }: { shards?: number }, command: Command): Promise<void> {
  const { distributeTables, hubSettings } = await import('#hub');
  const { database } = checkingCall(() => hubSettings({}, process.env));
  if (database === 'memory' || !('url' in database)) throw new WrongCall('Set DATABASE_URL to a Citus coordinator.');
  report(command, await distributeTables(database, shards), (done) => {
    const layout = `${count(done.shards, 'shard')} on ${count(done.workers, 'worker')} of Citus ${done.citus}`;
    return [
      done.tables.length > 0
        ? `Distributed ${count(done.tables.length, 'table')}, in ${layout}.`
        : `The tables are in ${layout} already.`,
    ];
  });
}
