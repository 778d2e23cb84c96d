import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openDatabase } from '#database';
import { type HubSettings, recoverFromRestore, startHub } from '#hub';
import { generateKeyFile, publicHalf } from '#protocol';
import { type Client, connect, type LogEvent } from '#sdk';
import { describeFinding, parseCheckpoint } from '#verifier';
import { verdictOn } from '../../libs/verifier/log.fixture.js';
import { Terminal } from '../cli/terminal.js';
import { freshNamespace, runHub, type RunningHub, runPeer } from '../harness/hub.js';
import { runServe } from '../harness/processes.js';
import { testOnPostgres } from '../harness/scratch.js';
import { until } from '../harness/until.js';
import {
  backUp,
  checkpointOf,
  exportOf,
  lastingSettings,
  NOTES,
  tamper,
  terminalAt,
  trustIn,
  withOwnFolder,
} from './desk.js';

const adminOf = ({ url, settings }: RunningHub) => connect({ url, key: settings.adminKeyPath, retryFor: '0s' });
const sizeOf = async (admin: Client) =>
  Number((await admin.request<any>('{ namespace { position } }')).namespace.position);

let fillers = 0;
/** Appends events until the log has `size`. */
async function growTo(admin: Client, size: number) {
  const length = size - (await sizeOf(admin));
  await admin.apply({ agents: Array.from({ length }, () => ({ name: `filler-${fillers++}`, team: 'a' })) });
  expect(await sizeOf(admin)).toBe(size);
}

async function whileStopped({ database: source }: HubSettings, statements: string[]) {
  const database = await openDatabase(source);
  await tamper(database, ...statements);
  await database.close();
}

async function agentOn(hub: RunningHub, name: string) {
  const key = generateKeyFile(name);
  await adminOf(hub).request('mutation ($name: String!, $jwk: JSON!) { addKey(principal: $name, jwk: $jwk) { kid } }', {
    name,
    jwk: publicHalf(key),
  });
  return connect({ url: hub.url, key });
}

const claim = async (reader: Client) =>
  (await reader.request<any>('mutation { claim(max: 5, waitMs: 0) { deliveries { lease attempt } } }')).claim
    .deliveries;
const eventsAfter = (admin: Client, cursor: string) =>
  admin.request<any>(`{ events(${cursor}, first: 1) { position epoch type } }`);
const lostAfter = (resumeAfter: string, epoch: number) => ({
  code: 'CURSOR_LOST',
  retryable: false,
  details: { resumeAfter, epoch },
});

test('after a checkpoint at 100 and a restore to 80, nothing goes on until an operator recovers, and nothing is skipped', async () => {
  const { settings, data, env } = await lastingSettings();
  const first = await runHub(settings);
  const again = { ...settings, port: Number(new URL(first.url).port) };
  const admin = adminOf(first);
  await admin.apply(NOTES);
  const [writer, reader] = [await agentOn(first, 'writer'), await agentOn(first, 'reader')];
  await writer.publish('note@1', 'in the backup');
  const [{ lease }] = await claim(reader);
  await growTo(admin, 80);
  const restore = await backUp(first.log.database);
  await growTo(admin, 100);
  const trust = { ...(await trustIn(admin)), since: parseCheckpoint((await checkpointOf(admin)).note) };
  const followed: LogEvent[] = [];
  const following = admin
    .follow({}, (event) => followed.push(event), new AbortController().signal)
    .catch((error: unknown) => error);
  await until(() => expect(followed).toHaveLength(100));
  await first.stop();
  await whileStopped(settings, restore);

  await expect(startHub(again)).rejects.toThrow(
    /behind this hub's checkpoint.* ends at position 80, and had reached 100.*spine audit recover/,
  );

  const recovery = await new Terminal(env).json('audit', 'recover', '--data', data, '--reason', 'disk failure');
  expect(recovery).toEqual({
    recovered: [{ namespace: 'default', epoch: 2, position: 81, lostFrom: 81, lostUntil: 100, leasesVoided: 1 }],
    gone: [],
  });
  // On another port, so that the follower comes back only once its position is in use again.
  const elsewhere = await runHub(settings);
  await expect(eventsAfter(adminOf(elsewhere), 'after: 100')).rejects.toMatchObject(lostAfter('80', 2));
  await growTo(adminOf(elsewhere), 120);
  await elsewhere.stop();
  const second = await runHub(again);

  expect(await following).toMatchObject(lostAfter('80', 2));
  expect(followed).toHaveLength(100);
  for (const cursor of ['after: 100', 'after: 81', 'after: 100, epoch: 1', 'after: 110, epoch: 1']) {
    await expect(eventsAfter(admin, cursor)).rejects.toMatchObject(lostAfter('80', 2));
  }
  for (const cursor of ['after: 121, epoch: 2', 'after: 5, epoch: 3'])
    await expect(eventsAfter(admin, cursor)).rejects.toMatchObject(lostAfter('0', 2));
  for (const cursor of ['after: 80', 'after: 80, epoch: 1']) {
    expect(await eventsAfter(admin, cursor)).toEqual({ events: [{ position: '81', epoch: 2, type: 'epoch.started' }] });
  }
  expect(await eventsAfter(admin, 'after: 100, epoch: 2')).toMatchObject({ events: [{ position: '101' }] });

  const terminal = terminalAt(second.url, settings.adminKeyPath);
  const file = await exportOf(terminal);
  expect(verdictOn(file, { key: trust.key })).toMatchObject({ verified: true, restores: [{ epoch: 2, position: 81 }] });
  expect(verdictOn(file, trust).findings.map(describeFinding)).toEqual([
    expect.stringMatching(/^Position 81: The log was rolled back/),
  ]);

  await expect(reader.request('mutation ($lease: ID!) { extend(leases: [$lease]) }', { lease })).rejects.toMatchObject({
    code: 'LEASE_LOST',
  });
  expect(await claim(reader)).toEqual([]);
  await expect(reader.request('mutation { resumeDelivery(reason: "mine") }')).rejects.toMatchObject({
    code: 'FORBIDDEN',
  });
  expect(await admin.request('{ namespace { epoch deliveryPaused } }')).toEqual({
    namespace: { epoch: 2, deliveryPaused: true },
  });
  expect(await terminal.json('audit', 'resume', '--reason', 'revocations are back')).toEqual({ resumed: true });
  expect(await claim(reader)).toMatchObject([{ attempt: 1 }]);
});

test('a restore under a running hub is refused at the next write, and stops the hub for good', async () => {
  const { settings } = await lastingSettings();
  const hub = await runHub(settings);
  const admin = adminOf(hub);
  const restore = await backUp(hub.log.database);
  await growTo(admin, 20);

  await tamper(hub.log.database, ...restore);

  const write = hub.log.submit(
    { namespace: 'default', name: 'spine' },
    { plan: () => ({ decide: (decision) => decision.pulse() }) },
  );
  await expect(write).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  expect((await hub.failed).message).toContain('had reached 20');
  await hub.stop();
  await expect(startHub(settings)).rejects.toThrow('had reached 20');
});

testOnPostgres('an idle hub notices a restore, says so and exits', async () => {
  const { settings, data, env } = await lastingSettings();
  const serving = runServe(['--port', '0', '--data', data], env);
  const admin = connect({ url: await serving.url(), key: settings.adminKeyPath });
  const database = await openDatabase(settings.database);
  const restore = await backUp(database);
  await growTo(admin, 20);
  // Nobody asks for a checkpoint.
  await until(() =>
    expect(readFileSync(join(settings.checkpointsPath, 'default.checkpoint'), 'utf8')).toContain('\n20\n'),
  );

  await tamper(database, ...restore);
  await database.close();

  expect(await serving.exited).toBe(1);
  expect(serving.lines.at(-1)).toMatch(/^The database is behind/);
});

testOnPostgres("one recovery frees every hub, and the database's own word frees none", async () => {
  const { settings } = await lastingSettings();
  const first = await runHub(settings);
  const peer = await runPeer(first, withOwnFolder(settings));
  const restore = await backUp(first.log.database);
  await growTo(adminOf(first), 300);
  await checkpointOf(adminOf(peer));
  await peer.stop();
  const { namespace: late } = await freshNamespace(first);
  await until(() => void readFileSync(join(settings.checkpointsPath, `${late}.checkpoint`)));
  await first.stop();
  await whileStopped(settings, restore);

  await expect(startHub(settings)).rejects.toThrow(`no log of the namespace ${late}`);
  expect(await recoverFromRestore(settings, { reason: 'test' })).toMatchObject({
    recovered: [{ epoch: 2 }],
    gone: [late],
  });
  const forge = (from: string, to: string) =>
    whileStopped(settings, [`UPDATE epochs SET checkpoint = replace(checkpoint, '${from}', '${to}')`]);
  await forge('/epoch/2', '/epoch/7');
  await expect(startHub(peer.settings)).rejects.toThrow('behind');
  await forge('/epoch/7', '/epoch/2');
  await (await runHub(peer.settings)).stop();

  // The same backup again is a rollback again, and its epoch is a new one.
  await whileStopped(settings, restore);
  for (const each of [settings, peer.settings]) await expect(startHub(each)).rejects.toThrow('behind');
  expect(await recoverFromRestore(settings, { reason: 'test' })).toMatchObject({ recovered: [{ epoch: 3 }] });
  await expect(eventsAfter(adminOf(await runHub(peer.settings)), 'after: 2, epoch: 2')).rejects.toMatchObject(
    lostAfter('0', 3),
  );
});

testOnPostgres(
  'a log that another history has outgrown is a fork, to a running hub and to one that starts',
  async () => {
    const { settings } = await lastingSettings();
    const blind = await runHub(withOwnFolder(settings));
    const restore = await backUp(blind.log.database);
    await growTo(adminOf(blind), 40);
    await tamper(blind.log.database, 'ALTER SCHEMA backup RENAME TO start');
    const otherHistory = await backUp(blind.log.database);
    await blind.stop();
    await whileStopped(
      settings,
      restore.map((statement) => statement.replace('backup.', 'start.')),
    );
    const hub = await runHub(settings);
    await growTo(adminOf(hub), 20);

    await tamper(hub.log.database, ...otherHistory);

    expect((await hub.failed).message).toMatch(/has forked.* 40 events .* at 20/);
    await hub.stop();
    await expect(startHub(settings)).rejects.toThrow('has forked');
    expect(await recoverFromRestore(settings, { reason: 'test' })).toMatchObject({
      recovered: [{ position: 41, lostFrom: 1, lostUntil: 20 }],
    });
    await expect(eventsAfter(adminOf(await runHub(settings)), 'after: 10, epoch: 1')).rejects.toMatchObject(
      lostAfter('0', 2),
    );
  },
);

testOnPostgres(
  'a hub does not start on a damaged checkpoint, or on a database that has another log or none',
  async () => {
    const [{ settings }, other] = [await lastingSettings(), await lastingSettings()];
    await (await runHub(settings)).stop();
    const misdirected = { ...settings, database: other.settings.database };

    await expect(startHub(misdirected)).rejects.toThrow(/no log of the namespace default.*spine audit import/);
    await (await runHub(other.settings)).stop();
    await expect(startHub(misdirected)).rejects.toThrow('Check DATABASE_URL');
    await expect(recoverFromRestore(misdirected, { reason: 'test' })).rejects.toThrow('Check DATABASE_URL');
    writeFileSync(join(settings.checkpointsPath, 'default.checkpoint'), '');
    await expect(startHub(settings)).rejects.toThrow(/Cannot read the checkpoint .*default\.checkpoint/);
  },
);
