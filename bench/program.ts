import { constants } from 'node:os';
import { causeOf } from '#protocol';
import { Leftovers } from './leftovers.js';
import { confineTemporaryFiles } from './temporary-folder.js';

/**
 * Runs `work`, removes all that it left, and exits: with the code that it gives, with 1 if it fails, or as a signal
 * asks. `name` is as in "The benchmark failed."
 */
export async function runAndExit(name: string, work: (leftovers: Leftovers) => Promise<number>): Promise<never> {
  const leftovers = new Leftovers();
  const ends = [interruption(), confineTemporaryFiles(leftovers).then(() => work(leftovers))];
  const exitCode = await Promise.race(ends).catch((error: unknown) => {
    console.error(`The ${name} failed. ${causeOf(error)}`);
    return 1;
  });
  await leftovers.clear();
  // After a failure or an interrupt, clients would go on trying to reconnect.
  process.exit(exitCode);
}

/** Resolves with the exit code. The listeners stay, so that a second signal cannot cut the cleaning short. */
function interruption(): Promise<number> {
  return new Promise((resolve, reject) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.on(signal, () => resolve(128 + constants.signals[signal]));
    }
    process.on('uncaughtException', reject);
  });
}
