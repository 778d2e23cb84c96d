// The queries that give an overview: what is declared, what waits, which runs there are, and the end of the log.
import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { rule } from '../policy/insurer.js';
import type { RawClient } from './raw-client.js';
import type { Members } from './raw-wire.js';
import { codeOf, contract, EXTRACTED, pipeline, RAW, scene } from './scene.js';

const ALWAYS = 'from: "2000-01-01T00:00:00Z", to: "2200-01-01T00:00:00Z"';
const inWords = (seams: any[]) => seams.map(({ sender, reader, contract: ref }) => `${sender} ${reader} ${ref}`);

test('declared seams include replies once and accepted versions, keep to teams, and have a past', async () => {
  const { admin, lead } = await scene({
    contracts: [
      contract('done@1'),
      ...['ask@1', 'beg@1'].map((ref) => contract(ref, { reply: 'done@1' })),
      contract(RAW),
      contract('claims.raw@2'),
    ],
    agents: {
      asker: { sends: ['ask@1', 'beg@1'] },
      server: { reads: ['ask@1', 'beg@1'], sends: ['claims.raw@2'] },
      scorer: { team: 'risk', reads: [RAW] },
    },
    operators: { lead: { roles: ['architect'], teams: ['risk'] } },
  });
  const field = 'declaredSeams { sender reader contract }';
  const all = ['asker server ask@1', 'asker server beg@1', 'server scorer claims.raw@2', 'server asker done@1'];
  const then = await admin.position();
  expect(inWords(await lead.ask(`{ ${field} }`))).toEqual(['server scorer claims.raw@2']);

  await admin.apply({ agents: [{ name: 'asker', team: 'intake', retired: true }] }, 'Not needed.');

  expect(inWords(await admin.ask(`{ ${field} }`))).toEqual(['server scorer claims.raw@2']);
  expect(inWords((await admin.ask(`{ asOf(position: "${then}") { ${field} } }`)).declaredSeams)).toEqual(all);
});

test('the backlog counts each state on each seam, and nothing that is settled', async () => {
  const { admin, intake, extractor } = await pipeline();
  await admin.apply({ policies: [rule('all', 'true', 'approve', { contract: 'claims.extracted' })] });
  for (let sent = 0; sent < 5; sent++) await intake.send({ contract: RAW, priority: 9 });
  await extractor.finish(await extractor.take(), { contract: EXTRACTED });
  await extractor.nack((await extractor.take()).lease, 'No.', false);
  await extractor.take();

  const backlog = await admin.ask('{ backlog { sender reader queued held leased deadLetters oldestWaitMs } }');

  expect(backlog).toEqual([
    { sender: 'extractor', reader: 'scorer', queued: 0, held: 1, leased: 0, deadLetters: 0, oldestWaitMs: 0 },
    {
      sender: 'intake',
      reader: 'extractor',
      queued: 2,
      held: 0,
      leased: 1,
      deadLetters: 1,
      oldestWaitMs: expect.any(Number),
    },
  ]);
  // The head start of priority 9 is nine minutes, and is no wait.
  expect(backlog[1].oldestWaitMs).toBeLessThan(9 * 60_000);
});

test("traffic's wait is the mean from admission to the last claim, as the log has them", async () => {
  const { admin, intake, extractor } = await pipeline();
  for (let sent = 0; sent < 2; sent++) await intake.send({ contract: RAW });
  await extractor.finish(await extractor.take(), { contract: EXTRACTED });
  await extractor.nack((await extractor.take()).lease, 'Again.');
  await extractor.finish(await extractor.take());

  const times = async (type: string) => (await admin.events(`types: ["${type}"]`)).map(({ at }) => Date.parse(at));
  const [sent, claimed] = [await times('message.published'), await times('delivery.claimed')];

  expect(await admin.ask(`{ traffic(${ALWAYS}) { sender retried meanWaitMs } }`)).toEqual([
    { sender: 'extractor', retried: 0, meanWaitMs: null },
    { sender: 'intake', retried: 1, meanWaitMs: (claimed[0]! - sent[0]! + claimed[2]! - sent[1]!) / 2 },
  ]);
});

describe('runs', () => {
  const runs = async (client: RawClient, args: string) =>
    (await client.ask(`{ runs(${args}) { firstMessage { id } run { id } } }`)).map(({ firstMessage, run }: any) => {
      expect(firstMessage.id).toBe(run.id);
      return run.id;
    });

  test('come newest first, page by position, and leave out later messages', async () => {
    const { admin, intake, extractor } = await pipeline();
    const ids = [await intake.send({ contract: RAW }), await intake.send({ contract: RAW })];
    await extractor.finish(await extractor.take(), { contract: EXTRACTED });
    ids.push(await intake.send({ contract: RAW }));
    const { position } = await admin.message(ids[1]!, 'position');

    expect(await runs(admin, 'first: 2')).toEqual([ids[2], ids[1]]);
    expect(await runs(admin, `before: "${position}"`)).toEqual([ids[0]]);
    expect(await codeOf(runs(admin, 'first: 0'))).toBe('BAD_REQUEST');
  });

  test.each<[string, Members, Members, Members]>([
    ['tokens', { tokens: 100 }, { tokens: 79 }, { tokens: 1 }],
    ['cost', { cost: 1 }, { cost: 0.75 }, { cost: 0.06 }],
  ])('are near their budget from four fifths of their %s, while they are under way', async (_, budget, most, rest) => {
    const { admin, intake, extractor } = await pipeline({ budget });
    const id = await intake.send({ contract: RAW });
    const delivery = await extractor.take();
    const use = (amounts: Members) =>
      extractor.mutate('usage', { lease: delivery.lease, id: randomUUID(), ...amounts }, '{ hops }');

    await use(most);
    expect(await runs(admin, 'nearBudget: true')).toEqual([]);
    await use(rest);
    expect(await runs(admin, 'nearBudget: true')).toEqual([id]);
    await extractor.finish(delivery);
    expect(await runs(admin, 'nearBudget: true')).toEqual([]);
  });

  test.each(['hops', 'messages'])('are near a limit on %s by the terms under which they began', async (limit) => {
    const { admin, intake, extractor } = await pipeline({ budget: { [limit]: 2 } });
    const early = await intake.send({ contract: RAW });
    expect(await runs(admin, 'nearBudget: true')).toEqual([]);
    await admin.apply({ contracts: [contract(RAW, { budget: { [limit]: 50 } })] });
    await intake.send({ contract: RAW });

    for (let handled = 0; handled < 2; handled++)
      await extractor.finish(await extractor.take(), { contract: EXTRACTED });

    expect(await runs(admin, 'nearBudget: true')).toEqual([early]);
  });

  test('are near a limit on time with only their first message', async () => {
    const { admin, intake } = await pipeline({ budget: { time: '50ms' } });
    const id = await intake.send({ contract: RAW });

    await expect.poll(() => runs(admin, 'nearBudget: true')).toEqual([id]);
  });
});

test('events can be read from the end, before a position, and under a filter', async () => {
  const { admin, intake } = await pipeline();
  for (let sent = 0; sent < 3; sent++) await intake.send({ contract: RAW });
  const all = await admin.events();
  const published = all.filter(({ type }) => type === 'message.published');

  expect(await admin.events('last: 3')).toEqual(all.slice(-3));
  expect(await admin.events('last: 2, before: "5"')).toEqual(all.slice(2, 4));
  expect(await admin.events('after: "2", before: "4"')).toEqual([all[2]]);
  expect(await admin.events('last: 2, types: ["message.published"]')).toEqual(published.slice(1));
  expect(await admin.events(`run: "${published[1]!.data.id}", before: "${published[1]!.position}"`)).toEqual([]);
  expect(await codeOf(admin.events('last: 0'))).toBe('BAD_REQUEST');
});

test('an item of the inbox is found by its id until it is closed', async () => {
  const { admin, intake } = await pipeline();
  for (let sent = 0; sent < 2; sent++) await intake.send({ contract: RAW, to: 'nobody' });
  const [, item] = await admin.ask('{ inbox { id subject } }');
  const find = (id: string) => admin.ask(`{ inboxItem(id: "${id}") { id subject } }`);

  expect(await find(item.id)).toEqual(item);
  await admin.mutate('discard', { ids: [item.subject], reason: 'Lost.' });
  expect(await find(item.id)).toBeNull();
  expect(await codeOf(find('nonsense'))).toBe('BAD_REQUEST');
});
