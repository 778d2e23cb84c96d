import { copyFileSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { KeptCheckpoints, Notary } from '#audit';
import { type HubSettings, model, recoverFromRestore, rotateHubKey, startHub } from '#hub';
import { EventLog } from '#log';
import { generateKeyFile, publicHalf } from '#protocol';
import { agent, type Client, connect, contract, createKeyFile, manifestOf, readKeyFile, Rejection } from '#sdk';
import { describeFinding, parseCheckpoint, parseVerifierKey, type Trust } from '#verifier';
import { HubKeyFiles } from '../../apps/hub/hub-key-files.js';
import { rotate } from '../../apps/hub/rotate-hub-key.js';
import { verdictOn } from '../../libs/verifier/log.fixture.js';
import { backUp, checkpointOf, exportOf, lastingSettings, tamper, terminalAt, trustIn } from '../audit/desk.js';
import { Terminal } from '../cli/terminal.js';
import { freshNamespace, runHub, type RunningHub } from '../harness/hub.js';
import { runServe } from '../harness/processes.js';
import { atEnd, testOnPostgres } from '../harness/scratch.js';
import { interceptStatements } from '../harness/statements.js';
import { until } from '../harness/until.js';
import { Receiver } from '../inbox/receiver.js';
import { adminOf, secondMachine, whileStopped } from './machine.js';

const Job = contract('job', 1, { owner: 'a', schema: z.object({}) });

const exportFrom = ({ url, settings }: RunningHub) => exportOf(terminalAt(url, settings.adminKeyPath));
const faultsOf = (file: string, trust: Trust) => verdictOn(file, trust).findings.map(describeFinding);
const originsAt = async (admin: Client) => (await admin.request<any>('{ webhooks { name origin } }')).webhooks;
const keyFilesIn = (folder: string) => readdirSync(folder).filter((name) => name.endsWith('hub.key.json'));
const grow = (hub: RunningHub, name: string) => adminOf(hub).apply({ agents: [{ name, team: 'a' }] });

/** The hub keys that any stored ciphertext is under. */
async function ciphertextKids(hub: RunningHub): Promise<string[]> {
  const rows = await hub.log.database.rows(sql<{ content: Buffer }>`SELECT content FROM bodies ORDER BY position`);
  return rows.flatMap(({ content }) => {
    const [header] = JSON.parse(content.toString()).endpoint?.split('.') ?? [];
    return header ? JSON.parse(Buffer.from(header, 'base64url').toString()).kid : [];
  });
}

test('agents, webhooks and auditors all carry on across a rotation', async () => {
  const { settings, data, env } = await lastingSettings();
  const first = await runHub(settings);
  const admin = adminOf(first);
  const worker = agent('worker', { team: 'a', sends: [Job], onError: () => {} }).on(Job, () => {
    throw new Rejection('So that there is an alert.');
  });
  const key = generateKeyFile('worker');
  await admin.apply(manifestOf(worker));
  await admin.request('mutation ($jwk: JSON!) { addKey(principal: "worker", jwk: $jwk) { kid } }', {
    jwk: publicHalf(key),
  });
  await worker.start({ url: first.url, key });
  const receiver = await Receiver.add(admin, { name: 'pager' });
  await worker.publish(Job, {});
  await until(async () => {
    expect((await admin.request<any>('{ webhooks { lastDeliveredAt } }')).webhooks[0].lastDeliveredAt).not.toBeNull();
  });
  const [old, oldTrust, before] = [readKeyFile(settings.hubKeyPath), await trustIn(admin), await exportFrom(first)];
  const since = parseCheckpoint((await checkpointOf(admin)).note);
  await first.stop();

  const rotated = await new Terminal(env).json('keys', 'rotate-hub', '--data', data);

  expect(rotated).toMatchObject({ namespaces: [{ namespace: 'default', reencrypted: ['pager'], unreadable: [] }] });
  expect([readKeyFile(rotated.keptAs).kid, readKeyFile(settings.hubKeyPath).kid]).toEqual([old.kid, rotated.kid]);
  expect(statSync(settings.hubKeyPath).mode & 0o777).toBe(0o600);
  await expect(startHub({ ...settings, hubKeyPath: rotated.keptAs })).rejects.toThrow(/key was retired at position/);
  const second = await runHub({ ...settings, port: Number(new URL(first.url).port) });
  atEnd(() => worker.stop());
  await worker.publish(Job, {});
  await until(() => expect(receiver.requests.length).toBeGreaterThan(1));
  // The first secret checks both, and the first alert has not come again.
  await until(() => expect(receiver.taken().map((payload) => payload.data.count)).toEqual([1, 1]));
  expect(new Set(receiver.subjects()).size).toBe(2);

  const after = await exportFrom(second);
  const [{ verifierKey }] = rotated.namespaces;
  expect(faultsOf(before, oldTrust)).toEqual([]);
  expect(faultsOf(after, oldTrust)).toEqual([expect.stringContaining(`verify again with that: ${verifierKey}`)]);
  expect(faultsOf(after, { key: parseVerifierKey(verifierKey), since })).toEqual([]);
  const [{ position }] = (await admin.request<any>('{ events(types: ["webhook.reencrypted"]) { position } }')).events;
  await expect(admin.request(`mutation { eraseText(event: ${position}, reason: "x") { request } }`)).rejects.toThrow(
    'is in use',
  );
});

test('a leaked key opens nothing that is stored and vouches for nothing, and a lost one costs only the webhooks', async () => {
  const { settings, data } = await lastingSettings();
  const first = await runHub(settings);
  const pager = await Receiver.add(adminOf(first), { name: 'pager' });
  await Receiver.add(adminOf(first), { name: 'removed' });
  await adminOf(first).request('mutation { removeWebhook(name: "removed") }');
  const oldTrust = await trustIn(adminOf(first));
  await first.stop();

  await rotateHubKey(settings, {});
  const { kid } = await rotateHubKey(settings, { revoke: true });

  const second = await runHub(settings);
  expect(await ciphertextKids(second)).toEqual([kid]);
  expect(await originsAt(adminOf(second))).toEqual([{ name: 'pager', origin: pager.origin }]);
  expect(keyFilesIn(data).map((name) => name.slice(0, 7))).toEqual(['hub.key', 'revoked', 'revoked']);
  const file = await exportFrom(second);
  expect(faultsOf(file, await trustIn(adminOf(second)))).toEqual([]);
  expect(faultsOf(file, oldTrust)).toEqual([expect.stringMatching(/was revoked.*from the hub's operators/)]);
  await second.stop();

  rmSync(settings.hubKeyPath);
  await expect(rotateHubKey(settings, {})).rejects.toThrow(/this machine does not.*--lost-key/);
  expect(keyFilesIn(data)).toHaveLength(2);
  expect(await rotateHubKey(settings, { lostKey: true })).toMatchObject({
    keptAs: null,
    namespaces: [{ reencrypted: [], unreadable: ['pager'] }],
  });
  expect(await originsAt(adminOf(await runHub(settings)))).toEqual([{ name: 'pager', origin: null }]);
});

test('a rotation that dies at any commit, before it or after, is finished by the next', async () => {
  const { settings, data } = await lastingSettings();
  const first = await runHub(settings);
  const { adminKey } = await freshNamespace(first);
  const pager = await Receiver.add(connect({ url: first.url, key: adminKey }), { name: 'pager' });
  await first.stop();

  const rounds = await whileStopped(settings, async (database) => {
    const files = new HubKeyFiles(settings.hubKeyPath);
    const run = (revoke: boolean) =>
      rotate(new EventLog(database, model, { notify: false }), files, new KeptCheckpoints(settings.checkpointsPath), {
        revoke,
      });
    const diesAt = async (step: number) => {
      let steps = 0;
      using _fault = interceptStatements(database, async (execute, text, parameters) => {
        if (text !== 'COMMIT') return execute(text, parameters);
        const answer = await execute(steps++ === step ? 'ROLLBACK' : 'COMMIT');
        if (steps++ === step) throw new Error('Died.');
        return answer;
      });
      return await run(true).then(
        () => false,
        () => true,
      );
    };
    let step = 0;
    for (; await diesAt(step); step++) {
      const active = await database.rows(
        sql<{ kid: string }>`SELECT kid FROM keys WHERE principal = 'spine' AND status = 'ACTIVE'`,
      );
      expect(active).toHaveLength(2);
      for (const { kid } of active) expect([files.current?.kid, files.next?.kid]).toContain(kid);
      const { kid } = files.next!;
      // Without --revoke, which the first run has put on disk.
      expect(await run(false)).toMatchObject({ kid, namespaces: [{ unreadable: [] }, { unreadable: [] }] });
      expect(await database.rows(sql`SELECT FROM keys WHERE status = 'RETIRED'`)).toEqual([]);
    }
    return step;
  });

  // Two handovers and one erasure.
  expect(rounds).toBe(6);
  expect(keyFilesIn(data)).toHaveLength(rounds + 2);
  const second = await runHub(settings);
  expect(await ciphertextKids(second)).toEqual([readKeyFile(settings.hubKeyPath).kid]);
  expect(await originsAt(connect({ url: second.url, key: adminKey }))).toMatchObject([{ origin: pager.origin }]);
});

testOnPostgres('a running hub whose key has ended says why and exits, and signs nothing more', async () => {
  const { settings, data, env } = await lastingSettings();
  const serving = runServe(['--port', '0', '--data', data], env);
  await serving.url();
  const [other, stale] = [secondMachine(settings), secondMachine(settings)];
  const kept = () => readFileSync(join(stale.checkpointsPath, 'default.checkpoint'), 'utf8');

  await whileStopped(settings, async (database) => {
    const log = new EventLog(database, model, { notify: false });
    const notary = await Notary.open(log, new KeptCheckpoints(stale.checkpointsPath), readKeyFile(stale.hubKeyPath));
    const last = kept();
    const { kid } = await rotateHubKey(other, { revoke: true });

    await expect(notary.checkpoint('default')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    await notary.close();
    expect(kept()).toBe(last);
    expect(await serving.exited).toBe(1);
    expect(serving.lines.at(-1)).toMatch(/^This hub's key was revoked at position 7 of default/);
    expect(serving.lines.at(-1)).toContain(kid);
  });

  expect(readFileSync(join(settings.checkpointsPath, 'default.checkpoint'), 'utf8')).toBe(kept());
  await expect(rotateHubKey(stale, {})).rejects.toThrow('this machine does not');
});

testOnPostgres('a hub does not start while any namespace lacks its key, and a rotation mends that', async () => {
  const { settings } = await lastingSettings();
  const hub = await runHub(settings);
  const foreign = (await runHub()).settings;

  const { namespace } = await freshNamespace({ ...hub, settings: foreign });

  const fault = `The log of ${namespace} does not list the hub key`;
  expect((await hub.failed).message).toContain(fault);
  await hub.stop();
  await expect(startHub(settings)).rejects.toThrow(fault);
  const { kid } = readKeyFile(foreign.hubKeyPath);
  copyFileSync(foreign.hubKeyPath, settings.hubKeyPath.replace('hub.key', `retired-${kid}.hub.key`));
  await rotateHubKey(settings, {});
  await runHub(settings);
});

/** Two stopped hubs that have seen more than a backup has, and the way to restore that. */
async function twoHubsPastABackup() {
  const { settings } = await lastingSettings();
  const first = await runHub(settings);
  const pager = await Receiver.add(adminOf(first), { name: 'pager' });
  const statements = await backUp(first.log.database);
  await grow(first, 'after-the-backup');
  await first.stop();
  const second = secondMachine(settings);
  await (await runHub(second)).stop();
  return { settings, second, pager, restore: () => whileStopped(settings, (db) => tamper(db, ...statements)) };
}

function withKeyOf(first: HubSettings, second: HubSettings): HubSettings {
  copyFileSync(first.hubKeyPath, second.hubKeyPath);
  return second;
}

test('recovering from a backup that is older than the key makes the rotation again, for every hub', async () => {
  const { settings, second, pager, restore } = await twoHubsPastABackup();
  const { kid, namespaces } = await rotateHubKey(settings, { revoke: true });
  await restore();
  withKeyOf(settings, second);

  await expect(startHub(settings)).rejects.toThrow('spine audit recover');
  await expect(rotateHubKey(settings, {})).rejects.toThrow('behind');
  await expect(recoverFromRestore(second, { reason: 'test' })).rejects.toThrow('this machine does not');
  expect((await recoverFromRestore(settings, { reason: 'test' })).recovered).toMatchObject([
    { epoch: 2, rotation: { reencrypted: ['pager'] } },
  ]);

  const hub = await runHub(second);
  expect(await ciphertextKids(hub)).toEqual([kid]);
  expect(await originsAt(adminOf(hub))).toMatchObject([{ origin: pager.origin }]);
  expect(faultsOf(await exportFrom(hub), { key: parseVerifierKey(namespaces[0]!.verifierKey) })).toEqual([]);
});

testOnPostgres('a backup whose hub key nobody has is recovered under a new one', async () => {
  const { settings, restore } = await twoHubsPastABackup();
  await restore();
  rmSync(settings.hubKeyPath);
  createKeyFile(settings.hubKeyPath, generateKeyFile('spine'));

  const { recovered } = await recoverFromRestore(settings, { reason: 'test', lostKey: true });

  expect(recovered).toMatchObject([{ epoch: 2, rotation: { unreadable: ['pager'] } }]);
  expect(await originsAt(adminOf(await runHub(settings)))).toEqual([{ name: 'pager', origin: null }]);
});

testOnPostgres('a hub that has slept through a recovery and then a rotation starts on the new key', async () => {
  const { settings, second, restore } = await twoHubsPastABackup();
  await restore();
  await recoverFromRestore(settings, { reason: 'test' });
  await rotateHubKey(settings, {});

  const hub = await runHub(withKeyOf(settings, second));

  expect(await adminOf(hub).request('{ namespace { epoch } }')).toEqual({ namespace: { epoch: 2 } });
});

testOnPostgres('an epoch that a former key signs after the rotation frees no hub from its checkpoint', async () => {
  const { settings, second, restore } = await twoHubsPastABackup();
  const thief = secondMachine(settings);
  await rotateHubKey(settings, { revoke: true });
  await restore();
  await recoverFromRestore(thief, { reason: 'A rollback, by whoever has the old key and the database.' });
  const { kid, publicJwk } = readKeyFile(settings.hubKeyPath);
  const listed = `UPDATE keys SET kid = '${kid}', jwk = '${JSON.stringify(publicJwk)}' WHERE principal = 'spine'`;
  await whileStopped(settings, (database) => tamper(database, listed));

  await expect(startHub(withKeyOf(settings, second))).rejects.toThrow('has forked');
});
