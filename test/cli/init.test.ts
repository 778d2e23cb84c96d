import { existsSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { sharedHub } from '../harness/hub.js';
import { PYTHON_SDK, pythonEnv, runPython, testWithPython } from '../harness/python.js';
import { Terminal } from './terminal.js';

// scripts/check-install.mjs follows the steps for TypeScript, since they take an installed package.

testWithPython('a new agent in Python passes its own test, and answers a request', async () => {
  const { url, settings } = await sharedHub();
  const terminal = new Terminal({ ...pythonEnv, SPINE_URL: url, SPINE_KEY: settings.adminKeyPath });
  await terminal.json('init', 'counter', '--language', 'python', '--team', 'words');
  const folder = terminal.path('counter');

  const hub = { SPINE_TEST_URL: url, SPINE_TEST_KEY: settings.adminKeyPath };
  const pytest = runPython(['-m', 'pytest', '-p', 'shared_spine.pytest_plugin'], hub, folder);
  await terminal.json('apply', 'counter/manifest.py', '--keys', 'counter/keys');
  runPython(['main.py'], { SPINE_URL: url, SPINE_KEY: 'keys/counter.key.json' }, folder);
  const request = ['counter.request@1', '{"text":"hello there"}', '--key', 'counter/keys/counter-caller.key.json'];

  expect(JSON.parse((await terminal.run('publish', ...request, '--wait')).stdout)).toEqual({ words: 2 });
  expect([await pytest.exited, pytest.lines.at(-1)]).toEqual([0, expect.stringContaining('2 passed')]);
  const [, sdk] = readFileSync(`${folder}/requirements.txt`, 'utf8').split('\n');
  expect(resolve(folder, sdk!)).toBe(PYTHON_SDK);
});

test('its keys are private and ignored by git, and a second init replaces nothing', async () => {
  const terminal = new Terminal();
  const { files } = await terminal.json('init', 'counter');
  const contents = () => files.map((file: string) => readFileSync(terminal.path(`counter/${file}`), 'utf8'));
  const before = contents();

  const again = await terminal.run('init', 'counter', '--language', 'python');

  expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining('already has .gitignore, keys/') });
  expect([contents(), existsSync(terminal.path('counter/agent.py'))]).toEqual([before, false]);
  expect(before.join()).not.toMatch(/my-agent|my-team/);
  expect(statSync(terminal.path('counter/keys/counter.key.json')).mode & 0o777).toBe(0o600);
  expect(readFileSync(terminal.path('counter/.gitignore'), 'utf8')).toContain('\n*.key.json\n');
});

test.each(['../up', 'spine', 'x'.repeat(57)])('the name %s is a wrong call', async (name) => {
  expect(await new Terminal().run('init', name)).toMatchObject({ code: 2, stderr: expect.stringContaining(name) });
});
