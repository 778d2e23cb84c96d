import type { Command } from 'commander';
import { signOut } from '#sdk';
import { chosenHub } from '../hub-client.js';
import { report } from '../report.js';
import { forgetSession, savedSession } from '../saved-session.js';

export function logout(program: Command): void {
  program
    .command('logout')
    .summary('end the session of spine login')
    .description('Ends your session on the hub, which stops its tokens, and removes it from this machine.')
    .action(run);
}

async function run(_: object, command: Command): Promise<void> {
  const url = chosenHub(command);
  const session = savedSession(url);
  if (session) {
    // The hub comes first. If it cannot be reached, the file is the only way to end the session later.
    await signOut({ url, session });
    forgetSession(url);
  }
  report(command, { signedOut: session !== undefined }, () => [
    session ? `Signed out of ${url}.` : `You were not signed in to ${url}.`,
  ]);
}
