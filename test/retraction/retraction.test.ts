import { describe, expect, test } from 'vitest';
import { DatabaseUnavailable } from '#database';
import { erasable } from '#log';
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
import { DIGEST, inboxOf, read, versionOf, write } from '../records/library.js';
import { via } from '../tasks/desk.js';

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

describe('marks', () => {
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
    let isStalled = true;
    using _stalled = interceptStatements(log.database, async (execute, text, parameters) => {
      // A failure, since a wait would hold the embedded database's one connection.
      if (isStalled && text.includes('WITH RECURSIVE walk')) throw new DatabaseUnavailable('stalled');
      return execute(text, parameters);
    });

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
    isStalled = false;
    await until(async () => expect(await holdsOf(admin, queued)).toEqual([{ state: 'HELD', holds: ['suspect'] }]));
    expect(await codeOf(begin(payer, paying.lease))).toBe('SUSPECT');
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
