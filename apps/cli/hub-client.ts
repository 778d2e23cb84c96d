import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { type Client, connect } from '#sdk';
import { checkingCall, WrongCall } from './failure.js';

/** Where `spine serve` leaves it, so that beside a local hub there is nothing to set up. */
const LOCAL_ADMIN_KEY = join('.spine', 'admin.key.json');

export function hubClient(command: Command, scope?: string): Client {
  const { url, key = defaultKey() } = command.optsWithGlobals<{ url?: string; key?: string }>();
  // Someone is waiting at a terminal, and would rather hear at once that the hub is down.
  return checkingCall(() => connect({ url, key, scope, retryFor: '0s' }));
}

function defaultKey(): string {
  if (process.env.SPINE_KEY) return process.env.SPINE_KEY;
  if (existsSync(LOCAL_ADMIN_KEY)) return LOCAL_ADMIN_KEY;
  throw new WrongCall(
    `There is no key to act with. Pass --key, set SPINE_KEY, or run this where spine serve made ${LOCAL_ADMIN_KEY}.`,
  );
}
