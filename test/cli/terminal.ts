import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Client, connect } from '#sdk';
import { atEnd, scratchFolder } from '../harness/scratch.js';
import { freshSpine, type Spine } from '../harness/spine.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const MAIN = join(ROOT, 'dist/apps/cli/main.js');

export interface Ended {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  child: ChildProcessWithoutNullStreams;
  /** What it has printed so far. */
  output: Omit<Ended, 'code'>;
  ended: Promise<Ended>;
}

/** A shell in a folder of its own, with none of this process's settings, that runs the built command. */
export class Terminal {
  readonly folder = scratchFolder();

  constructor(readonly env: Record<string, string | undefined> = {}) {}

  path(file: string): string {
    return join(this.folder, file);
  }

  write(file: string, content: string | Buffer | object): void {
    mkdirSync(dirname(this.path(file)), { recursive: true });
    const isText = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(this.path(file), isText ? content : JSON.stringify(content));
  }

  start(...args: string[]): Running {
    const inherited = Object.entries(process.env).filter(([name]) => !/^(SPINE_(?!NOTIFY$)|DATABASE_URL$)/.test(name));
    const env = { ...Object.fromEntries(inherited), TZ: 'UTC', ...this.env };
    const child = spawn(process.execPath, [MAIN, ...args], { cwd: this.folder, env });
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
    const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
    atEnd(() => (child.kill('SIGKILL'), ended));
    return { child, output, ended };
  }

  run(...args: string[]): Promise<Ended> {
    return this.pipe('', ...args);
  }

  pipe(input: string | Buffer, ...args: string[]): Promise<Ended> {
    const { child, ended } = this.start(...args);
    child.stdin.end(input);
    return ended;
  }

  /** The result of a command that must succeed. */
  async json(...args: string[]): Promise<any> {
    const { code, stdout, stderr } = await this.run(...args, '--json');
    if (code !== 0) throw new Error(`spine ${args.join(' ')} exited with ${code}: ${stdout}${stderr}`);
    return JSON.parse(stdout);
  }
}

export interface Desk {
  spine: Spine;
  terminal: Terminal;
  /** Gives an agent a key, in `<name>.key.json`, and connects with it. */
  as: (name: string) => Promise<Client>;
}

/** A fresh namespace, and a terminal that is set up as its admin's. */
export async function adminsDesk(): Promise<Desk> {
  const spine = await freshSpine();
  const terminal = new Terminal({ SPINE_URL: spine.hub.url, SPINE_KEY: '.spine/admin.key.json' });
  terminal.write('.spine/admin.key.json', spine.adminKey);
  const as = async (name: string) => {
    terminal.write(`${name}.key.json`, await spine.keyFor(name));
    return connect({ url: spine.hub.url, key: terminal.path(`${name}.key.json`) });
  };
  return { spine, terminal, as };
}

/** A port that is taken by something which hangs up on every caller. */
export async function deadPort(): Promise<number> {
  const server = createServer((socket) => socket.resetAndDestroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  atEnd(() => server.close());
  return (server.address() as AddressInfo).port;
}

/** A table's lines, each as its cells. */
export function cells(text: string): string[][] {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => line.split(/ {2,}/));
}
