// Installs the committed package in an empty folder, from a tarball and with --git from git too, and follows the README in each.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const GIVE_UP_AFTER_MS = 240_000;
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(SPINE_|DATABASE_URL$|npm_)/.test(name)),
);
const scratch = mkdtempSync(join(tmpdir(), 'spine-install-'));

/** @type {(cwd: string, command: string, args: string[], more?: object) => string} */
const run = (cwd, command, args, more) =>
  execFileSync(command, args, { cwd, env: { ...env, ...more }, encoding: 'utf8', timeout: GIVE_UP_AFTER_MS });

/** @type {(child: import('node:child_process').ChildProcess, pattern: RegExp) => Promise<string>} */
async function printed(child, pattern) {
  for await (const line of createInterface({ input: child.stdout })) {
    const match = pattern.exec(line);
    if (match) return match[0];
  }
  throw new Error(`${child.spawnargs.join(' ')} ended without printing ${pattern}.`);
}

/** @type {(name: string, spec: string) => Promise<void>} */
async function tryOut(name, spec) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{ "private": true }');
  run(cwd, 'npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error', spec, 'zod']);
  copyFileSync('examples/hello/agents.mjs', join(cwd, 'agents.mjs'));

  const spine = join(cwd, 'node_modules/.bin/spine');
  const options = { cwd, stdio: ['ignore', 'pipe', 'inherit'], timeout: GIVE_UP_AFTER_MS };
  const children = [spawn(spine, ['serve', '--port', '0'], { ...options, env })];
  try {
    const SPINE_URL = await printed(children[0], /http:\S+/);
    run(cwd, spine, ['apply', 'agents.mjs', '--keys', 'keys'], { SPINE_URL });
    children.unshift(
      spawn('node', ['agents.mjs'], { ...options, env: { ...env, SPINE_URL, SPINE_KEY: 'keys/decider.key.json' } }),
    );
    const payload = '{"claimId":"c-1","amountCents":120000}';
    run(cwd, spine, ['publish', 'claims.filed@1', payload, '--key', 'keys/intake.key.json'], { SPINE_URL });
    assert.equal(await printed(children[0], /.+/), 'intake filed c-1 for 120000 cents');

    for (const child of children) {
      child.stdout.resume();
      child.kill('SIGTERM');
      assert.deepEqual(await once(child, 'exit'), [0, null]);
    }
    console.log(`From ${name}: spine serve ran, and an agent handled a message.`);
  } finally {
    for (const child of children) child.kill('SIGKILL');
  }
}

try {
  const [{ filename }] = JSON.parse(
    run('.', 'npm', ['pack', '--json', '--loglevel=error', '--pack-destination', scratch]),
  );
  await tryOut('tarball', join(scratch, filename));
  // npm installs every development dependency again to build it there, which takes over a minute.
  if (process.argv.includes('--git')) await tryOut('git', `git+${pathToFileURL(resolve('.')).href}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
