// What `spine login` leaves for later commands: one file for each hub, so that no session is sent to another.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { readTextFile } from '#sdk';

export function savedSession(url: string): string | undefined {
  const path = pathFor(url);
  return (existsSync(path) && readTextFile(path).trim()) || undefined;
}

export function saveSession(url: string, session: string): void {
  const path = pathFor(url);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${randomUUID()}`;
  writeFileSync(draft, `${session}\n`, { mode: 0o600 });
  renameSync(draft, path);
}

export function forgetSession(url: string): void {
  rmSync(pathFor(url), { force: true });
}

function pathFor(url: string): string {
  const config = process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
  return join(config, 'spine', 'sessions', encodeURIComponent(new URL(url).href));
}
