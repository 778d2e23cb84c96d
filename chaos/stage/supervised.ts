import { type ChildProcess, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { appendFileSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Leftovers } from '../../bench/leftovers.js';

/** A hub does not start while its database is away, and whatever runs it in production tries again. */
const STARTS = 20;
const RESTART_DELAY_MS = 250;
const QUOTED_LINES = 15;

export interface Program {
  name: string;
  args: string[];
  /** For its first process, its second, and so on. */
  env(life: number): NodeJS.ProcessEnv;
  /** The line that it prints once it works. */
  ready: RegExp;
  /** The file for all that it prints. */
  output: string;
  hasChannel?: boolean;
}

interface Life {
  child: ChildProcess;
  exited: Promise<number | string>;
  isMeantToEnd: boolean;
}

/** A Node program that is killed, frozen and started again. If it ends by itself, that is an `error`. */
export class Supervised extends EventEmitter<{
  ready: [RegExpExecArray];
  exit: [];
  message: [unknown];
  error: [Error];
}> {
  /** False from the start of a fault until it works again. */
  isUp = false;
  private life: Life | undefined;
  private lives = 0;

  constructor(
    private readonly program: Program,
    private readonly leftovers: Leftovers,
  ) {
    super();
  }

  get name(): string {
    return this.program.name;
  }

  async start(): Promise<void> {
    for (let starts = 1; !(await this.tryStart()); starts++) {
      if (starts === STARTS) throw this.failure('does not start');
      await sleep(RESTART_DELAY_MS);
    }
  }

  async kill(): Promise<void> {
    await this.end('SIGKILL');
  }

  async stop(): Promise<void> {
    const status = await this.end('SIGTERM');
    if (status !== 0) throw this.failure(`ended with ${status} on SIGTERM`);
  }

  /** Until `thaw` settles. */
  async freeze(thaw: Promise<unknown>): Promise<void> {
    this.isUp = false;
    this.life?.child.kill('SIGSTOP');
    await thaw;
    this.life?.child.kill('SIGCONT');
    this.isUp = true;
  }

  /** It is lost if the process ends first. */
  send(message: object): void {
    this.life?.child.send(message, () => {});
  }

  private end(signal: NodeJS.Signals, life = this.life): Promise<number | string> | undefined {
    this.isUp = false;
    if (life) life.isMeantToEnd = true;
    life?.child.kill(signal);
    return life?.exited;
  }

  private async tryStart(): Promise<boolean> {
    const life = await this.leftovers.add(
      () => this.spawn(),
      (started) => this.end('SIGKILL', started),
    );
    this.life = life;
    this.isUp = await Promise.race([this.untilReady(life), life.exited.then(() => false)]);
    if (!this.isUp) return false;
    void life.exited.then((status) => {
      this.emit('exit');
      if (!life.isMeantToEnd) this.emit('error', this.failure(`ended by itself with ${status}`));
    });
    return true;
  }

  private spawn(): Life {
    const { args, output, hasChannel } = this.program;
    const child = spawn(process.execPath, args, {
      env: this.program.env(++this.lives),
      stdio: ['ignore', 'pipe', 'pipe', hasChannel ? 'ipc' : 'ignore'],
    });
    for (const stream of [child.stdout, child.stderr])
      stream?.on('data', (chunk: Buffer) => appendFileSync(output, chunk));
    child.on('message', (message) => this.emit('message', message));
    const exited = once(child, 'close').then(() => child.exitCode ?? String(child.signalCode));
    return { child, exited, isMeantToEnd: false };
  }

  private untilReady({ child: { stdout } }: Life): Promise<true> {
    return new Promise((resolve) => {
      if (!stdout) return;
      createInterface(stdout).on('line', (line) => {
        const match = this.program.ready.exec(line);
        if (!match) return;
        this.emit('ready', match);
        resolve(true);
      });
    });
  }

  private failure(what: string): Error {
    const lines = readFileSync(this.program.output, { encoding: 'utf8', flag: 'a+' }).trimEnd().split('\n');
    return new Error([`${this.name} ${what}. It last printed:`, ...lines.slice(-QUOTED_LINES)].join('\n'));
  }
}
