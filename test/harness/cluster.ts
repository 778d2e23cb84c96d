import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';

export interface Cluster {
  url: string;
  /** An immediate stop, with no checkpoint. */
  crash(): Promise<void>;
  /** Starts it again on the same port, and resolves once it has recovered. */
  start(): Promise<void>;
  /** Ends it, and removes its files. */
  stop(): Promise<void>;
}

const NOBODY = 65534;
const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** The folder with the server binaries of PostgreSQL 15 or later. Debian keeps it off the PATH. */
export function findPostgres(): string | undefined {
  const debian = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS).sort().reverse() : [];
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...debian.map((v) => join(DEBIAN_VERSIONS, v, 'bin'))];
  return folders.find((folder) => {
    if (!['initdb', 'postgres', 'pg_basebackup'].every((name) => existsSync(join(folder, name)))) return false;
    const version = execFileSync(join(folder, 'postgres'), ['--version'], { encoding: 'utf8' });
    return Number(/\d+/.exec(version)?.[0]) >= 15;
  });
}

/** A throwaway cluster on loopback. `settings` are the server's own, such as `{ fsync: 'off' }`. */
export function startCluster(binaries: string, settings: Record<string, string> = {}): Promise<Cluster> {
  return run(binaries, ['initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-sync'], settings);
}

/** A streaming standby of `primary`, which knows it by the name `standby`. */
export function startStandby(binaries: string, primary: Cluster, settings: Record<string, string>): Promise<Cluster> {
  const source = `${primary.url}?application_name=standby`;
  return run(binaries, ['pg_basebackup', '-d', source, '-R', '-c', 'fast', '--no-sync'], settings);
}

/** A new folder, and how to run a server in it. PostgreSQL and PgBouncer refuse to run as root. */
export function serverFolder(): { cwd: string; env: NodeJS.ProcessEnv; uid?: number; gid?: number } {
  const cwd = mkdtempSync(join(tmpdir(), 'spine-postgres-'));
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(cwd, NOBODY, NOBODY);
  return { ...user, cwd, env: { ...process.env, LC_ALL: 'C' } };
}

async function run(
  binaries: string,
  [creator, ...args]: [string, ...string[]],
  settings: Record<string, string>,
): Promise<Cluster> {
  const options = serverFolder();
  const data = join(options.cwd, 'data');
  const port = await freePort();
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  const all = { port: String(port), listen_addresses: '127.0.0.1', unix_socket_directories: '', ...settings };
  const flags = Object.entries(all).flatMap(([name, value]) => ['-c', `${name}=${value}`]);

  let crash = async (): Promise<void> => {};
  const cluster: Cluster = {
    url,
    start: async () => {
      const server = spawn(join(binaries, 'postgres'), ['-D', data, ...flags], { ...options, stdio: 'ignore' });
      const exited = once(server, 'exit');
      crash = async () => {
        server.kill('SIGQUIT');
        await exited;
      };
      await untilAnswers(url, server);
    },
    crash: () => crash(),
    stop: async () => {
      await crash();
      rmSync(options.cwd, { recursive: true, force: true });
    },
  };
  try {
    await promisify(execFile)(join(binaries, creator), ['-D', data, ...args], options);
    await cluster.start();
    return cluster;
  } catch (error) {
    await cluster.stop();
    throw error;
  }
}

export async function untilAnswers(url: string, server: ChildProcess): Promise<void> {
  while (!(await answers(url))) {
    if ((server.exitCode ?? server.signalCode) !== null) throw new Error(`${server.spawnfile} did not start.`);
    await sleep(50);
  }
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export function withDatabase(url: string, name: string): string {
  return Object.assign(new URL(url), { pathname: `/${name}` }).href;
}

/** Runs one statement on a connection of its own. */
export async function runSql(url: string, text: string): Promise<pg.QueryResult> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return await client.query(text);
  } finally {
    await client.end();
  }
}

function answers(url: string): Promise<boolean> {
  return runSql(url, 'SELECT 1').then(
    () => true,
    () => false,
  );
}
