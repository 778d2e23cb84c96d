import { expect, test } from 'vitest';
import { z } from 'zod';
import { type Assessment, contract, digestOf, type Notice, type SpineError } from '#sdk';
import { freshSpine } from '../harness/spine.js';
import { until } from '../harness/until.js';
import { failureOf, gate, job, member, sent, task } from './tasks.js';

const Rate = contract('rate', 1, { owner: 'a', schema: z.object({ percent: z.number() }), requireReader: false });
const [Job, Result] = [job('job'), job('result', { requireReader: false })];

test('a handler resolves a typed reference and an outside one, and runs again if the record changes before its ack', async () => {
  const spine = await freshSpine();
  const [errors, seen]: [string[], unknown[]] = [[], []];
  const boss = member('boss', [Job, Rate]);
  const worker = member('worker', [Result], { onError: ({ cause }) => errors.push((cause as SpineError).code) }).on(
    Job,
    async (_, ctx) => {
      const { value, version } = await ctx.resolve('vat', Rate);
      seen.push([value.percent, await ctx.fetch('terms', () => 'Net 30'), ctx.message.references.vat]);
      if (version === 1) await boss.records.write('vat', { percent: 19 }, { expect: version, contract: Rate });
      ctx.save('summary', `At ${value.percent}%`, { expect: 0, purpose: 'For the next reader' });
      ctx.emit(Result, { n: value.percent });
    },
  );
  await spine.run(boss, worker);
  await boss.records.write('vat', { percent: 16 }, { expect: 0, purpose: 'The rate of tax', contract: Rate });
  const vat = { record: 'vat', maxAge: '600000ms' };

  await boss.publish(Job, { n: 1 }, { references: { vat, terms: { uri: 'urn:terms', digest: digestOf('Net 30') } } });

  await until(async () => expect(await sent(spine, Result.ref)).toHaveLength(1));
  expect([seen, errors]).toEqual([
    [
      [16, 'Net 30', vat],
      [19, 'Net 30', vat],
    ],
    ['STALE_REFERENCE'],
  ]);
  expect(await boss.records.read('summary')).toMatchObject({
    version: 1,
    value: 'At 19%',
    writer: 'worker',
    at: expect.any(Date),
  });
  expect(await failureOf(boss.records.read('summary', { contract: Rate }))).toMatchObject({
    code: 'CONTRACT_VIOLATION',
  });
  expect(await failureOf(boss.records.read('summary', { kind: 'CANONICAL' }))).toMatchObject({
    message: expect.stringMatching(/of the kind ARTIFACT/),
  });
  expect(await boss.records.read('absent')).toBeUndefined();
});

test('what a handler writes rests on the replies that it has read', async () => {
  const spine = await freshSpine();
  const Double = task('double');
  const replied = gate<string>();
  const boss = member('boss', [Job]);
  const server = member('server').on(Double, ({ n }) => ({ n: 2 * n }));
  const asker = member('asker', [Double]).on(Job, async (_, ctx) => {
    const { n } = await ctx.request('ask', Double, { n: 1 });
    await ctx.records.write('now', n, { expect: 0, purpose: 'At once' });
    ctx.save('later', n, { expect: 0, purpose: 'With the ack' });
    replied.open((await ctx.assess('ask')).id);
  });
  await spine.run(boss, server, asker);
  await boss.publish(Job, { n: 1 });
  const reply = await replied.opened;
  await until(async () => expect(await boss.records.read('later')).toBeDefined());

  await server.retract(reply, 'Miscounted.');

  for (const name of ['now', 'later'])
    expect(await boss.records.read(name)).toMatchObject({
      standing: 'SUSPECT',
      sources: expect.arrayContaining([reply]),
    });
});

test('a value of more than 16 MiB goes there and back, and one past the limit is refused before any upload', async () => {
  const spine = await freshSpine();
  const author = member('author');
  await spine.run(author);
  const value = 'é😀'.repeat(1000) + 'x'.repeat(17 * 2 ** 20);
  const options = { expect: 0, purpose: 'A book' };

  await author.records.write('book', value, options);

  expect((await author.records.read('book'))?.value === value).toBe(true);
  const uploads = (await spine.events('record.part-uploaded')).length;
  expect(await failureOf(author.records.write('sequel', value + value, options))).toMatchObject({
    details: { limit: 'recordBytes' },
  });
  expect(await spine.events('record.part-uploaded')).toHaveLength(uploads);
});

test('working memory carries a retry on, a note is recalled, and two agents confirm what a third proposes', async () => {
  const spine = await freshSpine();
  const recalled = gate<unknown>();
  const [boss, peer] = [member('boss', [Job]), member('peer')];
  const worker = member('worker').on(Job, async (_, { records }) => {
    if (!(await records.read('tried', { kind: 'WORKING' }))) {
      await records.write('tried', true, { kind: 'WORKING', expect: 0, confidence: 1, purpose: 'For a retry' });
      await records.note(
        { failure: 'The scanner timed out', cause: 'A large file', fix: 'Split it' },
        { confidence: 0.8 },
      );
      throw new Error('Timed out.');
    }
    await records.write('limit', '10 MB', {
      kind: 'CANONICAL',
      expect: 0,
      confidence: 0.9,
      purpose: "The scanner's limit",
    });
    recalled.open((await records.recall('scanner')).map(({ value }) => value));
  });
  await spine.run(boss, peer, worker);

  await boss.publish(Job, { n: 1 });

  expect(await recalled.opened).toMatchObject([{ fix: 'Split it' }]);
  const [proposal] = await peer.records.proposals();
  expect(await peer.records.readVersion(proposal!.id)).toMatchObject({ value: '10 MB', state: 'PROPOSED' });
  await peer.records.confirm(proposal!.id, 'I saw the same.');
  expect(await boss.records.confirm(proposal!.id, 'So did I.')).toMatchObject({ state: 'CURRENT' });
  expect(await boss.records.recall('limit', { kinds: ['CANONICAL'] })).toMatchObject([{ value: '10 MB' }]);
});

test("an evaluator judges held replies, and the requester's handler reads the verdict and track record beside one", async () => {
  const spine = await freshSpine();
  const Double = task('double', { requireVerdict: true, evaluators: { agents: ['checker'] } });
  const outcome = gate<[string, number, Assessment]>();
  const boss = member('boss', [Job]);
  const server = member('server').on(Double, ({ n }, ctx) => {
    ctx.confidence(0.7);
    return { n: n === 1 ? 3 : 2 * n };
  });
  const checker = member('checker').evaluate(Double, ({ request, reply }) => ({
    outcome: reply.n === 2 * request.n ? 'PASS' : 'FAIL',
    reason: 'Recomputed.',
  }));
  const asker = member('asker', [Double]).on(Job, async (_, ctx) => {
    const { state } = await failureOf(ctx.request('wrong', Double, { n: 1 }, { to: 'server' }));
    const { n } = await ctx.request('right', Double, { n: 2 });
    outcome.open([state, n, await ctx.assess('right')]);
  });
  await spine.run(boss, server, asker, checker);

  await boss.publish(Job, { n: 1 });

  const assessed = {
    sender: 'server',
    standing: 'SOUND',
    confidence: 0.7,
    verification: 'VERIFIED',
    trackRecord: { judged: 2, rate: 0.5 },
  };
  expect(await outcome.opened).toMatchObject(['FAILED', 4, assessed]);
});

test('a handler whose input is retracted does not act, is told, and goes on once a person has cleared it', async () => {
  const spine = await freshSpine();
  const [started, retracted, told] = [gate(), gate(), gate<Notice>()];
  const paid: number[] = [];
  const boss = member('boss', [Job]);
  const payer = member('payer')
    .onSuspect(told.open)
    .on(Job, async (_, ctx) => {
      started.open();
      await retracted.opened;
      await ctx.effect('pay', () => paid.push(ctx.attempt));
    });
  await spine.run(boss, payer);
  const { id } = await boss.publish(Job, { n: 1 });
  await started.opened;

  await boss.retract(id, 'The wrong account.');
  retracted.open();

  expect(await told.opened).toEqual({ id, standing: 'RETRACTED' });
  await until(async () => expect(await spine.deliveriesOf(id)).toMatchObject([{ state: 'HELD', attempts: 0 }]));
  await until(async () => expect(await spine.events('notices.dismissed')).toHaveLength(1));
  expect(paid).toEqual([]);
  await spine.admin.request('mutation ($id: ID!) { clear(id: $id, reason: "It was right.") }', { id });
  await until(() => expect(paid).toEqual([1]));
});
