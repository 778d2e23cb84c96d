// Installs the committed package in an empty folder, from a tarball and with --git from git too, and follows the README and `spine init` in each.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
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
  run(cwd, 'npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error', spec, 'zod', 'tsx']);
  copyFileSync('examples/hello/agents.mjs', join(cwd, 'agents.mjs'));

  const spine = join(cwd, 'node_modules/.bin/spine');
  const children = [];
  /** @type {(command: string, args: string[], more?: object) => import('node:child_process').ChildProcess} */
  const start = (command, args, more) => {
    const stdio = ['ignore', 'pipe', 'inherit'];
    children.unshift(spawn(command, args, { cwd, env: { ...env, ...more }, stdio, timeout: GIVE_UP_AFTER_MS }));
    return children[0];
  };
  try {
    const SPINE_URL = await printed(start(spine, ['serve', '--port', '0']), /http:\S+/);
    /** @type {(...args: string[]) => string} */
    const command = (...args) => run(cwd, spine, args, { SPINE_URL });

    const [script] = /assets\/[\w-]+\.js/.exec(await (await fetch(SPINE_URL)).text()) ?? [];
    assert.match(await (await fetch(`${SPINE_URL}/${script}`)).text(), /Nothing waits for you/);
    assert.ok(!existsSync(join(cwd, 'node_modules/react')), "The console's libraries are installed with the package.");

    command('apply', 'agents.mjs', '--keys', 'keys');
    const decider = start('node', ['agents.mjs'], { SPINE_URL, SPINE_KEY: 'keys/decider.key.json' });
    command('publish', 'claims.filed@1', '{"claimId":"c-1","amountCents":120000}', '--key', 'keys/intake.key.json');
    assert.equal(await printed(decider, /.+/), 'intake filed c-1 for 120000 cents');

    command('init', 'counter');
    assert.match(run(join(cwd, 'counter'), 'node', ['--import', 'tsx', '--test', 'agent.test.mts']), /pass 2$/m);
    command('apply', 'counter/manifest.mts', '--keys', 'counter/keys');
    start('node', ['--import', 'tsx', 'counter/main.mts'], { SPINE_URL, SPINE_KEY: 'counter/keys/counter.key.json' });
    const request = ['counter.request@1', '{"text":"hello there"}', '--key', 'counter/keys/counter-caller.key.json'];
    assert.deepEqual(JSON.parse(command('publish', ...request, '--wait')), { words: 2 });

    for (const child of children) {
      child.stdout.resume();
      child.kill('SIGTERM');
      assert.deepEqual(await once(child, 'exit'), [0, null]);
    }
    console.log(
      `From ${name}: spine serve ran with its console, and the README's agent and that of spine init handled a message.`,
    );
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
