import { existsSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { recoverAdmin } from '#identity';
import { generateKeyFile, type KeyFile, publicHalf, signingKey } from '#protocol';
import { connect, readKeyFile } from '#sdk';
import { lastingSettings } from '../audit/desk.js';
import { Terminal } from '../cli/terminal.js';
import { runHub } from '../harness/hub.js';
import { postgresUrl } from '../harness/scratch.js';
import { freshSpine, type Spine } from '../harness/spine.js';

const ME = '{ me { assignments { role teams } } }';
const FULL_ADMIN = { role: 'admin', teams: null };

async function recoverIn({ hub, namespace }: Spine, operator = 'admin', hubKey = readKeyFile(hub.settings.hubKeyPath)) {
  const key = generateKeyFile(`${namespace}/${operator}`);
  const recovered = await recoverAdmin(hub.log, hubKey, { namespace, operator, reason: 'Lost.' }, publicHalf(key));
  return { ...recovered, assignments: await assignmentsOf(hub.url, key) };
}

const assignmentsOf = async (url: string, key: KeyFile | string) =>
  (await connect({ url, key }).request<any>(ME)).me.assignments;

/** Lets another operator take over, and then changes `admin`. */
async function demote(spine: Spine, entry: object) {
  const key = generateKeyFile(`${spine.namespace}/successor`);
  await spine.admin.apply({ operators: [{ name: 'successor', roles: ['admin'], keys: [publicHalf(key)] }] });
  await connect({ url: spine.hub.url, key }).apply({ operators: [{ name: 'admin', ...entry }] });
}

test("whoever has the hub's key gets an admin's, on the record, beside a running hub or a stopped embedded one", async () => {
  const { settings, data, env } = await lastingSettings();
  let hub = await runHub(settings);
  const lost = readKeyFile(settings.adminKeyPath).kid;
  rmSync(settings.adminKeyPath);
  const terminal = new Terminal(env);
  const command = ['keys', 'recover-admin', '--data', data, '--reason', 'The laptop was stolen.'];
  if (!postgresUrl) await hub.stop();

  const { file, kid, ...told } = await terminal.json(...command);
  const again = await terminal.run(...command);
  const elsewhere = await terminal.run(...command, '--namespace', 'nowhere');

  expect(told).toMatchObject({ was: 'admin', otherKeys: [lost], revokedKeys: [] });
  expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining('never overwritten') });
  expect(elsewhere).toMatchObject({ code: 1, stderr: expect.stringContaining('no namespace nowhere') });
  expect(existsSync(terminal.path('nowhere.admin.key.json'))).toBe(false);
  if (!postgresUrl) hub = await runHub(settings);
  const admin = connect({ url: hub.url, key: terminal.path(file) });
  await admin.request('mutation ($lost: String!) { revokeKey(kid: $lost) { kid } }', { lost });
  expect(await admin.request('{ events(types: ["admin.recovered"]) { actor data reason } }')).toMatchObject({
    events: [{ actor: 'spine', data: { operator: 'admin', kid }, reason: 'The laptop was stolen.' }],
  });
});

test('a retired admin comes back without the keys that it had', async () => {
  const spine = await freshSpine();
  await demote(spine, { retired: true });

  expect(await recoverIn(spine)).toEqual({
    was: 'retired',
    otherKeys: [],
    revokedKeys: [spine.adminKey.kid],
    assignments: [FULL_ADMIN],
  });
  await expect(assignmentsOf(spine.hub.url, spine.adminKey)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
});

test('a narrowed admin is widened and its keys are named, or another operator is made instead', async () => {
  const spine = await freshSpine();
  await demote(spine, { roles: ['auditor'], teams: ['a'] });

  expect(await recoverIn(spine, 'rescue')).toMatchObject({ was: 'absent', otherKeys: [], assignments: [FULL_ADMIN] });
  expect(await recoverIn(spine)).toMatchObject({
    was: 'lesser',
    otherKeys: [spine.adminKey.kid],
    assignments: expect.arrayContaining([FULL_ADMIN]),
  });
});

test("nothing is recorded without the hub's key, or for a name that cannot be an operator's", async () => {
  const spine = await freshSpine();
  await spine.admin.apply({ agents: [{ name: 'worker', team: 'a' }] });

  for (const key of [generateKeyFile('spine'), spine.adminKey])
    await expect(recoverIn(spine, 'admin', signingKey(key, 'key'))).rejects.toMatchObject({ code: 'FORBIDDEN' });
  await expect(recoverIn(spine, 'worker')).rejects.toThrow("already an agent's name");
  await expect(recoverIn(spine, 'spine')).rejects.toThrow("the hub's own name");

  expect(await spine.events('admin.recovered')).toEqual([]);
});
