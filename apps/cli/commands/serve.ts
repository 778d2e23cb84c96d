import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { HubFlags } from '#hub';
import { nonEmpty, wholeNumber } from '../arguments.js';
import { checkingCall } from '../failure.js';
import { report } from '../report.js';
import { keepHeapSmall } from '../v8-flags.js';
import { stopSignal } from '../stop-signal.js';

export function serve(program: Command): void {
  program
    .command('serve')
    .summary('run a hub')
    .description('Runs a hub, on the PostgreSQL server in DATABASE_URL or else on an embedded database.')
    .option('--port <port>', 'the port to listen on; 0 takes a free one', wholeNumber(0, 65_535), 4700)
    .option('--host <address>', 'the address to listen on', nonEmpty, '127.0.0.1')
    .option('--data <folder>', "where the hub's keys and the embedded database are kept", nonEmpty, '.spine')
    .action(run);
}

async function run(flags: HubFlags, command: Command): Promise<void> {
  // Listening from the start, so that a signal during a migration lets it finish.
  const stopAsked = once(stopSignal(), 'abort');
  keepHeapSmall();
  // Otherwise graphql-js checks each type test for a second copy of itself. It reads this as it loads.
  process.env.NODE_ENV ??= 'production';
  // On demand, so that no other command waits for the hub's code to load.
  const { hubSettings, logProcessFaults, startHub } = await import('#hub');
  const settings = checkingCall(() => hubSettings(flags, process.env));
  const hub = await startHub(settings);
  logProcessFaults(hub.logger);

  const started = {
    url: hub.url,
    database: hub.log.database.engine.location,
    adminKey: existsSync(settings.adminKeyPath) ? settings.adminKeyPath : null,
  };
  report(command, started, ({ url, database, adminKey }) => [
    `Spine is listening on ${url}`,
    `Database:  ${database}`,
    `Admin key: ${adminKey ?? 'in the data folder of the hub that first used this database'}`,
  ]);
  const failure = await Promise.race([hub.failed, stopAsked.then(() => undefined)]);
  await hub.stop();
  if (failure) throw failure;
}
