import { spawn } from 'node:child_process';
import type { Command } from 'commander';
import { nameSchema } from '#protocol';
import { connect, signIn, signOut } from '#sdk';
import { matching, wholeNumber } from '../arguments.js';
import { chosenHub } from '../hub-client.js';
import { printError } from '../output.js';
import { report } from '../report.js';
import { savedSession, saveSession } from '../saved-session.js';

const ME = '{ me { name namespace assignments { role teams group } person { email displayName } } }';

interface Me {
  name: string;
  assignments: { role: string; teams: string[] | null }[];
  person: { email: string | null } | null;
}

interface Options {
  namespace?: string;
  port?: number;
  browser: boolean;
}

export function login(program: Command): void {
  program
    .command('login')
    .summary('sign in through the identity provider')
    .description('Signs you in with a browser. Later commands for this hub act as you, unless they are given a key.')
    .option('--namespace <name>', 'the namespace to sign in to (default: default)', matching(nameSchema))
    .option('--port <port>', 'the loopback port to wait on, for a tunnel (default: a free one)', wholeNumber(1, 65_535))
    .option('--no-browser', 'only print the address')
    .action(run);
}

async function run({ namespace, port, browser }: Options, command: Command): Promise<void> {
  const url = chosenHub(command);
  const open = (address: string): void => {
    printError(['Sign in at:', address]);
    if (browser) openBrowser(address);
  };
  const { session, expiresAt } = await signIn({ url, namespace, port, open });
  const replaced = savedSession(url);
  saveSession(url, session);
  if (replaced) await signOut({ url, session: replaced });

  const { me } = await connect({ url, session }).request<{ me: Me }>(ME);
  report(command, { ...me, expiresAt }, () => [
    `Signed in as ${me.name}${me.person?.email ? ` (${me.person.email})` : ''} until ${expiresAt}.`,
    ...me.assignments.map(({ role, teams }) => `  ${role} of ${teams?.join(', ') ?? 'all teams'}`),
    ...(process.env.SPINE_KEY ? ['SPINE_KEY is set, and commands act with that key until you unset it.'] : []),
  ]);
}

/** With no shell, so nothing in the address is a command. Where there is no browser, the address has been printed. */
function openBrowser(address: string): void {
  const openers: Record<string, string[]> = { darwin: ['open'], win32: ['rundll32', 'url.dll,FileProtocolHandler'] };
  const [opener = 'xdg-open', ...flags] = openers[process.platform] ?? [];
  spawn(opener, [...flags, address], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
