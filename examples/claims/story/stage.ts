import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

type Stream = 'stdout' | 'stderr';

/** One Node process, with all that it has printed. */
export class Program {
  readonly output = { stdout: '', stderr: '' };
  /** Its exit code, or the signal that ended it. */
  readonly ended: Promise<number | string>;
  killed = false;

  constructor(
    readonly name: string,
    private readonly child: ChildProcessWithoutNullStreams,
  ) {
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => (this.output[stream] += text));
    }
    this.ended = once(child, 'close').then(([code, signal]) => code ?? signal);
  }

  /** Waits until it has printed a match, and returns the match's first group. */
  async printed(stream: Stream, pattern: RegExp): Promise<string> {
    for (;;) {
      const found = pattern.exec(this.output[stream])?.[1];
      if (found !== undefined) return found;
      await once(this.child[stream], 'data');
    }
  }

  type(line: string): void {
    this.child.stdin.write(`${line}\n`);
  }

  kill(): Promise<number | string> {
    this.killed = true;
    this.child.kill('SIGKILL');
    return this.ended;
  }
}

/** A temporary folder, and the processes that run in it. */
export class Stage {
  readonly folder = mkdtempSync(join(tmpdir(), 'spine-demo-'));
  private readonly programs: Program[] = [];
  private readonly mishaps = new EventEmitter();
  /** Rejects if a service ends unasked, so that no step is left waiting for it. */
  readonly mishap = once(this.mishaps, 'mishap').then(([error]) => Promise.reject<never>(error));
  private cleared = false;

  /** Starts a process that ends by itself. */
  run(name: string, args: string[], settings: Record<string, string> = {}): Program {
    if (this.cleared) throw new Error('The demo is stopping.');
    // The caller's own settings may name a real database or a real hub.
    const inherited = Object.entries(process.env).filter(([key]) => !/^(SPINE_.*|DATABASE_URL)$/i.test(key));
    const env = { ...Object.fromEntries(inherited), ...settings };
    const program = new Program(name, spawn(process.execPath, args, { cwd: this.folder, env }));
    this.programs.push(program);
    return program;
  }

  /** Starts a process that must keep running until it is killed. */
  serve(name: string, args: string[], settings?: Record<string, string>): Program {
    const program = this.run(name, args, settings);
    void program.ended.then((outcome) => {
      if (!program.killed) this.mishaps.emit('mishap', new Error(`The ${name} ended unasked (${outcome}).`));
    });
    return program;
  }

  errorOutput(): string {
    return this.programs
      .filter(({ output }) => output.stderr)
      .map(({ name, output }) => `\n\nFrom the ${name}:\n${output.stderr.trimEnd()}`)
      .join('');
  }

  /** Nothing here is kept, so nothing is asked to stop gently. */
  async clear(): Promise<void> {
    this.cleared = true;
    await Promise.allSettled(this.programs.map((program) => program.kill()));
    rmSync(this.folder, { recursive: true, force: true });
  }
}
