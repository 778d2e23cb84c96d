import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { BATCH, RawClient } from '../protocol/raw-client.js';
import { codeOf, connected, contract, scene } from '../protocol/scene.js';
import { ASK, desk, endOf, JOB, reply, SCORE, taskOf } from './desk.js';

describe('a task', () => {
  test('has one holder among its readers, and only its requester sees the reply', async () => {
    const { admin, asker, left, right } = await desk();
    const id = await asker.send({ contract: ASK, objective: 'Score it', priority: 3, deadlineMs: 3_600_000 });
    const submitted = await taskOf(asker, id, 'state holder objective priority deadline message { admittedAt }');
    expect(submitted).toMatchObject({ state: 'SUBMITTED', holder: null, objective: 'Score it', priority: 3 });
    expect(Date.parse(submitted.deadline) - Date.parse(submitted.message.admittedAt)).toBe(3_600_000);

    const claims = await Promise.all([left.claim(), right.claim()]);
    const [holder, other] = claims[0].length > 0 ? [left, right] : [right, left];
    expect(claims.flat()).toHaveLength(1);
    expect(await taskOf(asker, id, 'state holder')).toEqual({ state: 'WORKING', holder: holder.name });
    const ended = endOf(asker, id, 'state reason reply { id body deliveries { state } }');
    const answer = await reply(holder, claims.flat()[0]!, { risk: 0.5 });

    const body = '{"payload":{"risk":0.5}}';
    expect(await ended).toEqual({ state: 'COMPLETED', reason: null, reply: { id: answer, body, deliveries: [] } });
    expect([await taskOf(other, id), await other.message(answer)]).toEqual([null, null]);
    expect(await admin.statusOf(id)).toEqual([{ reader: holder.name, state: 'ACKED', attempts: 1 }]);
    expect(await codeOf(asker.send({ contract: ASK, parents: [answer] }))).toBe('ok');
    expect(await codeOf(left.send({ contract: ASK, parents: [answer] }))).toBe(
      holder === left ? 'ok' : 'PARENT_UNKNOWN',
    );
  });

  test('that is addressed goes to that reader alone, also after a failed attempt', async () => {
    const { asker, left, right } = await desk();
    await asker.send({ contract: ASK, to: 'right' });

    expect(await left.claim()).toEqual([]);
    await right.nack((await right.take()).lease, 'again');

    expect(await left.claim()).toEqual([]);
    expect(await right.claim()).toMatchObject([{ attempt: 2 }]);
  });

  test('that failed once goes to any reader, and its first holder keeps its sight and loses its say', async () => {
    const { asker, left, right } = await desk();
    const id = await asker.send({ contract: ASK });
    const first = await left.take();
    const waiting = right.take();

    await left.nack(first.lease, 'again');
    const second = await waiting;

    expect(second.attempt).toBe(2);
    expect(await codeOf(reply(left, first))).toBe('LEASE_LOST');
    expect(await codeOf(reply(left, second))).toBe('LEASE_LOST');
    await reply(right, second);
    expect(await taskOf(left, id, 'state holder reply { id }')).toEqual({
      state: 'COMPLETED',
      holder: 'right',
      reply: null,
    });
    expect(await codeOf(reply(left, first))).toBe('TASK_CLOSED');
  });

  test('is not complete without exactly one valid reply, and the lease outlives each refusal', async () => {
    const { asker, left } = await desk();
    const [id, another] = [await asker.send({ contract: ASK }), await asker.send({ contract: ASK })];
    const task = await left.take();
    const good = { contract: SCORE, replyTo: id };

    const codes = [];
    for (const outputs of [
      [],
      [{ contract: ASK }],
      [good, good],
      [{ ...good, replyTo: another }],
      [{ ...good, contract: JOB }],
      [{ ...good, payload: { risk: 'high' } }],
      [{ contract: SCORE }],
      [{ ...good, to: 'right' }],
    ]) {
      codes.push(await codeOf(left.finish(task, ...outputs)));
    }

    expect(codes).toEqual([...Array(5).fill('REPLY_REQUIRED'), 'CONTRACT_VIOLATION', 'FORBIDDEN', 'MESSAGE_MALFORMED']);
    expect(await codeOf(left.send({ ...good, parents: [id] }, task.lease))).toBe('FORBIDDEN');
    expect(await taskOf(asker, id)).toEqual({ state: 'WORKING' });
    const outputs = [left.compose({ ...good, parents: [id] })];
    const [first, again] = [
      await left.ack([{ lease: task.lease, outputs }]),
      await left.ack([{ lease: task.lease, outputs }]),
    ];
    expect(again[0].outputs).toEqual([{ ...first[0].outputs[0], duplicate: true }]);
  });

  test('keeps apart a holder that cannot answer, one that failed, a deadline and the lack of a reader', async () => {
    const { admin, asker, left } = await desk({ retry: { attempts: 1 } });
    const declined = await asker.send({ contract: ASK });
    await left.mutate('decline', { lease: (await left.take()).lease, reason: 'Not my field.' });
    const failed = await asker.send({ contract: ASK });
    await left.nack((await left.take()).lease, 'It broke.');
    const late = await asker.send({ contract: ASK, deadlineMs: 1 });
    const unread = await asker.send({ contract: ASK, to: 'boss' });

    expect(await Promise.all([declined, failed, late, unread].map((id) => endOf(asker, id, 'state reason')))).toEqual([
      { state: 'DECLINED', reason: 'Not my field.' },
      { state: 'FAILED', reason: 'Every attempt failed. The last failure: It broke.' },
      { state: 'TIMED_OUT', reason: 'Its deadline passed.' },
      { state: 'FAILED', reason: 'No agent reads it.' },
    ]);
    const letters = await admin.deadLetters();
    expect(letters.map(({ reader, reason }) => [reader, reason])).toEqual([
      ['left', 'ATTEMPTS_EXHAUSTED'],
      [null, 'DEADLINE_PASSED'],
      [null, 'NO_READER'],
    ]);
    expect(await admin.mutate('redrive', { ids: [letters[0].id] })).toMatchObject([{ code: 'UNDELIVERABLE' }]);
    await admin.mutate('discard', { ids: [letters[0].id], reason: 'Seen.' });
    expect(await taskOf(asker, failed)).toEqual({ state: 'FAILED' });
  });

  test("whose deadline passes in its holder's hands takes no reply, and its subscription is told", async () => {
    const { asker, left } = await desk({ deadline: '2s' });
    const stream = connected(left).subscribe(
      `subscription { deliveries(holding: []) { lost ... on DeliveryBatch ${BATCH} } }`,
    );
    const id = await asker.send({ contract: ASK });
    const [task] = (await stream.next()).deliveries;

    expect(await stream.next()).toMatchObject({ deliveries: [], lost: [task.lease] });
    expect(await codeOf(reply(left, task))).toBe('TASK_CLOSED');
    expect(await taskOf(asker, id)).toEqual({ state: 'TIMED_OUT' });
  });

  test('is read with the scope that sent it, and answered with the scope that claimed it', async () => {
    const { url, asker, left } = await desk();
    const [sender, server, blind] = await Promise.all([
      RawClient.signIn(url, asker.key, 'send:ask'),
      RawClient.signIn(url, left.key, 'read:ask'),
      RawClient.signIn(url, asker.key, 'read:job'),
    ]);
    const id = await sender.send({ contract: ASK });

    const answer = await reply(server, await server.take());

    expect(await taskOf(sender, id, 'reply { id }')).toEqual({ reply: { id: answer } });
    expect([await taskOf(blind, id), await blind.message(answer)]).toEqual([null, null]);
  });
});

test('a reply that fails a condition is refused in its sender, by name', async () => {
  const strings = { type: 'array', items: { type: 'string' } };
  const object = (properties: object) => ({ type: 'object', properties });
  const conditions = {
    'same-customer': 'reply.customer == request.customer',
    'every-step': 'request.steps.all(step, step in reply.done)',
    'three-sources': 'reply.sources.distinct().size() >= 3',
  };
  const { asker, server } = await scene({
    contracts: [
      contract(ASK, { schema: object({ customer: { type: 'string' }, steps: strings }), reply: SCORE, conditions }),
      contract(SCORE, { schema: object({ customer: { type: 'string' }, done: strings, sources: strings }) }),
    ],
    agents: { asker: { sends: [ASK] }, server: { reads: [ASK] } },
  });
  const id = await asker.send({ contract: ASK, payload: { customer: 'c-1', steps: ['a', 'b'] } });
  const task = await server.take();
  const good = { customer: 'c-1', done: ['b', 'a'], sources: ['x', 'y', 'z'] };

  for (const [condition, change] of [
    ['same-customer', { customer: 'c-2' }],
    ['same-customer', { customer: undefined }],
    ['every-step', { done: ['a'] }],
    ['three-sources', { sources: ['x', 'y', 'x'] }],
  ] as const) {
    await expect(reply(server, task, { ...good, ...change })).rejects.toMatchObject({
      code: 'CONTRACT_VIOLATION',
      message: expect.stringContaining(conditions[condition]),
      details: { condition },
    });
  }
  await reply(server, task, good);

  expect(await taskOf(asker, id)).toEqual({ state: 'COMPLETED' });
});

describe('while a task is open', () => {
  test('a hundred notes reach a watcher that keeps reconnecting in order, and none is taken for a result', async () => {
    const { asker, left } = await desk();
    const id = await asker.send({ contract: ASK });
    const task = await left.take();
    const notes = Array.from({ length: 100 }, (_, n) => `note ${n}`);
    const working = (async () => {
      for (const text of notes) {
        const note = { lease: task.lease, id: randomUUID(), text };
        await Promise.all([left.mutate('progress', note), left.mutate('progress', note)]);
      }
    })();

    const seen: string[] = [];
    for (let after = '0'; seen.length < notes.length;) {
      const socket = asker.overSocket();
      const fields = `state reply { id } updates(after: "${after}", first: 7) { position text }`;
      const { updates, ...rest } = await taskOf(socket, id, fields, `waitMs: 50000, after: "${after}"`);
      await socket.socket!.dispose();
      expect(rest).toEqual({ state: 'WORKING', reply: null });
      seen.push(...updates.map(({ text }: any) => text));
      after = updates.at(-1).position;
    }
    await working;

    expect(seen).toEqual(notes);
  });

  test('its holder can ask, once however often it tries, and only the requester or a person answers', async () => {
    const { asker, left, oncall } = await desk();
    const id = await asker.send({ contract: ASK });
    const question = randomUUID();
    const ask = async () => left.mutate('ask', { lease: (await left.take()).lease, id: question, text: 'Which year?' });
    const first = await left.take();
    const asked = await left.mutate('ask', { lease: first.lease, id: question, text: 'Which year?' });
    await left.nack(first.lease, 'crashed');

    expect(await ask()).toBe(asked);
    expect(await taskOf(asker, id)).toEqual({ state: 'INPUT_REQUIRED' });
    const answer = (by: RawClient, text: string, to = question) =>
      by.mutate('answer', { task: id, question: to, text });
    expect([await codeOf(answer(left, 'me')), await codeOf(answer(asker, 'what', randomUUID()))]).toEqual([
      'FORBIDDEN',
      'NOT_FOUND',
    ]);
    const heard = taskOf(left, id, 'state updates { kind actor text }', `waitMs: 50000, after: "${asked}"`);
    expect(await answer(asker, '2026')).toBe(await answer(oncall, '1999'));

    expect(await heard).toEqual({
      state: 'WORKING',
      updates: [
        { kind: 'QUESTION', actor: 'left', text: 'Which year?' },
        { kind: 'ANSWER', actor: 'asker', text: '2026' },
      ],
    });
    expect(await taskOf(oncall, id, 'updates { text }')).toEqual({ updates: [{ text: null }, { text: null }] });
  });

  test('a handler that waits for it leaves its place to another, and its lease outlives the timeout', async () => {
    const { boss, asker, left } = await desk({}, { lease: '2s', timeout: '2s' });
    const stream = connected(asker).subscribe(`subscription { deliveries(maxInFlight: 1) ${BATCH} }`);
    const [first, second] = [await boss.send({ contract: JOB }), await boss.send({ contract: JOB })];
    const [job] = (await stream.next()).deliveries;

    await asker.send({ contract: ASK, parents: [first] }, job.lease);

    expect((await stream.next()).deliveries).toMatchObject([{ message: { id: second } }]);
    const overrunMs = async () => Date.parse((await asker.extend([job.lease]))[0]) - Date.parse(job.leaseExpiresAt);
    await expect.poll(overrunMs).toBeGreaterThan(2500);
    await reply(left, await left.take());
    await expect.poll(async () => (await asker.extend([job.lease]))[0].code).toBe('LEASE_LOST');
  });
});

describe('a task that its holder gives up', () => {
  test('goes to the agent that is kept for that, then to a person, who can hand it on', async () => {
    const { admin, asker, left, right, oncall, outsider } = await desk({
      escalate: { agent: 'right', team: 'elsewhere' },
    });
    const id = await asker.send({ contract: ASK, payload: { claimId: 'c-1' } });
    const inbox = (client: RawClient) => client.ask('{ inbox { kind message { id body } } }');
    expect([await right.claim(), await outsider.message(id)]).toEqual([[], null]);

    await left.nack((await left.take()).lease, 'No.', false);
    expect(await left.claim()).toEqual([]);
    await right.mutate('decline', { lease: (await right.take()).lease, reason: 'Nor I.' });

    expect(await taskOf(asker, id)).toEqual({ state: 'SUBMITTED' });
    expect(await inbox(outsider)).toEqual([
      { kind: 'ESCALATION', message: { id, body: expect.stringContaining('c-1') } },
    ]);
    expect(await codeOf(oncall.mutate('reassign', { id, to: 'boss', reason: 'x' }))).toBe('BAD_REQUEST');
    await outsider.mutate('reassign', { id, to: 'left', reason: 'It has the data now.' });
    expect(await inbox(admin)).toEqual([]);
    await reply(left, await left.take());
    expect(await taskOf(asker, id)).toEqual({ state: 'COMPLETED' });
    expect(await admin.ask('{ events(types: ["delivery.reassigned"]) { actor reason } }')).toEqual([
      { actor: 'outsider', reason: 'It has the data now.' },
    ]);
    expect(await codeOf(oncall.mutate('reassign', { id, reason: 'x' }))).toBe('TASK_CLOSED');
  });

  test('still times out while it waits for a person', async () => {
    const { admin, asker, left } = await desk({ escalate: { team: 'risk' }, deadline: '2s' });
    const id = await asker.send({ contract: ASK });

    await left.nack((await left.take()).lease, 'No.', false);

    expect(await endOf(asker, id)).toEqual({ state: 'TIMED_OUT' });
    expect(await admin.ask('{ inbox { kind } }')).toEqual([{ kind: 'DEAD_LETTER' }]);
  });
});

test('a task that is reassigned is taken from its holder', async () => {
  const { asker, left, right, oncall, outsider } = await desk();
  const id = await asker.send({ contract: ASK });
  const first = await left.take();

  const codes = await Promise.all(
    [outsider, asker].map((who) => codeOf(who.mutate('reassign', { id, reason: 'Mine.' }))),
  );
  await oncall.mutate('reassign', { id, to: 'right', reason: 'left is stuck.' });

  expect(codes).toEqual(['NOT_FOUND', 'FORBIDDEN']);
  expect([await codeOf(reply(left, first)), await left.claim(), await right.message(id)]).toEqual([
    'LEASE_LOST',
    [],
    null,
  ]);
  expect(await right.claim()).toMatchObject([{ attempt: 1 }]);
});

test('priority puts a message ahead, and what its handler sends inherits it', async () => {
  const { boss, asker, left } = await desk();
  const [usual, urgent] = [await boss.send({ contract: JOB }), await boss.send({ contract: JOB, priority: 5 })];
  const earlier = await asker.send({ contract: ASK, priority: 4 });

  const jobs = await asker.claim();
  const child = await asker.send({ contract: ASK, parents: [urgent] }, jobs[0]!.lease);

  expect(jobs.map(({ message }) => message.id)).toEqual([urgent, usual]);
  expect((await left.claim()).map(({ message }) => message.id)).toEqual([child, earlier]);
});

test('a request and its reply both show in the graph and in the traffic', async () => {
  const { admin, asker, left } = await desk();
  await admin.apply({ agents: [{ name: 'left', team: 'risk', reads: [ASK] }] });
  await asker.send({ contract: ASK });
  await reply(left, await left.take());

  const traffic = await admin.ask(
    '{ traffic(from: "2000-01-01T00:00:00Z", to: "2999-01-01T00:00:00Z") { sender reader contract } }',
  );
  const dependents = await admin.ask(
    '{ dependents(agent: "right") { agent relation depth breaks standIns contracts } }',
  );

  expect(traffic).toEqual([
    { sender: 'asker', reader: 'left', contract: ASK },
    { sender: 'left', reader: 'asker', contract: SCORE },
  ]);
  expect(dependents.filter(({ agent }: any) => agent === 'asker')).toEqual([
    { agent: 'asker', relation: 'DOWNSTREAM', depth: 1, breaks: false, standIns: ['left'], contracts: [SCORE] },
    { agent: 'asker', relation: 'UPSTREAM', depth: 1, breaks: false, standIns: ['left'], contracts: [ASK] },
  ]);
});
