import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { type Client, connect, type ConnectOptions, hubUrl } from '#sdk';
import { checkingCall, WrongCall } from './failure.js';
import { savedSession } from './saved-session.js';

/** Where `spine serve` leaves it, so that beside a local hub there is nothing to set up. */
const LOCAL_ADMIN_KEY = join('.spine', 'admin.key.json');

export function hubClient(command: Command, scope?: string): Client {
  const options = connectOptions(command, scope);
  return checkingCall(() => connect(options));
}

export function connectOptions(command: Command, scope?: string): ConnectOptions {
  const { url, key = process.env.SPINE_KEY || undefined } = command.optsWithGlobals<{ url?: string; key?: string }>();
  const first = chosenHub(command);
  const proof = key === undefined ? defaultProof(first) : { key };
  // Someone is waiting at a terminal, and would rather hear at once that the hub is down.
  return { url, ...proof, scope, retryFor: '0s' };
}

export function chosenHub(command: Command): string {
  return checkingCall(() => hubUrl(command.optsWithGlobals<{ url?: string }>().url));
}

/** A session comes first even once it has expired, so that nobody turns into the admin without noticing. */
function defaultProof(url: string): { session: string } | { key: string } {
  const session = savedSession(url);
  if (session) return { session };
  if (existsSync(LOCAL_ADMIN_KEY)) return { key: LOCAL_ADMIN_KEY };
  throw new WrongCall(
    `There is no key to act with. Pass --key, set SPINE_KEY, sign in with spine login, or start a hub in this folder with spine serve, which makes ${LOCAL_ADMIN_KEY}.`,
  );
}
