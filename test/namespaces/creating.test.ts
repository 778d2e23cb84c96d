import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { importIntoDatabase } from '#hub';
import { createNamespace, namespaceRequested } from '#identity';
import { generateKeyFile, type KeyFile, LIMITS, publicHalf } from '#protocol';
import { connect, readKeyFile } from '#sdk';
import { exportOf, lastingSettings, terminalAt, trustIn } from '../audit/desk.js';
import { cells } from '../cli/terminal.js';
import { runHub, type RunningHub, sharedHub } from '../harness/hub.js';
import { interceptStatements } from '../harness/statements.js';

const CREATE = 'mutation ($name: String!, $jwk: JSON!) { createNamespace(name: $name, adminJwk: $jwk) { started } }';

const hub = await sharedHub();
const rootOf = ({ url, settings }: RunningHub) => connect({ url, key: settings.adminKeyPath, retryFor: '0s' });
const root = rootOf(hub);
const adminKeyFor = (name: string) => generateKeyFile(`${name}/admin`);
const create = (name: string, key = adminKeyFor(name), by = root) => by.request(CREATE, { name, jwk: publicHalf(key) });
const whoIs = async (key: KeyFile | string) =>
  (await connect({ url: hub.url, key, retryFor: '0s' }).request<any>('{ me { name namespace } }')).me;
const listed = async (name: string) =>
  (await root.request<any>('{ namespaces { name createdBy started } }')).namespaces.find((n: any) => n.name === name);
const requestsFor = async (name: string) =>
  (await root.request<any>('{ events(types: ["namespace.requested"]) { actor data } }')).events.filter(
    ({ data }: any) => data.name === name,
  );

test('the command makes the first key here, keeps no file after a refusal, and lists what it made', async () => {
  const terminal = terminalAt(hub.url, hub.settings.adminKeyPath);

  const { file, kid } = await terminal.json('namespaces', 'create', 'acme');
  const refused = await terminal.run('namespaces', 'create', 'ACME', '--out', 'other.json');

  expect(await whoIs(terminal.path(file))).toEqual({ name: 'admin', namespace: 'acme' });
  expect(await requestsFor('acme')).toEqual([{ actor: 'admin', data: { name: 'acme', kid } }]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('differs only by case from acme') });
  expect(existsSync(terminal.path('other.json'))).toBe(false);
  expect(cells((await terminal.run('namespaces')).stdout).slice(1)).toEqual([
    ['acme', 'started', 'admin', expect.stringMatching(/^\d{4}-/)],
    ['default', 'started', '-', '-'],
  ]);
});

test('it takes an admin of all teams in default, who gets no access by it', async () => {
  const operators = [
    { name: 'lead', roles: ['admin'], teams: ['a'] },
    { name: 'auditor', roles: ['auditor'] },
  ].map((entry) => ({ entry, key: generateKeyFile(entry.name) }));
  await root.apply({ operators: operators.map(({ entry, key }) => ({ ...entry, keys: [publicHalf(key)] })) } as any);

  for (const { key } of operators) {
    const client = connect({ url: hub.url, key });
    await expect(create('refused', undefined, client)).rejects.toMatchObject({ code: 'FORBIDDEN' });
    await expect(client.request('{ namespaces { name } }')).rejects.toMatchObject({ code: 'FORBIDDEN' });
  }
  await create('closed');

  expect(await listed('refused')).toBeUndefined();
  const { publicJwk, privateKey, kid } = readKeyFile(hub.settings.adminKeyPath);
  const asAdmin = { ...publicJwk, d: privateKey.export({ format: 'jwk' }).d!, kid, client_id: 'closed/admin' };
  await expect(whoIs(asAdmin)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
});

test('a creation that is cut short between the two logs is finished by a repeat, and by no other key', async () => {
  const [key, other] = [adminKeyFor('half'), adminKeyFor('half')];
  {
    using _fault = interceptStatements(hub.log.database, (execute, text, parameters) =>
      /INSERT INTO "?events/i.test(text) && parameters[0] === 'half'
        ? Promise.reject(new Error('An expected fault.'))
        : execute(text, parameters),
    );
    await expect(create('half', key)).rejects.toMatchObject({ code: 'INTERNAL' });
  }
  expect(await listed('half')).toEqual({ name: 'half', createdBy: 'admin', started: false });
  await expect(create('half', other)).rejects.toThrow('is taken');

  await create('half', key);
  await create('half', key);

  await expect(create('half', other)).rejects.toThrow('is taken');
  expect(await whoIs(key)).toEqual({ name: 'admin', namespace: 'half' });
  await expect(whoIs(other)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  expect(await requestsFor('half')).toHaveLength(1);
});

test('of many who race for a name, in any case, one gets it', async () => {
  const outcomes = await Promise.allSettled(['race', 'Race', 'race', 'RACE', 'race'].map((name) => create(name)));

  expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
});

test('a wrong name or key is refused before anything is recorded', async () => {
  const smallOrder = { kty: 'OKP', crv: 'Ed25519', x: Buffer.alloc(32).toString('base64url') };
  const jwk = publicHalf(adminKeyFor('wrong'));
  const calls = [
    [{ name: 'a/b', jwk }, 'must be a name'],
    [{ name: 'default', jwk }, 'is taken'],
    [{ name: 'wrong', jwk: adminKeyFor('wrong') }, '`adminJwk` is wrong'],
    [{ name: 'wrong', jwk: smallOrder }, 'anyone could sign'],
    [{ name: 'wrong', jwk: readKeyFile(hub.settings.hubKeyPath).publicJwk }, "the hub's own key"],
  ] as const;

  for (const [variables, fault] of calls) await expect(root.request(CREATE, variables)).rejects.toThrow(fault);

  expect(await requestsFor('wrong')).toEqual([]);
});

test('a log that came by another way is never taken over, even where its name was asked for', async () => {
  const [key, owner] = [adminKeyFor('moved'), adminKeyFor('moved')];
  await createNamespace(hub.log, 'moved', {
    hub: readKeyFile(hub.settings.hubKeyPath).publicJwk,
    admin: publicHalf(owner),
  });
  await expect(create('moved', key)).rejects.toThrow('is taken');
  expect(await listed('moved')).toEqual({ name: 'moved', createdBy: null, started: true });

  await request([{ name: 'moved', kid: key.kid }]);

  await expect(create('moved', key)).rejects.toThrow('is taken');
  await expect(whoIs(key)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
});

test('an import is refused where a name differs only by case', async () => {
  const key = adminKeyFor('Sales');
  await create('Sales', key);
  const file = Buffer.from(await exportOf(terminalAt(hub.url, key)));
  const { settings } = await lastingSettings();
  const target = await runHub(settings);
  await create('sales', undefined, rootOf(target));
  await target.stop();

  const { key: verifierKey } = await trustIn(connect({ url: hub.url, key }));
  const importing = importIntoDatabase(settings, ReadableStream.from([file]), verifierKey);

  await expect(importing).rejects.toThrow('differs only by case from sales');
});

test('past the limit, a new name is refused and a repeat still works', async () => {
  const key = adminKeyFor('last');
  const { length: taken } = (await root.request<any>('{ namespaces { name } }')).namespaces;
  await request(Array.from({ length: LIMITS.namespaces.max - taken - 1 }, (_, n) => ({ name: `n${n}`, kid: 'k' })));

  await create('last', key);

  await expect(create('one-more')).rejects.toMatchObject({ details: { limit: 'namespaces' } });
  await create('last', key);
});

/** Records requests, as a hub that died just after each would have. */
function request(requests: { name: string; kid: string }[]): Promise<void> {
  return hub.log.submit(
    { namespace: 'default', name: 'admin' },
    { plan: () => ({ decide: (decision) => requests.forEach((data) => decision.append(namespaceRequested, data)) }) },
  );
}
