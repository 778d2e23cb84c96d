import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { test } from 'vitest';
import { type Process, runProcess } from './processes.js';

export const PYTHON_SDK = fileURLToPath(new URL('../../libs/sdk-python', import.meta.url));

/** The packages of libs/sdk-python/environment.yml that tests import. They are only looked for, which is quick. */
const PROBE = `
import sys, importlib.util
names = "aiohttp cryptography hatchling hypothesis langgraph opentelemetry.sdk pip pydantic pytest".split()
assert sys.version_info >= (3, 11) and all(map(importlib.util.find_spec, names))
print(sys.executable)`;

/** That of SPINE_TEST_PYTHON, or `python3` if it has every package. */
export const python: string | undefined =
  process.env.SPINE_TEST_PYTHON ||
  spawnSync('python3', ['-c', PROBE], { encoding: 'utf8' }).stdout?.trim() ||
  undefined;

/** With these, both a script and the `spine` command use that Python, and the SDK's source. */
export const pythonEnv = { SPINE_PYTHON: python, PYTHONPATH: `${PYTHON_SDK}/src`, PYTHONUNBUFFERED: '1' };

export function runPython(args: string[], env: Record<string, string | undefined> = {}, cwd?: string): Process {
  return runProcess(python!, args, { ...pythonEnv, ...env }, cwd);
}

/** Its name says what it needs, for the list of what was skipped. */
export function testWithPython(name: string, run: () => Promise<void>, timeoutMs?: number): void {
  // oxlint-disable-next-line vitest/expect-expect, vitest/valid-title -- the assertions are in `run`
  test.skipIf(!python)(`${name} (needs Python)`, run, timeoutMs);
}
