import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { runHub, runPeer } from '../harness/hub.js';
import { testOnPostgres } from '../harness/scratch.js';
import { codesOf, type RawClient } from '../protocol/raw-client.js';
import { idOf, type Members } from '../protocol/raw-wire.js';
import { codeOf, contract, scene } from '../protocol/scene.js';
import { ASK, desk, endOf, JOB, reply, taskOf, via } from './desk.js';

const [DRAFT, REVIEW] = ['draft@1', 'review@1'];

const runOf = (client: RawClient, id: string, fields: string) =>
  client.ask(`query ($id: ID!) { run(id: $id) { ${fields} } }`, { id });

/** Two agents that pass work back and forth, in new words each time, for this many messages or until they are refused. */
async function bounce(terms: Members, count: number) {
  const { admin, writer, critic } = await scene({
    contracts: [contract(DRAFT, terms), contract(REVIEW)],
    agents: { writer: { sends: [DRAFT], reads: [REVIEW] }, critic: { team: 'risk', sends: [REVIEW], reads: [DRAFT] } },
  });
  const root = await writer.send({ contract: DRAFT });
  for (let sent = 1; sent < count; sent++) {
    const [agent, ref] = sent % 2 ? [critic, REVIEW] : [writer, DRAFT];
    const refusal = await agent
      .finish(await agent.take(), { contract: ref, payload: { text: `wording ${sent}` } })
      .then(
        () => undefined,
        (error) => error,
      );
    if (refusal) return { admin, root, sent, refusal };
  }
  return { admin, root, sent: count };
}

test('a loop that nobody gave a budget stops at the default, is named, and is put on the record', async () => {
  const { admin, root, sent, refusal } = await bounce({}, Infinity);

  expect(sent).toBe(250);
  expect(refusal).toMatchObject({
    code: 'BUDGET_EXCEEDED',
    message: expect.stringContaining('writer -> critic -> writer'),
    details: { limit: 'hops', max: 250, loop: ['writer', 'critic', 'writer'], run: root },
  });
  expect(await runOf(admin, root, 'stopReason used { messages }')).toEqual({
    stopReason: 'hops',
    used: { messages: 250 },
  });
  expect(await admin.events('types: ["run.exhausted"]')).toMatchObject([{ data: { id: root, limit: 'hops' } }]);
});

test('a review of five rounds completes within the budget that stops a longer one', async () => {
  const terms = { budget: { hops: 10 } };

  const [five, endless] = [await bounce(terms, 10), await bounce(terms, Infinity)];

  expect([five.refusal, await runOf(five.admin, five.root, 'stopReason')]).toEqual([undefined, { stopReason: null }]);
  expect(endless).toMatchObject({ sent: 10, refusal: { code: 'BUDGET_EXCEEDED' } });
});

testOnPostgres("children that each spawn two more, on two hubs, never exceed their root's budget", async () => {
  const hub = await runHub();
  const peer = await runPeer(hub);
  const { admin, boss, spawner } = await scene(
    {
      contracts: [contract(JOB, { budget: { messages: 50 } }), contract(DRAFT, { budget: { messages: 1_000_000 } })],
      agents: { boss: { sends: [JOB] }, spawner: { reads: [JOB, DRAFT], sends: [DRAFT], startsRuns: false } },
    },
    hub,
  );
  const root = await boss.send({ contract: JOB });
  const work = async (client: RawClient) => {
    const claimed = await client.claim({ max: 4 });
    await Promise.all(
      claimed.map(async ({ lease, message }) => {
        const spawn = () => codeOf(client.send({ contract: DRAFT, parents: [message.id] }, lease));
        await Promise.all([spawn(), spawn()]);
        await client.ack([{ lease }]);
      }),
    );
    return claimed.length;
  };

  while (Math.max(...(await Promise.all([work(spawner), work(via(peer, spawner))]))) > 0);

  expect(await admin.events('types: ["message.published"]')).toHaveLength(50);
  expect(await admin.events('types: ["run.exhausted"]')).toHaveLength(1);
  expect(await runOf(admin, root, 'stopReason left { messages }')).toEqual({
    stopReason: 'messages',
    left: { messages: 0 },
  });
});

test('an agent that may not start runs cannot escape into a new one, or into a newer one', async () => {
  const { boss, spawner } = await scene({
    contracts: [contract(JOB), contract(DRAFT, { requireReader: false })],
    agents: { boss: { sends: [JOB] }, spawner: { reads: [JOB], sends: [DRAFT], startsRuns: false } },
  });
  const [old, newer] = [await boss.send({ contract: JOB }), await boss.send({ contract: JOB })];
  const [held, done] = await spawner.claim();
  await spawner.finish(done!);
  const send = (parents: string[], lease?: string) => codeOf(spawner.send({ contract: DRAFT, parents }, lease));

  expect([
    await send([]),
    await send([], held!.lease),
    await send([old]),
    await send([newer, old], held!.lease),
  ]).toEqual(Array(4).fill('FORBIDDEN'));
  expect([await send([newer], done!.lease), await send([old, newer], held!.lease)]).toEqual(['LEASE_LOST', 'ok']);
});

test('the messages of one call cannot spend the same budget, even where each is the parent of the next', async () => {
  const { admin, boss } = await scene({
    contracts: [contract(JOB, { budget: { messages: 3 }, requireReader: false })],
    agents: { boss: { sends: [JOB] } },
  });
  const root = boss.compose({ contract: JOB });
  const child = boss.compose({ contract: JOB, parents: [idOf(root)] });
  const rest = [1, 2].map(() => boss.compose({ contract: JOB, parents: [idOf(child)] }));

  expect(codesOf(await boss.publish([root, child, ...rest]))).toEqual(['ok', 'ok', 'ok', 'BUDGET_EXCEEDED']);
  expect(await runOf(admin, idOf(child), 'stopReason')).toEqual({ stopReason: 'messages' });
});

test('spending counts once for each report, across retries, and a handler sees what is left', async () => {
  const { boss, asker } = await desk({}, { budget: { tokens: 1000, cost: 0.3 } });
  const root = await boss.send({ contract: JOB });
  const spend = (lease: string, usage: Members) =>
    asker.mutate('usage', { lease, id: randomUUID(), ...usage }, '{ tokens cost hops timeMs }');
  const first = await asker.take();
  const report = { id: randomUUID(), tokens: 400, cost: 0.1 };
  await Promise.all([spend(first.lease, report), spend(first.lease, report)]);
  await asker.nack(first.lease, 'again');
  const { lease } = await asker.take();

  expect(await spend(lease, { cost: 0.1 })).toEqual({ tokens: 600, cost: 0.1, hops: 249, timeMs: null });
  const wrong = [{ tokens: -1 }, { tokens: 0.5 }, { cost: -1 }, { id: 'mine' }];
  expect(await Promise.all(wrong.map((usage) => codeOf(spend(lease, usage))))).toEqual(Array(4).fill('BAD_REQUEST'));
  expect(await codeOf(spend(first.lease, { tokens: 1 }))).toBe('LEASE_LOST');
  expect(await codeOf(asker.send({ contract: ASK, parents: [root] }))).toBe('ok');
  expect(await spend(lease, { cost: 0.1 })).toMatchObject({ cost: 0 });
  expect(await runOf(asker, root, 'stopReason')).toEqual({ stopReason: 'cost' });
  await expect(asker.send({ contract: ASK, parents: [root] })).rejects.toMatchObject({
    details: { limit: 'cost', max: 0.3 },
  });
});

test('a run stops after its time', async () => {
  const { boss, asker } = await desk({}, { budget: { time: '1ms' } });
  const root = await boss.send({ contract: JOB });

  await expect(asker.finish(await asker.take(), { contract: ASK })).rejects.toMatchObject({
    details: { limit: 'timeMs', loop: [] },
  });
  expect(await runOf(boss, root, 'stopReason left { timeMs }')).toEqual({ stopReason: 'timeMs', left: { timeMs: 0 } });
});

test('research stops after rounds in a row with no new source', async () => {
  const { boss, asker } = await desk({}, { budget: { staleRounds: 2 } });
  const root = await boss.send({ contract: JOB });
  const { lease } = await asker.take();

  const left = [];
  for (const sources of [['a', 'b'], ['b'], ['a', 'c'], [], ['c', 'a']]) {
    left.push((await asker.mutate('usage', { lease, id: randomUUID(), sources }, '{ staleRounds }')).staleRounds);
  }

  expect(left).toEqual([2, 1, 2, 1, 0]);
  expect(await runOf(boss, root, 'stopReason')).toEqual({ stopReason: 'staleRounds' });
  await asker.mutate('usage', { lease, id: randomUUID(), sources: ['late'] }, '{ staleRounds }');
  expect(await codeOf(asker.send({ contract: ASK, parents: [root] }))).toBe('BUDGET_EXCEEDED');
});

test('the open tasks of an exhausted run still reply, and a partial reply is not called complete', async () => {
  const { boss, asker, left } = await desk({ conditions: { scored: 'has(reply.risk)' } }, { budget: { messages: 3 } });
  const root = await boss.send({ contract: JOB });
  await asker.take();
  const ask = () => asker.send({ contract: ASK, parents: [root] });
  const [whole, partial] = [await ask(), await ask()];
  expect(await codeOf(ask())).toBe('BUDGET_EXCEEDED');
  const tasks = await left.claim();

  await reply(left, tasks[0]!, { risk: 1 });
  const id = await reply(left, tasks[1]!, { claimId: 'so far' });

  expect(await taskOf(asker, whole)).toEqual({ state: 'COMPLETED' });
  expect(await endOf(asker, partial, 'state reason reply { id }')).toEqual({
    state: 'DECLINED',
    reason: expect.stringContaining('scored'),
    reply: { id },
  });
});

test.each([{ hops: 1 }, { messages: 1 }])(
  'a task that just fits %j is still held to its conditions',
  async (budget) => {
    const { asker, left } = await desk({ conditions: { scored: 'has(reply.risk)' }, budget });
    await asker.send({ contract: ASK });

    expect(await codeOf(reply(left, await left.take()))).toBe('CONTRACT_VIOLATION');
  },
);

test('a partial reply after the time of its run puts the stop on the record', async () => {
  const { asker, left } = await desk({ conditions: { scored: 'has(reply.risk)' }, budget: { time: '1ms' } });
  const id = await asker.send({ contract: ASK });

  await reply(left, await left.take());

  expect([await taskOf(asker, id), await runOf(asker, id, 'stopReason')]).toEqual([
    { state: 'DECLINED' },
    { stopReason: 'timeMs' },
  ]);
});
