import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { model } from '#hub';
import { rebuild } from '#log';
import { runHub, runPeer } from '../harness/hub.js';
import { testOnPostgres } from '../harness/scratch.js';
import { interceptStatements } from '../harness/statements.js';
import { freshOffice, type Office, until } from './office.js';
import { accept, ADD_WEBHOOK, Receiver } from './receiver.js';

const HOUR_MS = 3_600_000;
const REMOVE = 'mutation ($name: String!) { removeWebhook(name: $name) }';

/** Ends whatever the webhooks are waiting out: a pause for grouping, or a claim. */
const letTimePass = ({ hub, namespace }: Office) =>
  hub.log.database.rows(sql`UPDATE webhook_cursors SET due_at_ms = 0 WHERE namespace = ${namespace}`);
const untilWebhooks = (office: Office, expected: object[]) =>
  until(async () => expect(await office.webhooks()).toMatchObject(expected));
const DELIVERED = { status: 'OK', lastError: null, lastDeliveredAt: expect.any(String) };

test('a receiver that is down for a while gets every alert, signed, and its failure is seen meanwhile', async () => {
  const office = await freshOffice();
  const backup = await Receiver.add(office.admin, { name: 'backup' });
  const pager = await Receiver.add(office.admin, { name: 'pager' });
  pager.answer = (response) => {
    if (pager.requests.length === 1) response.socket!.resetAndDestroy();
    else response.writeHead(503).end('private words');
  };

  const ids = [await office.fail('seller')];
  await until(() => expect(pager.requests).not.toEqual([]));
  ids.push(await office.fail('packer'), await office.fail('seller'));

  await untilWebhooks(office, [{ status: 'OK' }, { status: 'FAILING', lastError: 'HTTP_503' }]);
  const failing = { kind: 'WEBHOOK_FAILING', facts: { error: 'HTTP_503' } };
  expect((await office.inbox()).at(-1)).toMatchObject({ ...failing, subject: 'pager', message: null });
  await until(() => expect(backup.groups().at(-1)).toMatchObject({ ...failing, subjects: ['pager'] }));

  pager.answer = accept;
  await until(() => expect(pager.subjects()).toEqual(ids));
  await untilWebhooks(office, [DELIVERED, { ...DELIVERED, failures: 0 }]);
  const attempts = pager.requests.slice(0, -1);
  expect(attempts.length).toBeGreaterThan(3);
  expect(new Set(attempts.map(({ id, body }) => id + body)).size).toBe(1);
  expect(pager.requests.at(-1)).toMatchObject({ path: '/hooks?token=hush-hush' });
  expect(pager.requests.at(-1)!.id).not.toBe(attempts[0]!.id);
  expect(JSON.stringify(pager.taken())).not.toContain('private words');
  expect((await office.inbox()).map(({ subject }) => subject)).toEqual(ids);
  expect(await office.events('webhook.failed')).toMatchObject([{ actor: 'spine', data: { name: 'pager' } }]);
  expect(await office.events('webhook.recovered')).toHaveLength(1);
});

test('of a thousand dead letters the first goes at once, and the rest as one request', async () => {
  const office = await freshOffice();
  const pager = await Receiver.add(office.admin, { name: 'pager', groupForMs: HOUR_MS });
  const eager = await Receiver.add(office.admin, { name: 'eager' });
  const first = await office.fail('seller');
  await untilWebhooks(office, [{}, DELIVERED]);
  expect(pager.subjects()).toEqual([first]);

  await Promise.all(Array.from({ length: 999 }, (_, n) => office.fail(n % 3 ? 'seller' : 'packer')));
  await until(() => expect(eager.count()).toBe(1000));
  expect(pager.requests).toHaveLength(1);
  await letTimePass(office);

  await until(() => expect(pager.count()).toBe(1000));
  expect(pager.requests).toHaveLength(2);
  const { type, data } = pager.taken()[1];
  expect({ type, ...data }).toMatchObject({ type: 'alerts.raised', namespace: office.namespace, webhook: 'pager' });
  expect(data.groups.sort((a: any, b: any) => a.count - b.count)).toMatchObject([
    {
      kind: 'DEAD_LETTER',
      teams: ['depot'],
      agent: 'packer',
      contract: 'parcel@1',
      count: 333,
      subjects: { length: 5 },
    },
    {
      kind: 'DEAD_LETTER',
      teams: ['sales'],
      agent: 'seller',
      contract: 'order@1',
      count: 666,
      subjects: { length: 5 },
    },
  ]);
});

test('a long backlog is read a chunk at a time, and counted whole in one small request', async () => {
  const office = await freshOffice();
  const { database } = office.hub.log;
  const pager = await Receiver.add(office.admin, { name: 'pager', groupForMs: HOUR_MS });
  await office.fail('seller');
  await untilWebhooks(office, [DELIVERED]);
  const position = await office.fail('seller');
  await database.rows(sql`
    INSERT INTO alerts (namespace, position, at_ms, kind, subject, agent, teams, facts)
    SELECT ${office.namespace}, ${position}::bigint, 0, 'BUDGET_EXCEEDED', n::text, 'agent-' || n,
      json_build_array('team-' || n % 30), '{}'
    FROM generate_series(1, 9000) n`);
  let mostRows = 0;
  using _counting = interceptStatements(database, async (execute, text, parameters) => {
    const result = await execute(text, parameters);
    mostRows = Math.max(mostRows, result.rows.length);
    return result;
  });

  await letTimePass(office);

  await until(() => expect(pager.count()).toBe(9002));
  expect(mostRows).toBeLessThanOrEqual(2000);
  expect(pager.requests).toHaveLength(2);
  expect(pager.requests[1]!.body.length).toBeLessThan(20_000);
  expect(pager.groups().filter(({ mixed }) => mixed)).toMatchObject([
    { kind: 'BUDGET_EXCEEDED', agent: null, count: 8980, teams: { length: 30 } },
    { kind: 'DEAD_LETTER', count: 1, subjects: [position] },
  ]);
});

test("a webhook gets its teams' alerts since it was added, and other teams' alerts do not delay them", async () => {
  const office = await freshOffice();
  await office.fail('seller', 'memo@1');
  const legal = await Receiver.add(office.admin, { name: 'legal', teams: ['legal'], groupForMs: HOUR_MS });
  const both = await Receiver.add(office.admin, { name: 'both', teams: ['depot', 'legal'] });

  await office.fail('seller');
  const parcel = await office.fail('packer');
  await until(() => expect(both.subjects()).toEqual([parcel]));
  const memo = await office.fail('seller', 'memo@1');

  await until(() => expect(both.subjects()).toEqual([parcel, memo]));
  await until(() => expect(legal.subjects()).toEqual([memo]));
});

test('a receiver that hangs holds up no other, and a removed webhook gets no more', async () => {
  const office = await freshOffice();
  const stuck = await Receiver.add(office.admin, { name: 'a' });
  const other = await Receiver.add(office.admin, { name: 'b' });
  stuck.answer = () => {};
  await office.fail('seller');
  await until(() => expect(stuck.requests).toHaveLength(1));

  await office.fail('seller');
  await until(() => expect(other.count()).toBe(2));
  expect(await office.webhooks()).toMatchObject([{ failures: 0 }, {}]);

  // Its late answer must not be held against the webhook that has taken its name.
  await office.admin.request(REMOVE, { name: 'a' });
  const heir = await Receiver.add(office.admin, { name: 'a' });
  stuck.requests[0]!.response.writeHead(410).end();
  const last = await office.fail('seller');
  await until(() => expect(heir.subjects()).toEqual([last]));
  await untilWebhooks(office, [DELIVERED, DELIVERED]);
  expect(await office.events('webhook.failed')).toEqual([]);
  expect(stuck.requests).toHaveLength(1);
  const cursors = sql`SELECT webhook FROM webhook_cursors WHERE namespace = ${office.namespace}`;
  expect(await office.hub.log.database.rows(cursors)).toHaveLength(2);
});

test('a receiver that answers 410 is sent no more, and stays in the inbox until its webhook is removed', async () => {
  const office = await freshOffice();
  const gone = await Receiver.add(office.admin, { name: 'gone', teams: ['sales'] });
  gone.answer = (response) => response.writeHead(410).end();

  await office.fail('seller');

  await untilWebhooks(office, [{ status: 'DISABLED', lastError: 'HTTP_410', failures: 1 }]);
  const salesAdmin = await office.as('sales-admin');
  expect(await office.inbox(salesAdmin)).toMatchObject([{ kind: 'DEAD_LETTER' }, { subject: 'gone' }]);
  await salesAdmin.request(REMOVE, { name: 'gone' });
  expect(await office.inbox()).toMatchObject([{ kind: 'DEAD_LETTER' }]);
});

test('a webhook whose endpoint is lost fails in plain sight', async () => {
  const office = await freshOffice();
  const pager = await Receiver.add(office.admin, { name: 'pager' });
  await office.hub.log.database.rows(sql`DELETE FROM bodies WHERE namespace = ${office.namespace}`);

  await office.fail('seller');

  await untilWebhooks(office, [{ origin: null, lastError: 'ENDPOINT_UNREADABLE' }]);
  expect(pager.requests).toEqual([]);
});

test('a rebuild keeps the cursors, and a cursor that is lost repeats alerts rather than skip them', async () => {
  const office = await freshOffice(await runHub());
  const { database } = office.hub.log;
  const pager = await Receiver.add(office.admin, { name: 'pager' });
  const ids = [await office.fail('seller')];
  await untilWebhooks(office, [DELIVERED]);

  await rebuild(database, model);
  ids.push(await office.fail('seller'));
  await until(() => expect(pager.subjects()).toEqual(ids));

  await database.rows(sql`DELETE FROM webhook_cursors`);
  await until(() => expect(pager.subjects()).toEqual([...ids, ...ids]));
});

testOnPostgres('two hubs send each alert once, and one goes on with the request that the other left', async () => {
  const hub = await runHub();
  const office = await freshOffice(hub);
  const peer = await runPeer(hub);
  const pager = await Receiver.add(office.admin, { name: 'pager' });
  // Both hubs find the cursor due before either claims it, which their own timing would seldom bring about.
  let arrived = 0;
  let bothArrived = () => {};
  const race = new Promise<void>((resolve) => (bothArrived = resolve));
  const meet: Parameters<typeof interceptStatements>[1] = async (execute, text, parameters) => {
    if (/^update "webhook_cursors".*"due_at_ms" <=/.test(text)) {
      if (++arrived === 2) bothArrived();
      await race;
    }
    return execute(text, parameters);
  };
  using _first = interceptStatements(hub.log.database, meet);
  using _second = interceptStatements(peer.log.database, meet);

  const ids: string[] = [];
  while (ids.length < 4) {
    ids.push(await office.fail('seller'));
    await until(() => expect(pager.subjects()).toEqual(ids));
  }
  expect(arrived).toBeGreaterThan(4);
  const unrecorded = sql`SELECT webhook FROM webhook_cursors WHERE body IS NOT NULL`;
  await until(async () => expect(await hub.log.database.rows(unrecorded)).toEqual([]));
  await peer.stop();

  pager.answer = () => {};
  ids.push(await office.fail('seller'));
  await until(() => expect(pager.requests).toHaveLength(5));
  pager.answer = accept;
  await hub.stop();
  const heir = await runPeer(hub);
  await until(() => expect(pager.subjects()).toEqual(ids));
  expect(pager.requests.slice(4)).toMatchObject([{}, { id: pager.requests[4]!.id, body: pager.requests[4]!.body }]);
  await heir.stop();
});

testOnPostgres('a hub that outlasts its claim has no say in how the webhook stands', async () => {
  const hub = await runHub();
  const office = await freshOffice(hub);
  const pager = await Receiver.add(office.admin, { name: 'pager' });
  pager.answer = () => {};
  const ids = [await office.fail('seller')];
  await until(() => expect(pager.requests).toHaveLength(1));

  pager.answer = accept;
  const peer = await runPeer(hub);
  await letTimePass(office);
  await untilWebhooks(office, [DELIVERED]);
  await peer.stop();
  pager.requests[0]!.response.writeHead(410).end();

  ids.push(await office.fail('seller'));
  await until(() => expect(pager.subjects()).toEqual(ids));
  expect(await office.events('webhook.failed')).toEqual([]);
});

test('no table holds a URL or a secret, and the list shows only the origin', async () => {
  const office = await freshOffice();
  const { database } = office.hub.log;
  const pager = await Receiver.add(office.admin, { name: 'dumped' });
  pager.answer = (response) => response.writeHead(410).end(pager.url);
  await office.fail('seller');
  await untilWebhooks(office, [{ status: 'DISABLED', origin: pager.origin }]);

  const tables = await database.rows(
    sql<{ name: string }>`SELECT tablename::text AS name FROM pg_tables WHERE schemaname = current_schema()`,
  );
  let dump = '';
  for (const { name } of tables.filter((table) => table.name !== 'spine_migrations')) {
    const rows = await database.rows(
      sql<{ row: string }>`SELECT t::text AS row FROM ${sql.table(name)} t WHERE namespace = ${office.namespace}`,
    );
    dump += rows.map(({ row }) => row).join('\n');
  }

  const holds = (bytes: Buffer) => [bytes.toString(), bytes.toString('hex')].some((form) => dump.includes(form));
  const key = pager.secret.slice('whsec_'.length);
  expect(holds(Buffer.from('private words'))).toBe(true);
  for (const secret of [key, 'hush-hush', pager.origin]) expect(holds(Buffer.from(secret))).toBe(false);
  expect(holds(Buffer.from(key, 'base64'))).toBe(false);
});

test('only admins manage webhooks, and one that is limited to teams only those of its teams', async () => {
  const office = await freshOffice();
  const salesAdmin = await office.as('sales-admin');
  const { url } = await Receiver.add(office.admin, { name: 'all' });
  await Receiver.add(office.admin, { name: 'shared', teams: ['sales', 'depot'] });
  await salesAdmin.request(ADD_WEBHOOK, { name: 'own', url, teams: ['sales'] });

  expect(await office.webhooks(salesAdmin)).toMatchObject([{ name: 'own', teams: ['sales'], groupForMs: 30_000 }]);
  for (const teams of [null, ['sales', 'depot']]) {
    await expect(salesAdmin.request(ADD_WEBHOOK, { name: 'x', url, teams })).rejects.toMatchObject({
      code: 'FORBIDDEN',
    });
  }
  for (const name of ['all', 'shared', 'absent']) {
    await expect(salesAdmin.request(REMOVE, { name })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  }
  for (const client of [await office.as('legal-desk'), await office.as('seller')]) {
    const forbidden = { code: 'FORBIDDEN' };
    await expect(client.request(ADD_WEBHOOK, { name: 'x', url, teams: ['legal'] })).rejects.toMatchObject(forbidden);
    await expect(client.request(REMOVE, { name: 'own' })).rejects.toMatchObject(forbidden);
    await expect(office.webhooks(client)).rejects.toMatchObject(forbidden);
  }
});

test('a wrong webhook is refused with its cause, and never with its URL', async () => {
  const office = await freshOffice();
  const { url } = await Receiver.add(office.admin, { name: 'taken' });

  for (const [wrong, cause] of [
    [{ name: 'taken' }, 'is named taken already'],
    [{ name: 'a b' }, '`name` must be a name'],
    [{ url: url.replace('http', 'ftp') }, 'must start with http:// or https://'],
    [{ url: url.replace('http://', '') }, 'must start with http:// or https://'],
    [{ url: `${url}\r\nmore` }, 'no spaces'],
    [{ url: url.replace('//', '//me:hush-hush@') }, 'cannot have a user name or password'],
    [{ url: url + 'x'.repeat(4096) }, "4096 bytes in a webhook's URL"],
    [{ teams: [] }, 'Leave it out to mean all teams'],
    [{ teams: ['sails'] }, 'has the team sails'],
    [{ groupForMs: -1 }, 'from 0 to one day'],
    [{ groupForMs: 25 * HOUR_MS }, 'from 0 to one day'],
  ] as const) {
    const refusal = await office.admin.request(ADD_WEBHOOK, { name: 'new', url, ...wrong }).catch(String);
    expect(refusal).toContain(cause);
    expect(refusal).not.toContain('hush-hush');
  }
  expect(await office.webhooks()).toHaveLength(1);
});
