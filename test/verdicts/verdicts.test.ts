import { describe, expect, test } from 'vitest';
import { trackRecordOf } from '../../libs/verdicts/track-record.js';
import { rule } from '../policy/insurer.js';
import { RawClient } from '../protocol/raw-client.js';
import { generateKey, type Members, publicHalf } from '../protocol/raw-wire.js';
import { codeOf, contract, scene } from '../protocol/scene.js';
import { inboxOf } from '../records/library.js';
import { endOf, taskOf } from '../tasks/desk.js';
import { judge } from './exam.js';

const [ASK, ANSWER] = ['ask@1', 'answer@1'];
const [PASS, FAIL] = [{ outcome: 'PASS' }, { outcome: 'FAIL' }];

async function exam(terms: Members = {}, answerTerms: Members = {}) {
  const cast = await scene({
    contracts: [contract(ASK, { reply: ANSWER, ...terms }), contract(ANSWER, answerTerms)],
    agents: { asker: { sends: [ASK] }, server: { team: 'risk', reads: [ASK] }, checker: { team: 'qa' }, stranger: {} },
    operators: {
      examiner: { roles: ['approver'], teams: ['intake'] },
      outsider: { roles: ['approver', 'auditor'], teams: ['elsewhere'] },
      architect: { roles: ['architect'] },
    },
  });
  const answered = async (more: Members = {}) => {
    const task = await cast.asker.send({ contract: ASK, ...more });
    const [reply] = await cast.server.finish(await cast.server.take(), {
      contract: ANSWER,
      replyTo: task,
      confidence: 0.8,
    });
    return { task, reply: reply! };
  };
  return { ...cast, answered };
}

test('done is not verified: any failure fails a message, and it takes a passed outcome to verify it', async () => {
  const { admin, architect, asker, answered } = await exam();
  const { task, reply } = await answered();
  expect(await taskOf(asker, task, 'state reply { confidence verification }')).toEqual({
    state: 'COMPLETED',
    reply: { confidence: 0.8, verification: 'UNVERIFIED' },
  });

  expect(await judge(asker, reply, { process: 'PASS' })).toBe('UNVERIFIED');
  expect(await judge(asker, reply, PASS)).toBe('VERIFIED');
  expect(await judge(admin, reply, { ...PASS, safety: 'FAIL', reason: 'It leaked.' })).toBe('FAILED');

  const fields = 'verification verdicts { evaluator outcome process safety reason }';
  expect(await admin.message(reply, fields)).toEqual({
    verification: 'FAILED',
    verdicts: [
      { evaluator: 'asker', outcome: 'PASS', process: null, safety: null, reason: 'Checked.' },
      { evaluator: 'admin', outcome: 'PASS', process: null, safety: 'FAIL', reason: 'It leaked.' },
    ],
  });
  expect((await architect.message(reply, fields)).verdicts).toMatchObject([{ reason: null }, { reason: null }]);
  expect(await codeOf(judge(asker, reply, {}))).toBe('BAD_REQUEST');
});

test('a sender never judges its own message, with a second key either, and nobody judges one unread', async () => {
  const { admin, url, namespace, server, stranger, examiner, architect, answered } = await exam();
  const key = generateKey(`${namespace}/server`);
  await admin.ask('mutation ($jwk: JSON!) { addKey(principal: "server", jwk: $jwk) { kid } }', {
    jwk: publicHalf(key),
  });
  const { reply } = await answered();

  const codes = await Promise.all(
    [server, await RawClient.signIn(url, key), architect, stranger, examiner].map((client) =>
      codeOf(judge(client, reply, PASS)),
    ),
  );

  expect(codes).toEqual(['FORBIDDEN', 'FORBIDDEN', 'FORBIDDEN', 'NOT_FOUND', 'NOT_FOUND']);
});

describe('a contract that requires a verdict', () => {
  const REQUIRED = { requireVerdict: true, evaluators: { teams: ['qa'] } };
  const awaited = (client: RawClient, waitMs = 0) =>
    client.ask(`{ awaitingVerdict(waitMs: ${waitMs}) { request { id body } reply { id body } } }`);

  test('keeps the reply from its requester until an evaluator has passed it', async () => {
    const { admin, asker, checker, stranger, answered } = await exam(REQUIRED);
    const waiting = awaited(checker, 50_000);
    const { task, reply } = await answered();

    expect(await waiting).toEqual([
      { request: { id: task, body: '{"payload":{}}' }, reply: { id: reply, body: '{"payload":{}}' } },
    ]);
    expect([await taskOf(asker, task, 'state reply { id }'), await asker.message(reply)]).toEqual([
      { state: 'WORKING', reply: null },
      null,
    ]);
    expect([await codeOf(awaited(stranger)), await codeOf(judge(asker, reply, PASS))]).toEqual([
      'FORBIDDEN',
      'NOT_FOUND',
    ]);
    await judge(checker, reply, PASS);

    expect(await endOf(asker, task, 'state reply { verification }')).toEqual({
      state: 'COMPLETED',
      reply: { verification: 'VERIFIED' },
    });
    expect([await awaited(checker), await inboxOf(admin, 'VERDICT')]).toEqual([[], []]);
    expect(await codeOf(judge(asker, reply, FAIL))).toBe('FORBIDDEN');
    expect(await admin.ask('{ access { principal contract why } }')).toEqual(
      expect.arrayContaining([ASK, ANSWER].map((ref) => ({ principal: 'checker', contract: ref, why: 'EVALUATOR' }))),
    );
  });

  test("fails the task on a person's failed verdict, and times it out on none", async () => {
    const { admin, asker, examiner, outsider, answered } = await exam(REQUIRED);
    const failed = await answered();
    expect(await inboxOf(examiner, 'VERDICT', 'subject message { body }')).toEqual([
      { subject: failed.reply, message: { body: '{"payload":{}}' } },
    ]);
    expect(await codeOf(judge(outsider, failed.reply, PASS))).toBe('NOT_FOUND');

    await judge(examiner, failed.reply, FAIL);
    const ignored = await answered({ deadlineMs: 3000 });

    expect(await endOf(asker, failed.task, 'state reason reply { id }')).toEqual({
      state: 'FAILED',
      reason: 'Its reply failed verification.',
      reply: null,
    });
    expect(await endOf(asker, ignored.task)).toEqual({ state: 'TIMED_OUT' });
    expect(await inboxOf(admin, 'VERDICT')).toEqual([]);
  });

  test('fails the task on a failed verdict after a pass, while something else still holds the reply', async () => {
    const { admin, asker, checker, answered } = await exam(REQUIRED);
    await admin.apply({ policies: [rule('all', 'true', 'approve', { contract: 'answer' })] });
    const { task, reply } = await answered();
    await judge(checker, reply, PASS);

    await judge(admin, reply, FAIL);

    expect(await taskOf(asker, task, 'state')).toEqual({ state: 'FAILED' });
  });

  test('does not open a restricted reply to its evaluators', async () => {
    const { checker, answered } = await exam(REQUIRED, { readers: { agents: ['asker'] } });
    const { reply } = await answered();

    expect([await codeOf(awaited(checker)), await checker.message(reply)]).toEqual(['FORBIDDEN', null]);
  });
});

describe('track records', () => {
  test('count each judged reply once under its task, follow a changed verdict, and stand beside the next reply', async () => {
    const { admin, asker, stranger, answered } = await exam();
    const replies = [await answered(), await answered(), await answered()].map(({ reply }) => reply);
    for (const reply of replies) for (const evaluator of [asker, admin]) await judge(evaluator, reply, PASS);
    await judge(asker, replies[0]!, FAIL);

    const { task } = await answered();

    const fields = 'agent contract judged verified rate low high';
    const expected = trackRecordOf({ agent: 'server', contract: ASK, verified: 2, failed: 1 });
    expect((await taskOf(asker, task, `reply { trackRecord { ${fields} } }`)).reply.trackRecord).toEqual(expected);
    const listed = await Promise.all(
      [admin, asker, stranger].map((client) => client.ask(`{ trackRecords(contract: "ask") { ${fields} } }`)),
    );
    expect(listed).toEqual([[expected], [expected], []]);
  });

  test.each([
    [81, 263, 0.2553, 0.3662],
    [0, 20, 0, 0.1611],
    [1, 29, 0.0061, 0.1718],
    [0, 0, 0, 1],
  ])('%i of %i has the interval %d to %d', (verified, judged, low, high) => {
    expect(trackRecordOf({ agent: 'a', contract: 'c@1', verified, failed: judged - verified })).toMatchObject({
      low: expect.closeTo(low, 4),
      high: expect.closeTo(high, 4),
    });
  });
});
