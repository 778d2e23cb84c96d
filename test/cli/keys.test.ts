import { chmodSync, readdirSync, statSync } from 'node:fs';
import { decodeJwt } from 'jose';
import { expect, test } from 'vitest';
import { generateKeyFile, type KeyFile, publicHalf } from '#protocol';
import { connect, readKeyFile } from '#sdk';
import { adminsDesk, cells, Terminal } from './terminal.js';

const CLAIM = { name: 'claim', version: 1, owner: 'intake', schema: {}, requireReader: false };
const INTAKE = { name: 'intake', team: 'intake', sends: ['claim@1'] };

async function deskWithIntake() {
  const desk = await adminsDesk();
  await desk.spine.admin.apply({ contracts: [CLAIM], agents: [INTAKE] });
  return desk;
}

test.concurrent('one command registers an agent with a key that works, in its namespace', async () => {
  const { spine, terminal } = await deskWithIntake();

  await terminal.json('keys', 'add', 'relay', '--team', 'ops', '--sends', 'claim@1', '--reads', 'claim@1');

  const file = terminal.path('relay.key.json');
  expect(readKeyFile(file).clientId).toBe(`${spine.namespace}/relay`);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const { id } = await connect({ url: spine.hub.url, key: file }).publish('claim@1', {});
  expect(await spine.deliveriesOf(id)).toMatchObject([{ reader: 'relay' }]);

  const { stdout } = await terminal.run('token', '--scope', 'send:claim', '--key', file);
  expect(decodeJwt(stdout.trim())).toMatchObject({ scope: 'send:claim' });
});

test.concurrent('one command registers an operator with roles and teams', async () => {
  const { spine, terminal } = await adminsDesk();

  await terminal.json('keys', 'add', 'desk', '--role', 'auditor,responder', '--team', 'risk', '--team', 'pay');

  expect((await spine.events('operator.registered')).at(-1)?.data).toEqual({
    name: 'desk',
    roles: ['auditor', 'responder'],
    teams: ['risk', 'pay'],
  });
});

test.concurrent('adding a key replaces neither a declaration nor a file, and a refusal leaves no file', async () => {
  const { spine, terminal } = await deskWithIntake();
  const { kid } = await terminal.json('keys', 'add', 'intake');

  const refusals = await Promise.all([
    terminal.run('keys', 'add', 'intake'),
    terminal.run('keys', 'add', 'intake', '--team', 'other', '--out', 'second.key.json'),
    terminal.run('keys', 'add', 'relay', '--team', 'ops', '--reads', 'claim@2'),
  ]);

  expect(refusals).toMatchObject([
    { code: 1, stderr: expect.stringContaining('intake.key.json already holds an active key of intake') },
    { code: 1, stderr: expect.stringContaining('intake is registered already') },
    { code: 1, stderr: expect.stringContaining('--reads: claim@2 is not registered. There is claim@1') },
  ]);
  expect(readdirSync(terminal.folder)).toEqual(['.spine', 'intake.key.json']);
  expect(readKeyFile(terminal.path('intake.key.json')).kid).toBe(kid);
  expect(await spine.events('agent.registered')).toHaveLength(1);
});

test.concurrent('create needs no hub, prints only the public half, and overwrites nothing', async () => {
  const terminal = new Terminal();

  const { stdout } = await terminal.run('keys', 'create', 'staging/scorer');
  const again = await terminal.run('keys', 'create', 'scorer');

  const key = readKeyFile(terminal.path('scorer.key.json'));
  expect(JSON.parse(stdout)).toEqual(key.publicJwk);
  expect(key.clientId).toBe('staging/scorer');
  expect(again).toMatchObject({ code: 1, stdout: '' });
});

test.concurrent('a key whose id starts with a dash is retired, revoked and listed', async () => {
  const { spine, terminal } = await deskWithIntake();
  let key: KeyFile;
  do key = generateKeyFile('intake');
  while (!key.kid.startsWith('-'));
  await spine.admin.apply({ agents: [{ ...INTAKE, keys: [publicHalf(key)] }] });

  expect(await terminal.json('keys', 'retire', key.kid)).toMatchObject({ kid: key.kid, status: 'RETIRED' });
  expect((await terminal.run('keys', 'revoke', key.kid)).stdout).toBe(`The key ${key.kid} of intake is revoked.\n`);
  expect(cells((await terminal.run('keys')).stdout).map((row) => row.slice(0, 3))).toEqual([
    ['NAME', 'KID', 'STATUS'],
    ['intake', key.kid, 'revoked'],
    ['admin', spine.adminKey.kid, 'active'],
  ]);
});

test.concurrent('a running client goes on after a rotation, and the file keeps its mode', async () => {
  const { spine, terminal, as } = await deskWithIntake();
  const intake = await as('intake');
  await intake.publish('claim@1', 'before');
  const file = terminal.path('intake.key.json');
  const old = readKeyFile(file);
  chmodSync(file, 0o640);

  const { kid } = await terminal.json('keys', 'rotate', 'intake.key.json');
  await intake.publish('claim@1', 'after');

  expect((await spine.events('message.published')).map(({ data }) => data.kid)).toEqual([old.kid, kid]);
  expect(await spine.events('key.retired')).toMatchObject([{ data: { kid: old.kid } }]);
  expect(statSync(file).mode & 0o777).toBe(0o640);
  expect(readdirSync(terminal.folder)).toEqual(['.spine', 'intake.key.json']);
});

test.concurrent('the only admin can rotate the key that it acts with', async () => {
  const { spine, terminal } = await adminsDesk();

  const { kid } = await terminal.json('keys', 'rotate', '.spine/admin.key.json');

  expect(await terminal.json('keys', 'list', 'admin')).toMatchObject([
    { kid: spine.adminKey.kid, status: 'RETIRED' },
    { kid, status: 'ACTIVE' },
  ]);
});

test.concurrent("another hub's key is not rotated away", async () => {
  const { spine, terminal } = await deskWithIntake();
  const foreign = generateKeyFile(`${spine.namespace}/intake`);
  terminal.write('intake.key.json', foreign);

  expect(await terminal.run('keys', 'rotate', 'intake.key.json')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('This hub does not list the key in intake.key.json'),
  });
  expect(readKeyFile(terminal.path('intake.key.json')).kid).toBe(foreign.kid);
});

test.concurrent('a key file may be saved as editors do, and a broken one is never quoted', async () => {
  const { spine, terminal } = await adminsDesk();
  const saved = `\ufeff// staging\r\n${JSON.stringify(spine.adminKey).replace('}', ',}')}\r\n`;
  terminal.write('saved.key.json', Buffer.from(saved, 'utf16le'));
  terminal.write('broken.key.json', `{\n"d": ${spine.adminKey.d}!\n}`);

  expect(await terminal.json('agents', '--key', 'saved.key.json')).toEqual([]);
  expect(await terminal.run('agents', '--key', 'broken.key.json')).toMatchObject({
    code: 2,
    stderr: 'broken.key.json is not a Spine key: it is not JSON at line 2.\n',
  });
});
