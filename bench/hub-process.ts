import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Leftovers } from './leftovers.js';

export const CLI = join(import.meta.dirname, '../apps/cli/main.js');
export const LISTENING = /listening on (\S+)/;

/** Spine's default settings, whatever SPINE_ variables are set here. */
export function environmentFor(databaseUrl: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('SPINE_'));
  return { ...Object.fromEntries(inherited), DATABASE_URL: databaseUrl, SPINE_LOG_LEVEL: 'warn' };
}

/** Runs `spine serve`, in a new data folder unless it is given one. */
export async function spawnHub(
  databaseUrl: string,
  leftovers: Leftovers,
  folder?: string,
): Promise<{ url: string; adminKeyPath: string; data: string; pid: number | undefined }> {
  const data = folder ?? (await mkdtemp(join(tmpdir(), 'hub-')));
  const env = environmentFor(databaseUrl);
  const { hub } = await leftovers.add(
    () => {
      const args = [CLI, 'serve', '--port', '0', '--data', data];
      const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
      return { hub: child, exited: once(child, 'exit') };
    },
    // Its database is about to be dropped, so there is nothing to stop gently for.
    (started) => started.hub.kill('SIGKILL') && started.exited,
  );

  for await (const line of createInterface(hub.stdout)) {
    const url = LISTENING.exec(line)?.[1];
    if (url) return { url, adminKeyPath: join(data, 'admin.key.json'), data, pid: hub.pid };
  }
  throw new Error('The hub did not start.');
}
