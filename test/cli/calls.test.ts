import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generateKeyFile } from '#protocol';
import { deadPort, ROOT, Terminal } from './terminal.js';

const KEY = '0c5f6a52-3d0b-8f0e-8f0a-7370696e6531';

async function besideADeadHub(): Promise<Terminal> {
  const terminal = new Terminal({ SPINE_URL: `http://127.0.0.1:${await deadPort()}` });
  terminal.write('.spine/admin.key.json', generateKeyFile('admin'));
  return terminal;
}

test.concurrent('--version and --help succeed', async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const terminal = new Terminal();

  expect(await terminal.run('--version')).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
  expect(await terminal.run('keys', 'retire', '--help')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Usage: spine keys retire [options] <kid>'),
  });
});

test.concurrent.each([
  [['impcat'], "Unknown command 'impcat' (Did you mean impact?)"],
  [['apply', 'absent.yaml'], 'There is no such file or folder.'],
  [['agents', '--key', 'absent.json'], 'Cannot read absent.json: there is no such file.'],
  [['traffic', '--from', '01/02/2026'], 'a date such as 2026-01-31'],
  [['dead-letters', 'redrive'], 'Give either ids, or filters or --all.'],
  [['dead-letters', 'discrad', '7', '--reason', 'a test'], "'dead-letters discrad' (Did you mean discard?)"],
  [['keys', 'revok'], "'keys revok' (Did you mean revoke?)"],
  [['pause', 'scorer'], 'Say why, with --reason.'],
  [['resume', '--reason', 'Fixed'], 'Give either an agent or --run.'],
  [['publish', 'ask@1', '{}', '--deadline', '5'], 'a duration with a unit'],
  [['effects', 'resolve', KEY, '--reason', 'Asked'], 'Give either --happened or --not-happened.'],
  [['keys', 'add', 'a', '--sends', 'claim@1'], 'declare a new agent, which needs --team.'],
])('%j is a wrong call, in one line', async (args, cause) => {
  const { code, stdout, stderr } = await (await besideADeadHub()).run(...args);

  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr.split('\n')).toEqual([expect.stringContaining(cause), '']);
});

test.concurrent('with --json, a wrong call is JSON too', async () => {
  const { code, stdout, stderr } = await new Terminal().run('agents', '--json');

  expect({ code, stderr }).toEqual({ code: 2, stderr: '' });
  expect(JSON.parse(stdout).error).toMatchObject({ code: 'WRONG_CALL', message: expect.stringContaining('SPINE_KEY') });
});

test.concurrent('a hub that cannot be reached is named', async () => {
  const terminal = await besideADeadHub();

  expect(await terminal.run('agents')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(`^UNAVAILABLE: Cannot reach the hub at ${terminal.env.SPINE_URL}: .+\n$`),
  });
});
