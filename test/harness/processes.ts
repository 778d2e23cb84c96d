import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect } from 'vitest';
import { atEnd } from './scratch.js';
import { until } from './until.js';

export interface Process {
  child: ChildProcess;
  /** What it has printed so far, on either stream. */
  lines: string[];
  /** Its exit code, or the signal that ended it. */
  exited: Promise<number | string>;
  /** The first line that matches. */
  printed(pattern: RegExp): Promise<RegExpExecArray>;
}

/** Runs a script with Node, from the built package. */
export function runNode(args: string[], env: Record<string, string | undefined> = {}): Process {
  return runProcess(process.execPath, args, env);
}

/** Whatever still runs when the test file ends is killed. */
export function runProcess(
  command: string,
  args: string[],
  env: Record<string, string | undefined>,
  cwd?: string,
): Process {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(SPINE_(?!NOTIFY$)|DATABASE_URL$|OTEL_|TRACEPARENT$)/.test(name),
  );
  const child = spawn(command, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  const lines: string[] = [];
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', (line) => lines.push(line));
  let hasExited = false;
  const exited = once(child, 'close').then(([code, signal]) => {
    hasExited = true;
    return code ?? signal;
  });
  atEnd(() => (child.kill('SIGKILL'), exited));

  const find = (pattern: RegExp) => lines.map((line) => pattern.exec(line)).find(Boolean);
  return {
    child,
    lines,
    exited,
    printed: async (pattern) => {
      await until(() => expect(hasExited || find(pattern), `a line that matches ${pattern}`).toBeTruthy(), 100_000);
      return find(pattern) ?? expect.fail(`The process ended without printing ${pattern}:\n${lines.join('\n')}`);
    },
  };
}

export function runServe(
  args: string[],
  env?: Record<string, string | undefined>,
): Process & { url(): Promise<string> } {
  const hub = runNode(['dist/apps/cli/main.js', 'serve', ...args], env);
  return { ...hub, url: async () => (await hub.printed(/listening on (\S+)/))[1]! };
}
