import { describe, expect, test } from 'vitest';
import { DatabaseUnavailable } from '#database';
import { erasable } from '#log';
import { LIMITS } from '#protocol';
import { alerts } from '../../libs/inbox/alerts.js';
import { standingRetracted } from '../../libs/retraction/events.js';
import { begin, end } from '../effects/payments.js';
import { runPeer, sharedHub } from '../harness/hub.js';
import { postgresUrl } from '../harness/scratch.js';
import { interceptStatements } from '../harness/statements.js';
import { until } from '../harness/until.js';
import { approve, rule } from '../policy/insurer.js';
import type { RawClient } from '../protocol/raw-client.js';
import { idOf } from '../protocol/raw-wire.js';
import { codeOf, contract, scene } from '../protocol/scene.js';
import { DIGEST, inboxOf, read, versionOf, write, writeOf } from '../records/library.js';
import { via } from '../tasks/desk.js';
import { judge } from '../verdicts/exam.js';

const [FACT, VIEW, PAY, ASK, ANSWER] = ['fact@1', 'view@1', 'pay@1', 'ask@1', 'answer@1'];
const reason = 'It was wrong.';

/** source states facts and answers questions, analyst builds on them, and payer pays. */
function chain() {
  return scene({
    contracts: [
      contract(FACT),
      contract(VIEW, { requireReader: false }),
      contract(PAY, { class: 'write' }),
      contract(ASK, { reply: ANSWER }),
      contract(ANSWER),
    ],
    agents: {
      source: { team: 'data', sends: [FACT, VIEW], reads: [ASK] },
      analyst: { team: 'risk', reads: [FACT], sends: [VIEW, PAY, ASK], allow: ['write'] },
      payer: { team: 'finance', reads: [PAY], allow: ['write'] },
    },
    operators: { treasurer: { roles: ['responder'], teams: ['finance'] } },
  });
}

const retract = (client: RawClient, id: string) => client.mutate('retract', { id, reason });
const clear = (client: RawClient, id: string) => client.mutate('clear', { id, reason: 'It stands.' });
const standings = (admin: RawClient, ...ids: string[]) =>
  Promise.all(ids.map(async (id) => (await admin.message(id, 'standing')).standing));
const holdsOf = async (admin: RawClient, id: string) =>
  (await admin.message(id, 'deliveries { state holds }')).deliveries;
const approvalOf = async (admin: RawClient, id: string) =>
  (await admin.ask(`{ approval(id: "${id}") { state } }`)).state;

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

describe('marks', () => {
  test('what is sent under a lease rests on the handled message, even if it does not say so', async () => {
    const { admin, source, analyst } = await chain();
    const fact = await source.send({ contract: FACT });
    const payment = await analyst.send({ contract: PAY }, (await analyst.take()).lease);

    await retract(source, fact);

    expect(await standings(admin, payment)).toEqual(['SUSPECT']);
  });

  test('exactly the descendants are marked, through any parent, and so are those that come later', async () => {
    const { admin, source } = await chain();
    const view = (...parents: string[]) => source.send({ contract: VIEW, parents });
    const [above, other] = [await view(), await view()];
    const [wrong, sibling] = [await view(above), await view(above)];
    const child = await view(wrong);
    const joined = await view(other, child);

    await retract(source, wrong);
    const [later, unrelated] = [await view(sibling, joined), await view(sibling)];

    expect(await standings(admin, above, other, sibling, unrelated)).toEqual(Array(4).fill('SOUND'));
    expect(await standings(admin, wrong, child, joined, later)).toEqual(['RETRACTED', 'SUSPECT', 'SUSPECT', 'SUSPECT']);
    const before = await admin.position();
    await retract(source, wrong);
    expect(await admin.position()).toBe(before);
  });

  test('a clearing frees what was suspect only through it, and a later retraction marks it again', async () => {
    const { admin, source } = await chain();
    const view = (...parents: string[]) => source.send({ contract: VIEW, parents });
    const [first, second] = [await view(), await view()];
    const [left, right] = [await view(first, second), await view(first)];
    const [below, both] = [await view(left), await view(left, right)];
    await retract(source, first);

    await clear(admin, left);
    expect(await standings(admin, left, below, await view(below), right, both)).toEqual([
      'SOUND',
      'SOUND',
      'SOUND',
      'SUSPECT',
      'SUSPECT',
    ]);
    await retract(source, second);
    expect(await standings(admin, left, below)).toEqual(['SUSPECT', 'SUSPECT']);
    await clear(admin, second);
    await clear(admin, first);
    expect(await standings(admin, first, second, left, right, below, both)).toEqual(Array(6).fill('SOUND'));
  });

  test('no descendant escapes while two hubs keep adding to a large tree', async () => {
    const hub = await sharedHub();
    const { admin, source } = await chain();
    const root = await source.send({ contract: VIEW });
    const wide = Array.from({ length: 4 }, () =>
      Array.from({ length: 110 }, () => source.compose({ contract: VIEW, parents: [root] })),
    );
    for (const batch of wide) await source.publish(batch);
    let isRetracted = false;
    const grow = async (client: RawClient, tip: string) => {
      const grown = [];
      for (let after = 0; after < 2 && grown.length < 200; after += Number(isRetracted))
        grown.push((tip = await client.send({ contract: VIEW, parents: [tip] })));
      return grown;
    };
    const growing = Promise.all(
      [source, via(postgresUrl ? await runPeer(hub) : hub, source)].map((client, index) =>
        grow(client, idOf(wide[3]![index]!)),
      ),
    );

    await retract(source, root);
    isRetracted = true;

    const grown = (await growing).flat();
    const { messages } = await admin.ask(`{ affected(id: "${root}") { messages { standing } } }`);
    expect(messages).toEqual(Array(440 + grown.length).fill({ standing: 'SUSPECT' }));
  });

  test('superseding a record marks what read it, and not its correction or what merely read a replaced version', async () => {
    const { admin, source, analyst } = await chain();
    const decide = async () => {
      await source.send({ contract: FACT });
      const held = await analyst.take();
      await read(analyst, { name: 'rate', lease: held.lease });
      return held;
    };
    await write(analyst, 'rate', 1);
    const [early] = await analyst.finish(await decide(), { contract: VIEW });
    const wrong = await write(analyst, 'rate', 20, { version: 1 });
    const misled = await decide();
    const summary = await write(analyst, 'summary', 1, { lease: misled.lease });
    const [decision] = await analyst.finish(misled, { contract: VIEW });

    const correcting = await decide();
    const right = await write(analyst, 'rate', 2, { version: 2, supersedes: reason, lease: correcting.lease });
    const [corrected] = await analyst.finish(correcting, { contract: VIEW });

    await until(async () =>
      expect(await standings(admin, early!, decision!, corrected!)).toEqual(['SOUND', 'SUSPECT', 'SOUND']),
    );
    const derived = await write(analyst, 'derived', 1, { sources: [summary.id] });
    const versions = await Promise.all(
      [wrong, summary, derived, right].map(({ id }) => versionOf(admin, id, 'standing')),
    );
    expect(versions.map(({ standing }) => standing)).toEqual(['RETRACTED', 'SUSPECT', 'SUSPECT', 'SOUND']);
    await expect(read(analyst, { id: wrong.id })).rejects.toMatchObject({
      code: 'STALE_REFERENCE',
      details: { cause: 'RETRACTED' },
    });
  });

  test('an outside read can be retracted too', async () => {
    const { admin, source, analyst } = await chain();
    const page = await source.mutate('reportRead', { uri: 'urn:page', digest: DIGEST });
    const fact = await source.send({ contract: VIEW, sources: [page] });

    expect([await codeOf(retract(analyst, page)), await codeOf(retract(source, page))]).toEqual(['NOT_FOUND', 'ok']);

    expect(await standings(admin, fact)).toEqual(['SUSPECT']);
  });

  test("a reader's team may clear what it was sent, and only the author's may retract", async () => {
    const { treasurer, source, analyst, payer } = await chain();
    const fact = await source.send({ contract: FACT });
    const [payment] = await analyst.finish(await analyst.take(), { contract: PAY });

    expect(await Promise.all([retract(analyst, fact), retract(treasurer, payment!)].map(codeOf))).toEqual([
      'FORBIDDEN',
      'FORBIDDEN',
    ]);
    await retract(source, fact);
    expect(await Promise.all([clear(analyst, payment!), clear(treasurer, fact)].map(codeOf))).toEqual([
      'FORBIDDEN',
      'NOT_FOUND',
    ]);
    await clear(treasurer, payment!);
    expect((await payer.take()).message.id).toBe(payment);
  });
});

describe('holds', () => {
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

    await write(source, 'rate', 2, { version: 1, supersedes: reason });

    expect(await Promise.all([reading, asking, apart].map((held) => codeOf(begin(analyst, held.lease))))).toEqual([
      'UNAVAILABLE',
      'UNAVAILABLE',
      'ok',
    ]);
    expect((await payer.claim()).map(({ message }) => message.id)).toEqual([sound]);
    const { max } = LIMITS.retractionsUnderWay;
    const writes = Array.from({ length: max }, (_, at) => writeOf('count', 0, { version: at + 1, supersedes: reason }));
    expect(await analyst.ack([{ lease, writes }])).toMatchObject([{ lease }]);
    const oneMore = [
      () => write(analyst, 'count', 0, { version: max + 1, supersedes: reason }),
      () => retract(analyst, sound),
    ];
    for (const call of oneMore)
      await expect(call()).rejects.toMatchObject({ retryable: true, details: { limit: 'retractionsUnderWay' } });
    await write(source, 'rate', 3, { version: 2, supersedes: reason });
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
    await write(source, 'rate', 2, { version: 1, supersedes: reason });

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
});

describe('approvals', () => {
  test("a message's unused approval is void, granted or not, and is asked for again after a clearing", async () => {
    const { admin, source, analyst, payer } = await chain();
    await admin.apply({ policies: [rule('all', 'true', 'approve', { contract: 'pay' })] });
    const fact = await source.send({ contract: FACT });
    const [granted, pending] = await analyst.finish(await analyst.take(), { contract: PAY }, { contract: PAY });
    await approve(admin, granted!);

    await retract(source, fact);
    expect([
      await approvalOf(admin, granted!),
      await approvalOf(admin, pending!),
      await inboxOf(admin, 'APPROVAL'),
    ]).toEqual(['VOID', 'VOID', []]);
    await clear(admin, fact);

    expect(await payer.claim()).toEqual([]);
    expect(await inboxOf(admin, 'APPROVAL', 'subject agent')).toEqual(
      expect.arrayContaining([granted, pending].map((subject) => ({ subject, agent: 'analyst' }))),
    );
    await approve(admin, granted!);
    expect((await payer.claim()).map(({ message }) => message.id)).toEqual([granted]);
  });

  test("an effect's approval is void unless the effect has begun", async () => {
    const { admin, source, analyst } = await chain();
    await admin.apply({ policies: [rule('all', 'true', 'approve', { contract: 'fact', effect: '*' })] });
    const fact = await source.send({ contract: FACT, parents: [await source.send({ contract: VIEW })] });
    const { lease, message } = await analyst.take();
    const approved = async (name: string) => {
      const { details } = await begin(analyst, lease, { name }).catch((error) => error);
      await approve(admin, details.approval);
      return details.approval;
    };
    const [used, unused] = [await approved('used'), await approved('unused')];
    await end(analyst, lease, (await begin(analyst, lease, { name: 'used' })).key);

    await retract(source, JSON.parse(message.header).parents[0]);

    expect([await approvalOf(admin, used), await approvalOf(admin, unused)]).toEqual(['APPROVED', 'VOID']);
    await clear(admin, fact);
    expect(await codeOf(begin(analyst, lease, { name: 'unused' }))).toBe('APPROVAL_PENDING');
  });

  test("an effect's approval is void once a record that its handler read is superseded", async () => {
    const { admin, source, analyst } = await chain();
    await admin.apply({ policies: [rule('all', 'true', 'approve', { contract: 'fact', effect: '*' })] });
    await write(source, 'rate', 1, { readers: { teams: ['risk'] } });
    await source.send({ contract: FACT });
    const { lease } = await analyst.take();
    await read(analyst, { name: 'rate', lease });
    const { details } = await begin(analyst, lease).catch((error) => error);
    await approve(admin, details.approval);

    await write(source, 'rate', 2, { version: 1, supersedes: reason });

    await until(async () => expect(await approvalOf(admin, details.approval)).toBe('VOID'));
  });

  test("a sound message keeps its approval, and its other readers, when one reader's reply is retracted", async () => {
    const { admin, manifest, source, analyst, payer } = await chain();
    await admin.apply({
      agents: [{ ...manifest.agents.find(({ name }) => name === 'payer'), reads: [FACT, PAY] }],
      policies: [rule('all', 'true', 'approve', { contract: 'fact' })],
    });
    const fact = await source.send({ contract: FACT });
    await approve(admin, fact);
    const task = await analyst.send({ contract: ASK, parents: [fact] }, (await analyst.take()).lease);
    const [reply] = await source.finish(await source.take(), { contract: ANSWER, replyTo: task });

    await retract(source, reply!);

    expect([await approvalOf(admin, fact), (await payer.claim()).length]).toEqual(['APPROVED', 1]);
  });

  test('nobody is asked again about a task that has ended meanwhile', async () => {
    const { admin, source, analyst } = await chain();
    await admin.apply({ policies: [rule('all', 'true', 'approve', { contract: 'ask' })] });
    const task = await analyst.send({ contract: ASK });
    await approve(admin, task);
    const { lease } = await source.take();
    await retract(analyst, task);
    await source.nack(lease, 'It cannot be done.', false);

    await clear(admin, task);

    expect(await inboxOf(admin, 'APPROVAL')).toEqual([]);
  });
});

test('the agents that consumed it are told until they dismiss that, and their teams are alerted', async () => {
  const { log } = await sharedHub();
  const { namespace, source, analyst, payer } = await chain();
  const fact = await source.send({ contract: FACT });
  const { lease } = await analyst.take();
  const task = await analyst.send({ contract: ASK, parents: [fact] }, lease);
  const [answer] = await source.finish(await source.take(), { contract: ANSWER, replyTo: task });
  const record = await write(analyst, 'summary', 1, { lease, readers: { agents: ['payer'] } });
  await read(payer, { name: 'summary' });
  const noticesOf = (client: RawClient, waitMs = 0) =>
    client.ask(`{ notices(waitMs: ${waitMs}) { position id standing } }`);
  const waiting = noticesOf(payer, 50_000);

  await retract(source, fact);

  expect(await waiting).toMatchObject([{ id: record.id, standing: 'SUSPECT' }]);
  expect(await noticesOf(source)).toMatchObject([{ id: task }]);
  const [first, second] = await noticesOf(analyst);
  expect([first, second]).toMatchObject([
    { id: fact, standing: 'RETRACTED' },
    { id: answer, standing: 'SUSPECT' },
  ]);
  await payer.mutate('dismissNotices', { positions: [second.position] });
  await analyst.mutate('dismissNotices', { positions: [first.position] });
  expect(await noticesOf(analyst)).toEqual([second]);
  const raised = await log.database.rows(alerts.selectAll(namespace));
  expect(raised.map(({ kind, subject, teams }) => [kind, subject, teams])).toEqual(
    expect.arrayContaining(
      [
        [fact, 'risk'],
        [task, 'data'],
        [answer, 'risk'],
        [record.id, 'finance'],
      ].map(([subject, team]) => ['CONSUMED_SUSPECT', subject, [team]]),
    ),
  );
});
