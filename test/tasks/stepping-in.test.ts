import { describe, expect, test } from 'vitest';
import { erasable } from '#log';
import { messageCancelled } from '../../libs/runs/events.js';
import { runHub, runPeer, sharedHub } from '../harness/hub.js';
import { testOnPostgres } from '../harness/scratch.js';
import { BATCH, type RawClient } from '../protocol/raw-client.js';
import { idOf } from '../protocol/raw-wire.js';
import { codeOf, connected } from '../protocol/scene.js';
import { ASK, desk, endOf, JOB, reply, taskOf, via } from './desk.js';

const reason = 'The customer withdrew.';
const statesOf = (admin: RawClient, ...ids: string[]) =>
  Promise.all(ids.map(async (id) => (await admin.statusOf(id))[0]!.state));

describe('cancelling a message', () => {
  test('ends all three levels below it, signals every handler, and lets nothing follow', async () => {
    const { admin, boss, asker, left, right, oncall } = await desk();
    const streamOf = (client: RawClient) =>
      connected(client).subscribe(`subscription { deliveries(holding: []) { lost ... on DeliveryBatch ${BATCH} } }`);
    const streams = [streamOf(asker), streamOf(left), streamOf(right)];
    const taken = async (level: number) => (await streams[level]!.next()).deliveries[0];
    const root = await boss.send({ contract: JOB });
    const job = await taken(0);
    const child = await asker.send({ contract: ASK, parents: [root], to: 'left' }, job.lease);
    const task = await taken(1);
    const grandchild = await left.send({ contract: ASK, parents: [child], to: 'right' }, task.lease);
    const subtask = await taken(2);

    await oncall.mutate('cancel', { id: root, reason });

    expect(await Promise.all(streams.map(async (stream) => (await stream.next()).lost))).toEqual(
      [job, task, subtask].map(({ lease }) => [lease]),
    );
    expect(await taskOf(left, grandchild, 'state reason')).toEqual({ state: 'CANCELLED', reason });
    expect(await statesOf(admin, root, child, grandchild)).toEqual(Array(3).fill('CANCELLED'));
    expect([
      await codeOf(asker.finish(job, { contract: ASK })),
      await codeOf(reply(right, subtask)),
      await codeOf(left.send({ contract: ASK, parents: [grandchild] })),
    ]).toEqual(['LEASE_LOST', 'TASK_CLOSED', 'CANCELLED']);
    await oncall.mutate('cancel', { id: child, reason: 'Again.' });
    expect(await admin.ask('{ events(types: ["message.cancelled"]) { actor reason } }')).toEqual([
      { actor: 'oncall', reason },
    ]);
  });

  test('follows first parents, spares the rest of the run, and takes dead letters out of the inbox', async () => {
    const { admin, boss, asker } = await desk();
    const root = await boss.send({ contract: JOB });
    await asker.take();
    const ask = (...parents: string[]) => asker.send({ contract: ASK, parents });
    const [doomed, sibling] = [await ask(root), await ask(root)];
    const [below, citing] = [await ask(doomed, sibling), await ask(sibling, doomed)];
    const dead = await asker.send({ contract: ASK, parents: [below], to: 'boss' });

    await asker.mutate('cancel', { id: doomed, reason });

    expect(await statesOf(admin, root, sibling, citing)).toEqual(['LEASED', 'QUEUED', 'QUEUED']);
    expect(await statesOf(admin, doomed, below, dead)).toEqual(Array(3).fill('CANCELLED'));
    expect([await taskOf(asker, dead), await admin.ask('{ inbox { kind } }')]).toEqual([{ state: 'FAILED' }, []]);
    expect([await codeOf(ask(citing, below)), await codeOf(ask(below, citing))]).toEqual(['ok', 'CANCELLED']);
  });

  test('is for its sender and for the responders who see it, and needs a reason', async () => {
    const { boss, asker, left, outsider } = await desk();
    const id = await boss.send({ contract: JOB });
    await asker.take();
    const cancel = (client: RawClient, why = reason) => codeOf(client.mutate('cancel', { id, reason: why }));

    expect([
      await cancel(asker),
      await cancel(left),
      await cancel(outsider),
      await cancel(boss, ' '),
      await cancel(boss),
    ]).toEqual(['FORBIDDEN', 'NOT_FOUND', 'NOT_FOUND', 'BAD_REQUEST', 'ok']);
  });

  test('whose hub stopped after the one event fences at once, and is finished by a sweep, in chunks', async () => {
    const { namespace, admin, boss, asker } = await desk();
    const root = boss.compose({ contract: JOB });
    const [{ id, position }] = await boss.publish([root]);
    await asker.take();
    const children = Array.from({ length: 5 }, () =>
      Array.from({ length: 128 }, () => asker.compose({ contract: ASK, parents: [id] })),
    );
    await Promise.all(children.map((batch) => asker.publish(batch)));
    const last = idOf(children[4]![127]!);

    const body = erasable({ reason });
    const data = { id, message: Number(position), run: Number(position), digest: body.digest };
    const { log } = await sharedHub();
    await log.submit(
      { namespace, name: 'admin' },
      { plan: () => ({ decide: (decision) => decision.append(messageCancelled, data, body) }) },
    );

    expect(await codeOf(asker.send({ contract: ASK, parents: [last] }))).toBe('CANCELLED');
    await expect.poll(() => admin.events('types: ["cancellation.completed"]')).toHaveLength(1);
    expect(await admin.events('types: ["delivery.cancelled"], first: 1000')).toHaveLength(641);
  });

  test('bars a redrive from its one event on', async () => {
    const { namespace, admin, boss } = await desk();
    const [{ id, position }] = await boss.publish([boss.compose({ contract: JOB, to: 'right' })]);
    await admin.apply({ agents: [{ name: 'right', team: 'risk', reads: [ASK, JOB] }] });
    const body = erasable({ reason });
    const data = { id, message: Number(position), run: Number(position), digest: body.digest };
    const { log } = await sharedHub();

    await log.submit(
      { namespace, name: 'admin' },
      { plan: () => ({ decide: (decision) => decision.append(messageCancelled, data, body) }) },
    );

    // The second is what it gets where the sweep came first.
    expect(await admin.mutate('redrive', { ids: [position] })).toMatchObject([
      { code: expect.stringMatching(/^(CANCELLED|NOT_FOUND)$/) },
    ]);
  });

  testOnPostgres('that races its completion on another hub leaves one end state, and no output after it', async () => {
    const hub = await runHub();
    const peer = await runPeer(hub);
    const { admin, asker, left } = await desk({}, {}, hub);
    const holder = via(peer, left);

    for (let round = 0; round < 100; round++) {
      const id = await asker.send({ contract: ASK });
      const task = await holder.take();
      // A cancel takes more round trips than an ack, so every other ack first waits for a few of its own.
      const complete = async () => {
        for (let wait = round % 4; wait > 0; wait--) await holder.position();
        return codeOf(reply(holder, task));
      };
      const [acked] = await Promise.all([complete(), asker.mutate('cancel', { id, reason })]);
      const { state, reply: answer } = await endOf(asker, id, 'state reply { id }');
      expect([acked, state, answer !== null]).toEqual(
        acked === 'ok' ? ['ok', 'COMPLETED', true] : ['TASK_CLOSED', 'CANCELLED', false],
      );
    }

    const events = await admin.events('types: ["task.ended", "message.cancelled", "message.published"], first: 1000');
    expect(events.filter(({ type }) => type === 'task.ended')).toHaveLength(100);
    const cancelled = new Set<number>();
    for (const { type, data } of events) {
      if (type === 'message.cancelled') cancelled.add(data.message);
      expect(cancelled).not.toContain(data.replyTo);
    }
  });
});

describe('a pause', () => {
  test('of an agent stops what goes to it and what comes from it, until it is resumed', async () => {
    const { admin, asker, left, right, oncall, outsider } = await desk();
    const set = (field: string, agent: string, by = oncall) => by.mutate(field, { agent, reason });
    const [first, second] = [await asker.send({ contract: ASK }), await asker.send({ contract: ASK })];
    expect(await codeOf(set('pause', 'left', outsider))).toBe('FORBIDDEN');

    expect([await set('pause', 'left'), await set('pause', 'left')]).toEqual([true, false]);
    expect([await left.claim(), await right.claim({ max: 1 })]).toMatchObject([[], [{ message: { id: first } }]]);
    await set('pause', 'asker');
    const third = await asker.send({ contract: ASK });
    expect(await right.claim()).toEqual([]);
    await expect.poll(() => statesOf(admin, second, third)).toEqual(['HELD', 'HELD']);
    expect(await admin.ask('{ pauses { agent run } }')).toEqual([
      { agent: 'left', run: null },
      { agent: 'asker', run: null },
    ]);
    expect(await outsider.ask('{ pauses { agent } }')).toEqual([]);

    const waiting = left.take();
    await Promise.all([set('resume', 'left'), set('resume', 'asker')]);
    expect([second, third]).toContain((await waiting).message.id);
    expect(await admin.ask('{ events(types: ["agent.paused"], first: 1) { actor reason } }')).toEqual([
      { actor: 'oncall', reason },
    ]);
  });

  test('that has ended leaves no hold on a dead letter that is redriven before the sweep', async () => {
    const { admin, boss, right } = await desk();
    await admin.mutate('pause', { agent: 'boss', reason });
    const [{ position }] = await boss.publish([boss.compose({ contract: JOB, to: 'right' })]);
    await admin.apply({ agents: [{ name: 'right', team: 'risk', reads: [ASK, JOB] }] });

    await admin.ask(`mutation { resume(agent: "boss", reason: "Fixed.") redrive(ids: ["${position}"]) }`);

    expect(await right.claim()).toHaveLength(1);
  });

  test('of a run holds its messages, old and new, and not those behind them in the queue', async () => {
    const { admin, boss, asker, left, oncall } = await desk();
    const root = await boss.send({ contract: JOB });
    const job = await asker.take();
    const queued = await asker.send({ contract: ASK, parents: [root] });
    const other = await asker.send({ contract: ASK });

    await oncall.mutate('pause', { run: queued, reason });
    const [output] = await asker.finish(job, { contract: ASK });

    expect((await left.take()).message.id).toBe(other);
    await expect.poll(() => statesOf(admin, queued, output!)).toEqual(['HELD', 'HELD']);
    expect(await boss.ask(`{ run(id: "${root}") { paused } }`)).toEqual({ paused: true });
    await oncall.mutate('resume', { run: root, reason });
    await expect.poll(() => statesOf(admin, queued, output!)).toEqual(['QUEUED', 'QUEUED']);
    expect(await codeOf(oncall.mutate('pause', { run: root, agent: 'left', reason }))).toBe('BAD_REQUEST');
  });
});
