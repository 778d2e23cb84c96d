import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../harness/scratch.js';
import { installPackages, renameTheAmount, schemaWith, writeTeams } from './claims.js';
import { deadPort, Terminal } from './terminal.js';

/** With no key and no hub, and a temporary folder of its own. */
async function terminalInCi(): Promise<Terminal> {
  const terminal = new Terminal({ SPINE_URL: `http://127.0.0.1:${await deadPort()}`, TMPDIR: scratchFolder() });
  terminal.env.GIT_CEILING_DIRECTORIES = dirname(terminal.folder);
  writeTeams(terminal);
  return terminal;
}

function git({ folder }: Terminal, ...args: string[]): string {
  const settings = ['user.name=ci', 'user.email=ci@example.com', 'commit.gpgSign=false'].flatMap((one) => ['-c', one]);
  return execFileSync('git', [...settings, ...args], { cwd: folder, encoding: 'utf8' });
}

function commit(terminal: Terminal): void {
  terminal.write('.gitignore', 'node_modules');
  git(terminal, 'init', '--quiet', '--initial-branch=main');
  git(terminal, 'add', '.');
  git(terminal, 'commit', '--quiet', '--message=Base');
}

test.concurrent('--offline finds the readers in every folder, and takes an entry that only retires', async () => {
  const terminal = await terminalInCi();
  renameTheAmount(terminal);
  terminal.write(
    'teams/old.yaml',
    'contracts: [{ name: fax, version: 1, retired: true }]\nagents: [{ name: fax, retired: true }]',
  );

  const { code, stdout } = await terminal.run('check', 'teams', '--offline', '--json');

  expect(code).toBe(1);
  expect(JSON.parse(stdout).breaks).toMatchObject([
    { agent: 'payer', team: 'pay', field: '/amountCents', queued: 0 },
    { agent: 'reader', team: 'risk', field: '/amountCents', queued: 0 },
  ]);
});

test.concurrent('--base shows the real change, still counts a deleted reader, and leaves nothing behind', async () => {
  const terminal = await terminalInCi();
  terminal.write('.gitattributes', 'teams export-ignore');
  terminal.write(
    'teams/pay/outlived.yaml',
    'waivers: [{ reader: fax, contract: claim@1, until: 2020-01-01, reason: old }]',
  );
  commit(terminal);
  renameTheAmount(terminal);
  rmSync(terminal.path('teams/pay'), { recursive: true });
  terminal.write('new team.yaml', 'agents: [{ name: fraud, team: fraud, reads: [claim@2] }]');
  const state = () => [
    git(terminal, '--no-optional-locks', 'status', '--short'),
    readFileSync(terminal.path('.git/index')),
  ];
  const before = state();

  const paths = ['teams/intake', 'teams/pay', 'teams/risk', 'new team.yaml'];
  const { code, stdout } = await terminal.run('check', ...paths, '--base', 'main', '--json');

  const { changes, warnings, breaks } = JSON.parse(stdout);
  expect(code).toBe(1);
  expect(changes.map(({ action, name }: any) => `${action} ${name}`)).toEqual([
    'created claim@2',
    'updated extractor',
    'created fraud',
    'created archive reads claim@2 as claim@1',
  ]);
  expect(warnings).toEqual([
    'new team.yaml is not in main, so it counts as new.',
    'The agent payer is no longer in the files, but stays registered. To remove it, give it retired: true.',
  ]);
  expect(breaks).toMatchObject([{ agent: 'payer' }, { agent: 'reader' }]);
  expect(state()).toEqual(before);
  expect(readdirSync(terminal.env.TMPDIR!)).toEqual([]);
});

test.concurrent('--base refuses a schema file that was edited in place', async () => {
  const terminal = await terminalInCi();
  commit(terminal);
  terminal.write('teams/intake/schemas/1.json', schemaWith('totalCents'));

  expect(await terminal.run('check', 'teams', '--base', 'HEAD')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(
      '  teams/intake/spine.yaml:2:47: contract claim, schema: differs from the registered',
    ),
  });
});

test.concurrent("--base runs a module with the installed packages, and with the base's own workspaces", async () => {
  const terminal = await terminalInCi();
  const contracts = (type: string) => `import { contract } from 'shared-spine/sdk';
    import { z } from 'zod';
    export const Tick = contract('tick', 1, { owner: 'clock', schema: z.object({ n: z.${type}() }) });`;
  installPackages(terminal);
  terminal.write('packages/contracts/package.json', { name: '@acme/contracts', type: 'module', exports: './index.js' });
  terminal.write('packages/contracts/index.js', contracts('int'));
  terminal.write('manifest.mjs', "export { Tick } from '@acme/contracts';");
  mkdirSync(terminal.path('node_modules/@acme'));
  symlinkSync(terminal.path('packages/contracts'), terminal.path('node_modules/@acme/contracts'), 'junction');
  commit(terminal);
  terminal.write('packages/contracts/index.js', contracts('number'));

  expect(await terminal.run('check', 'manifest.mjs', '--base', 'main')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('  manifest.mjs: contract tick, schema: differs from the registered'),
  });
});

test.concurrent("a fault in the base is named as the base's", async () => {
  const terminal = await terminalInCi();
  terminal.write('teams/pay/spine.yaml', 'agents: [{ name: payer, taem: pay }]');
  commit(terminal);
  writeTeams(terminal);

  expect((await terminal.run('check', 'teams', '--base', 'main')).stderr.split('\n')).toEqual([
    expect.stringMatching(/^MANIFEST_INVALID: The files in main are wrong/),
    expect.stringMatching(/^ {2}main:teams\/pay\/spine.yaml:1:25: agent payer, taem: /),
    '',
  ]);
});

test.concurrent('no repository, an unknown ref and a path that never existed are wrong calls', async () => {
  const terminal = await terminalInCi();
  const wrongCall = (cause: string) => ({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });

  expect(await terminal.run('check', 'teams', '--base', 'main')).toEqual(wrongCall('teams to be in a git repository'));
  commit(terminal);
  expect(await terminal.run('check', 'teams', '--base', 'mian')).toEqual(wrongCall('has no commit mian'));
  expect(await terminal.run('check', 'taems', '--base', 'main')).toEqual(wrongCall('no taems, either here or in main'));
});
