import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { agent, contract, Rejection } from '#sdk';
import { z } from 'zod';
import { rowsRead } from '../harness/statements.js';
import { freshOffice, until } from './office.js';

const PAGE = `query ($first: Int, $after: ID, $kinds: [InboxKind!]) {
  inbox(first: $first, after: $after, kinds: $kinds) { id subject }
}`;
const DISCARD = 'mutation ($id: ID!) { discard(ids: [$id], reason: "known") }';
const subjects = (items: { subject: string }[]) => items.map(({ subject }) => subject);

test("a dead letter waits in the inbox for both sides' teams and the owner, until a person deals with it", async () => {
  const office = await freshOffice();
  const Job = contract('job', 1, { owner: 'legal', schema: z.object({}) });
  const asker = agent('asker', { team: 'sales', sends: [Job] });
  const worker = agent('worker', { team: 'depot', onError: () => {} }).on(Job, () => {
    throw new Rejection('private words');
  });
  await office.run(asker, worker);

  const { position } = await asker.publish(Job, {});

  const id = `${position}:worker`;
  await until(async () => expect(await office.inbox()).toHaveLength(1));
  expect(await office.inbox()).toEqual([
    {
      id: expect.any(String),
      kind: 'DEAD_LETTER',
      subject: id,
      agent: 'worker',
      teams: ['depot', 'legal', 'sales'],
      facts: { contract: 'job@1', reason: 'REJECTED', sender: 'asker' },
      message: { sender: 'asker', body: expect.any(String) },
    },
  ]);
  await worker.stop();
  await office.admin.request('mutation ($id: ID!) { redrive(ids: [$id]) }', { id });
  expect(await office.inbox()).toEqual([]);
});

test('pages run oldest first, and go on after an item that has been closed', async () => {
  const office = await freshOffice();
  const ids = [await office.fail('seller'), await office.fail('packer'), await office.fail('seller')];
  const page = async (variables: object) => (await office.admin.request<any>(PAGE, { ...variables })).inbox;

  const first = await page({ first: 2 });
  await office.admin.request(DISCARD, { id: ids[1] });

  expect(subjects(first)).toEqual(ids.slice(0, 2));
  expect(subjects(await page({ after: first[1].id }))).toEqual([ids[2]]);
  expect(subjects(await page({ kinds: ['DEAD_LETTER', 'ESCALATION'] }))).toEqual([ids[0], ids[2]]);
  expect(await page({ kinds: ['ESCALATION'] })).toEqual([]);
  for (const wrong of [{ after: '7' }, { after: '7:DEAD_LETTER:\0' }, { first: 0 }]) {
    await expect(page(wrong)).rejects.toMatchObject({ code: 'BAD_REQUEST' });
  }
});

test("an operator sees its teams' items, and of their messages only what it may see anyway", async () => {
  const office = await freshOffice();
  const [order, , memo] = [
    await office.fail('seller'),
    await office.fail('packer'),
    await office.fail('seller', 'memo@1'),
  ];

  expect(await office.inbox(await office.as('sales-admin'))).toMatchObject([
    { subject: order, message: { sender: 'seller' } },
    { subject: memo, message: { sender: 'seller' } },
  ]);
  expect(await office.inbox(await office.as('legal-desk'))).toMatchObject([{ subject: memo, message: null }]);
  await expect(office.inbox(await office.as('seller'))).rejects.toMatchObject({ code: 'FORBIDDEN' });
});

test('a page of a long inbox reads about as many rows as it returns', async () => {
  const { admin, hub, namespace } = await freshOffice();
  const { database } = hub.log;
  await database.rows(sql`
    INSERT INTO inbox (namespace, position, at_ms, kind, subject, teams, facts)
    SELECT ${namespace}, n, 0, 'DEAD_LETTER', n::text, '[]', '{}' FROM generate_series(1, 5000) n`);
  await database.rows(sql`ANALYZE inbox`);

  for (const after of [null, '2500:DEAD_LETTER:2500']) {
    expect(await rowsRead(database, namespace, () => admin.request(PAGE, { first: 10, after }))).toBeLessThan(500);
  }
});
