import { expect, test } from 'vitest';
import { DatabaseUnavailable } from '#database';
import { erasable } from '#log';
import { LIMITS } from '#protocol';
import { standingRetracted } from '../../libs/retraction/events.js';
import { begin, end } from '../effects/payments.js';
import { sharedHub } from '../harness/hub.js';
import { interceptStatements } from '../harness/statements.js';
import { until } from '../harness/until.js';
import { codeOf, contract } from '../protocol/scene.js';
import { inboxOf, read, write, writeOf } from '../records/library.js';
import { judge } from '../verdicts/exam.js';
import { ANSWER, ASK, chain, clear, FACT, holdsOf, PAY, reason, retract, standings, VIEW } from './chain.js';

/** Keeps every retraction from spreading, until `resume`. */
async function stallSpreading() {
  const { log } = await sharedHub();
  let isStalled = true;
  const intercepted = interceptStatements(log.database, async (execute, text, parameters) => {
    // A failure, since a wait would hold the embedded database's one connection.
    if (isStalled && text.endsWith('FROM walk ORDER BY 1')) throw new DatabaseUnavailable('stalled');
    return execute(text, parameters);
  });
  return Object.assign(intercepted, { resume: () => void (isStalled = false) });
}

test('queued work that acts is held and put before its team, now and later, until it is cleared or cancelled', async () => {
  const { admin, treasurer, source, analyst, payer } = await chain();
  const fact = await source.send({ contract: FACT });
  const [queued] = await analyst.finish(await analyst.take(), { contract: PAY });

  await retract(source, fact);
  const later = await analyst.send({ contract: PAY, parents: [fact] });
  const sound = await analyst.send({ contract: PAY });

  expect((await payer.claim()).map(({ message }) => message.id)).toEqual([sound]);
  expect(await inboxOf(treasurer, 'SUSPECT', 'message { id body deliveries { state holds } }')).toEqual(
    [queued, later].map((id) => ({
      message: { id, body: '{"payload":{}}', deliveries: [{ state: 'HELD', holds: ['suspect'] }] },
    })),
  );
  await admin.mutate('cancel', { id: queued, reason });
  await clear(admin, fact);
  expect((await payer.claim()).map(({ message }) => message.id)).toEqual([later]);
  expect(await inboxOf(admin, 'SUSPECT')).toEqual([]);
});

test('a retracted message is handed to nobody, whatever its class', async () => {
  const { admin, source, analyst } = await chain();
  const fact = await source.send({ contract: FACT });

  await retract(source, fact);

  expect([await analyst.claim(), await holdsOf(admin, fact)]).toEqual([[], [{ state: 'HELD', holds: ['suspect'] }]]);
});

test.each(['its message', 'a reply', 'a record'])(
  'a running handler that rests on %s is stopped at its next effect, and loses no attempt',
  async (through) => {
    const { admin, source, analyst } = await chain();
    const wrong = await source.send({ contract: VIEW });
    const fact = await source.send({ contract: FACT, parents: through === 'its message' ? [wrong] : [] });
    const { lease } = await analyst.take();
    const task = await analyst.send({ contract: ASK, parents: [fact] }, lease);
    await source.finish(await source.take(), {
      contract: ANSWER,
      replyTo: task,
      sources: through === 'a reply' ? [wrong] : [],
    });
    await write(source, 'rate', 1, { readers: { teams: ['risk'] }, sources: through === 'a record' ? [wrong] : [] });
    await read(analyst, { name: 'rate', lease });
    const { key } = await begin(analyst, lease, { name: 'first' });
    await end(analyst, lease, key, 'paid');

    await retract(source, wrong);

    expect(await codeOf(begin(analyst, lease, { name: 'second' }))).toBe('SUSPECT');
    await analyst.release([lease]);
    expect(await analyst.claim()).toEqual([]);
    expect((await admin.ask(`{ affected(id: "${wrong}") { effects { key state receipt } } }`)).effects).toEqual([
      { key, state: 'DONE', receipt: 'paid' },
    ]);
    await clear(admin, wrong);
    const again = await analyst.take();
    expect([again.attempt, await codeOf(begin(analyst, again.lease, { name: 'second' }))]).toEqual([1, 'ok']);
  },
);

test('from its one event on, a retraction stops claims and effects that it has not reached, and a sweep finishes it', async () => {
  const { log } = await sharedHub();
  const { admin, namespace, source, analyst, payer } = await chain();
  const id = await source.send({ contract: FACT });
  const { lease } = await analyst.take();
  const [, queued] = [
    await analyst.send({ contract: PAY, parents: [id] }, lease),
    await analyst.send({ contract: PAY, parents: [id] }, lease),
  ];
  const paying = await payer.take();
  const body = erasable({ reason });
  const data = {
    id,
    source: Number((await admin.message(id, 'position')).position),
    agent: 'source',
    digest: body.digest,
  };
  using stalled = await stallSpreading();

  await log.submit(
    { namespace, name: 'source' },
    { plan: () => ({ decide: (decision) => decision.append(standingRetracted, data, body) }) },
  );

  expect(await admin.events('types: ["standing.changed"]')).toEqual([]);
  expect([await payer.claim(), await codeOf(begin(payer, paying.lease)), await codeOf(clear(admin, id))]).toEqual([
    [],
    'UNAVAILABLE',
    'UNAVAILABLE',
  ]);
  stalled.resume();
  await until(async () => expect(await holdsOf(admin, queued)).toEqual([{ state: 'HELD', holds: ['suspect'] }]));
  expect(await codeOf(begin(payer, paying.lease))).toBe('SUSPECT');
});

test('a retraction that is under way stops only what may rest on it, and an agent has only so many', async () => {
  const { admin, source, analyst, payer } = await chain();
  const old = await source.send({ contract: VIEW });
  await retract(source, old);
  const wrong = await write(source, 'rate', 1, { readers: { teams: ['risk'] } });
  await write(source, 'summary', 1, { readers: { teams: ['risk'] }, sources: [wrong.id] });
  const handle = async () => {
    await source.send({ contract: FACT });
    return analyst.take();
  };
  const [reading, asking, apart] = [await handle(), await handle(), await handle()];
  await read(analyst, { name: 'summary', lease: reading.lease });
  const task = await analyst.send({ contract: ASK, parents: [asking.message.id] }, asking.lease);
  await source.finish(await source.take(), { contract: ANSWER, replyTo: task, sources: [wrong.id] });
  const sound = await analyst.send({ contract: PAY }, apart.lease);
  await analyst.send({ contract: PAY }, reading.lease);
  await source.send({ contract: FACT });
  const { lease } = await analyst.take();
  await write(analyst, 'count', 0);
  using _stalled = await stallSpreading();

  await write(source, 'rate', 2, { expect: 1, supersedes: reason });

  expect(await Promise.all([reading, asking, apart].map((held) => codeOf(begin(analyst, held.lease))))).toEqual([
    'UNAVAILABLE',
    'UNAVAILABLE',
    'ok',
  ]);
  expect((await payer.claim()).map(({ message }) => message.id)).toEqual([sound]);
  const { max } = LIMITS.retractionsUnderWay;
  const writes = Array.from({ length: max }, (_, at) => writeOf('count', 0, { expect: at + 1, supersedes: reason }));
  expect(await analyst.ack([{ lease, writes }])).toMatchObject([{ lease }]);
  const oneMore = [
    () => write(analyst, 'count', 0, { expect: max + 1, supersedes: reason }),
    () => retract(analyst, sound),
  ];
  for (const call of oneMore)
    await expect(call()).rejects.toMatchObject({ retryable: true, details: { limit: 'retractionsUnderWay' } });
  await write(source, 'rate', 3, { expect: 2, supersedes: reason });
  // The call fails, since it waits for a spread that is stalled too.
  await codeOf(clear(admin, old));
  expect(await standings(admin, old)).toEqual(['SOUND']);
});

test('an idempotent effect that its handler tries again is stopped too', async () => {
  const { source, analyst } = await chain();
  const fact = await source.send({ contract: FACT });
  const { lease } = await analyst.take();
  await begin(analyst, lease, { idempotent: true });

  await retract(source, fact);

  expect(await codeOf(begin(analyst, lease, { idempotent: true }))).toBe('SUSPECT');
});

test('a hold for a suspect record says which, and ends when that record is corrected', async () => {
  const { admin, source, analyst } = await chain();
  const wrong = await source.send({ contract: VIEW });
  const { id } = await write(source, 'rate', 1, { readers: { teams: ['risk'] }, sources: [wrong] });
  await retract(source, wrong);
  const fact = await source.send({ contract: FACT });
  const { lease } = await analyst.take();
  await read(analyst, { name: 'rate', lease });

  await expect(begin(analyst, lease)).rejects.toMatchObject({ code: 'SUSPECT', details: { source: id } });
  await analyst.release([lease]);
  await expect(clear(admin, fact)).rejects.toMatchObject({ code: 'SUSPECT', message: expect.stringContaining(id) });
  await write(source, 'rate', 2, { expect: 1, supersedes: reason });

  await until(async () => expect(await holdsOf(admin, fact)).toEqual([{ state: 'QUEUED', holds: [] }]));
});

test.each(['before', 'after'])('a reply that is retracted %s it fails its verdict stops nobody', async (when) => {
  const { admin, source, analyst } = await chain();
  await admin.apply({ contracts: [contract(ASK, { reply: ANSWER, requireVerdict: true })] });
  const fact = await source.send({ contract: FACT });
  const { lease } = await analyst.take();
  const task = await analyst.send({ contract: ASK, parents: [fact] }, lease);
  const [reply] = await source.finish(await source.take(), { contract: ANSWER, replyTo: task });

  if (when === 'before') await retract(source, reply!);
  await judge(admin, reply!, { outcome: 'FAIL' });
  await retract(source, reply!);

  expect(await codeOf(begin(analyst, lease))).toBe('ok');
});
