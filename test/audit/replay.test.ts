import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { sharedHub } from '../harness/hub.js';
import { rowsRead, statementsFor } from '../harness/statements.js';
import { fullHistory } from '../history/index.js';
import { approve, CLAIM, inAnHour, insurer, LARGE, PAYOUT } from '../policy/insurer.js';
import type { RawClient } from '../protocol/raw-client.js';
import { codeOf, contract, pipeline, RAW, scene } from '../protocol/scene.js';
import { ASK, desk, JOB, reply } from '../tasks/desk.js';

const MESSAGE = 'id position contract header body marks deliveries { reader state attempts holds }';
const TASK = `id state holder priority deadline reason message { ${MESSAGE} } reply { id } updates { kind text }`;
const APPROVAL = `id state requirements { rule } answers { by approved reason } message { ${MESSAGE} }`;
const RUN = 'id stopReason paused budget { hops tokens } used { messages tokens cost }';
const REGISTRY = `agents { name team sends reads { contract } retired keys { kid status validUntil } }
  contracts { name version owner schema leaseMs retired } policy { version rules { name when outcome } }`;
const dependentsOf = (agent: string) =>
  `dependents(agent: "${agent}") { agent team relation depth path contracts declared breaks standIns }`;

const ask = async (client: RawClient, fields: string) => {
  const { data, errors } = await client.request(`{ ${fields} }`);
  expect(errors).toBeUndefined();
  return data;
};
const asOf = async (client: RawClient, position: string, fields: string) =>
  (await ask(client, `asOf(position: "${position}") { ${fields} }`)).asOf;
const stateOf = (id: string) =>
  `run(id: "${id}") { ${RUN} messages { ${MESSAGE} } tasks { ${TASK} } approvals { ${APPROVAL} } }`;

/** The same as `stateOf`, from the live queries. Every message below the first must be in its run. */
async function liveState(client: RawClient, root: string) {
  const { run, lineage } = await ask(
    client,
    `run(id: "${root}") { ${RUN} }
    lineage(id: "${root}", direction: DOWN) { messages { ${MESSAGE} authority { approvals { ${APPROVAL} } } } }`,
  );
  const all: any[] = lineage.messages;
  const tasks = await ask(client, all.map(({ id }, index) => `t${index}: task(id: "${id}") { ${TASK} }`).join(' '));
  return {
    run: {
      ...run,
      messages: all.map((message) => ({ ...message, authority: undefined })),
      tasks: Object.values(tasks).filter(Boolean),
      approvals: all.flatMap(({ authority }) => authority.approvals),
    },
  };
}

/** Notes a live answer after each step, and at the end asks for each again by its position. */
function diary(admin: RawClient, live: () => Promise<unknown>, past: string) {
  const pages: [string, unknown][] = [];
  return {
    note: async () => void pages.push([await admin.position(), await live()]),
    recall: async () => {
      // Each step must have changed the answer, or a wrong position could pass.
      expect(new Set(pages.map(([, answer]) => JSON.stringify(answer))).size).toBe(pages.length);
      const replayed = [];
      for (const [position] of pages) replayed.push(await asOf(admin, position, past));
      return { replayed, noted: pages.map(([, answer]) => answer) };
    },
  };
}

test('the events of a run are those of its messages, whichever of them names it', async () => {
  const { admin, intake, extractor } = await pipeline();
  const [root, other] = [await intake.send({ contract: RAW }), await intake.send({ contract: RAW })];
  const [child] = await extractor.finish(await extractor.take(), { contract: 'claims.extracted@1' });
  await intake.send({ contract: RAW, parents: [other, root] });
  const story = async (client: RawClient, args: string) =>
    (await client.events(args)).map(({ type, data }) => `${type} ${data.id}`);

  const events = await admin.events(`run: "${child}"`);

  const all = await admin.events();
  expect(events).toEqual(all.filter(({ data }) => data.id === root || data.id === child));
  expect(events).toHaveLength(4);
  expect(await admin.events(`run: "${root}", after: "${events[0]!.position}", first: 2`)).toEqual(events.slice(1, 3));
  expect(await story(admin, `run: "${root}", types: ["delivery.acked"]`)).toEqual([`delivery.acked ${root}`]);
  expect(await story(intake, `run: "${root}"`)).not.toContain(`message.published ${child}`);
  expect(await codeOf(intake.events(`run: "${child}"`))).toBe('NOT_FOUND');
  expect(await codeOf(admin.events('run: "\\u0000"'))).toBe('NOT_FOUND');
});

test('the registry and the graph as of a position are what was answered then', async () => {
  const { admin, intake, decider } = await insurer();
  const fields = `${REGISTRY} pauses { agent } ${dependentsOf('intake')}`;
  const { note, recall } = diary(admin, () => ask(admin, fields), fields);
  const steps = [
    () => admin.apply({ policies: [LARGE] }),
    () => admin.apply({ agents: [{ name: 'Watcher', team: 'x', reads: [CLAIM] }] }),
    // It has had no message yet, so it leaves the graph.
    () => admin.apply({ agents: [{ name: 'Watcher', team: 'x', reads: [] }] }),
    () => admin.apply({ agents: [{ name: 'Watcher', team: 'y', reads: [CLAIM] }] }),
    async () => {
      await intake.send({ contract: CLAIM });
      await admin.apply({ agents: [{ name: 'Watcher', team: 'z', reads: [] }] }, 'It is done.');
    },
    async () => {
      await admin.apply({ agents: [{ name: 'Watcher', team: 'z', reads: [CLAIM] }] });
      await intake.send({ contract: CLAIM });
    },
    () => admin.mutate('pause', { agent: 'payer', reason: 'Wait.' }),
    () => admin.apply({ contracts: [contract(CLAIM, { lease: '1m' }), contract('claim@2')] }),
    () => admin.apply({ policies: [{ name: 'large-payout', retired: true }] }),
    () => admin.mutate('retireKey', { kid: decider.key.kid }, '{ kid }'),
  ];

  await note();
  for (const step of steps) await step().then(note);

  const answers = await recall();
  expect(answers.replayed).toEqual(answers.noted);
});

test("a run's messages, deliveries and tasks as of a position are what was answered then", async () => {
  const { admin, boss, asker, left } = await desk();
  const root = await boss.send({ contract: JOB });
  const { note, recall } = diary(admin, () => liveState(admin, root), stateOf(root));
  const noted = async <T>(step: Promise<T>) => (await Promise.all([step, step.then(note)]))[0];

  await note();
  const { lease } = await noted(asker.take());
  const id = await noted(asker.send({ contract: ASK, parents: [root] }, lease));
  await noted(left.nack((await noted(left.take())).lease, 'Not yet.'));
  const task = await noted(left.take());
  const question = randomUUID();
  await noted(left.mutate('ask', { lease: task.lease, id: question, text: 'Which?' }));
  await noted(asker.mutate('answer', { task: id, question, text: 'That.' }));
  await noted(reply(left, task));
  await noted(asker.mutate('usage', { lease, id: randomUUID(), tokens: 10 }, '{ tokens }'));
  await noted(asker.ack([{ lease }]));
  await noted(admin.mutate('pause', { run: root, reason: 'Wait.' }));

  const answers = await recall();
  expect(answers.replayed).toEqual(answers.noted);
});

test("a run's approvals as of a position are what was answered then", async () => {
  const { admin, intake, decider, ann, bob } = await insurer([{ ...LARGE, approvers: 2 }]);
  const root = await intake.send({ contract: CLAIM });
  const { note, recall } = diary(admin, () => liveState(admin, root), stateOf(root));

  const [held] = await decider.finish(await decider.take(), { contract: PAYOUT, payload: { amountCents: 900_000 } });
  await note();
  for (const approver of [ann, bob]) await approve(approver, held!).then(note);

  const answers = await recall();
  expect(answers.replayed).toEqual(answers.noted);
});

test('as of now, every run of a history with every type of event is as the live queries have it', async () => {
  const { admin } = await fullHistory();
  const { events } = await admin.request<any>('{ events(types: ["message.published"], first: 10000) { data } }');
  const runs = new Map<number, string[]>();
  for (const { data } of events) runs.set(data.run, [...(runs.get(data.run) ?? []), data.id]);
  expect(runs.size).toBeGreaterThan(10);

  const { asOf: past, ...live } = await admin.request<any>(`{ ${REGISTRY} asOf { ${REGISTRY} } }`);
  expect(past).toEqual(live);
  for (const ids of runs.values()) {
    const sample = ids.slice(0, 8);
    const each = sample.map(
      (id, n) => `m${n}: message(id: "${id}") { ${MESSAGE} } t${n}: task(id: "${id}") { ${TASK} }`,
    );
    const answer = await admin.request<any>(
      `{ asOf { ${stateOf(ids[0]!)} } run(id: "${ids[0]}") { ${RUN} } ${each.join(' ')} }`,
    );
    const { run } = answer.asOf;
    expect(run).toMatchObject(answer.run);
    expect(run.messages.map(({ id }: any) => id)).toEqual(ids);
    expect(run.messages.slice(0, 8)).toEqual(sample.map((_, n) => answer[`m${n}`]));
    expect(run.tasks.filter(({ id }: any) => sample.includes(id))).toEqual(
      sample.flatMap((_, n) => answer[`t${n}`] ?? []),
    );
  }
});

test('a task whose waiter is in another run is replayed without that run', async () => {
  const { admin, boss, asker, left } = await desk();
  await boss.send({ contract: JOB });
  await boss.send({ contract: JOB });
  const [waiting, parent] = [await asker.take(), await asker.take()];
  const id = await asker.send({ contract: ASK, parents: [parent.message.id, waiting.message.id] }, waiting.lease);
  await reply(left, await left.take());

  const { asOf: now } = await ask(admin, `asOf { ${stateOf(id)} run(id: "${id}") { inputs { id } } }`);

  const { inputs, ...run } = now.run;
  expect({ run }).toEqual(await liveState(admin, parent.message.id));
  expect(inputs).toEqual([{ id: parent.message.id }, { id: waiting.message.id }]);
});

test('a time stands for the last event at or before it, and a moment that cannot be is refused', async () => {
  const { admin, intake } = await pipeline();
  const before = await admin.position();
  const root = await intake.send({ contract: RAW });
  const events = await admin.events();
  const at = async (time: string) => (await ask(admin, `asOf(time: "${time}") { position }`)).asOf.position;

  for (const event of events) expect(await at(event.at)).toBe(events.findLast((e) => e.at <= event.at)!.position);
  expect(await at('2999-01-01T00:00:00Z')).toBe(await admin.position());
  expect(await ask(admin, 'asOf(time: "1999-01-01T00:00:00Z") { position at agents { name } }')).toEqual({
    asOf: { position: '0', at: null, agents: [] },
  });
  expect(await asOf(admin, before, `run(id: "${root}") { id }`)).toEqual({ run: null });
  const refusal = (args: string, fields = 'position') => codeOf(admin.ask(`{ asOf(${args}) { ${fields} } }`));
  expect(await refusal('position: "9999"')).toBe('NOT_FOUND');
  expect(await refusal('position: "1", time: "2999-01-01T00:00:00Z"')).toBe('BAD_REQUEST');
  expect(await refusal('position: "1"', dependentsOf('intake'))).toBe('NOT_FOUND');
});

test("the past is read with the caller's present rights", async () => {
  const { admin, sender, stranger, was, is } = await scene({
    contracts: [contract(RAW, { requireReader: false })],
    agents: { sender: { sends: [RAW] }, stranger: {} },
    operators: { was: { roles: ['auditor'] }, is: { roles: ['approver'] } },
  });
  const root = await sender.send({ contract: RAW, key: 'k' });
  const then = await admin.position();
  const body = `run(id: "${root}") { messages { body } }`;
  const byKey = (client: RawClient) => client.ask('{ why(key: "k") { id } }');
  const role = (name: string, more: object) => admin.apply({ operators: [{ name, ...more }] });
  await role('was', { roles: ['architect'] });
  await role('is', { roles: ['auditor'] });

  expect(await asOf(is, then, body)).toEqual({ run: { messages: [{ body: expect.stringContaining('"k"') }] } });
  expect(await asOf(was, then, body)).toEqual({ run: { messages: [{ body: null }] } });
  expect(await asOf(stranger, then, body)).toEqual({ run: null });
  expect(await Promise.all([is, sender, was, stranger].map(byKey))).toEqual([[{ id: root }], [{ id: root }], [], []]);
  for (const fields of ['agents { name }', 'contracts { name }', 'policy { version }', dependentsOf('sender')]) {
    expect(await codeOf(sender.ask(`{ asOf(position: "${then}") { ${fields} } }`))).toBe('FORBIDDEN');
  }
  await role('is', { roles: ['auditor'], teams: ['intake'] });
  for (const client of [is, was, sender]) {
    expect(await codeOf(client.ask(`{ bundle(run: "${root}", size: "${then}") { entry } }`))).toBe('FORBIDDEN');
  }
});

test("an agent's record of a run has only its own part", async () => {
  const { intake, decider, payer } = await insurer();
  const root = await intake.send({ contract: CLAIM, key: 'k', payload: { secret: 1 } });
  const [payout] = await decider.finish(await decider.take(), { contract: PAYOUT, key: 'k' });
  await payer.take();

  const records = await payer.ask(`{ why(key: "k") { contracts inputs { id body deliveries { reader } } messages { id }
    attempts { reader } rulings { messageId } signers { messageIds } } }`);

  expect(records).toEqual([
    {
      contracts: [PAYOUT],
      inputs: [{ id: root, body: null, deliveries: [] }],
      messages: [{ id: payout }],
      attempts: [{ reader: 'payer' }],
      rulings: [{ messageId: payout }],
      signers: [{ messageIds: [payout] }],
    },
  ]);
});

async function questions() {
  const cast = await insurer([LARGE], { intake: { delegates: ['*'] } });
  const { admin, intake, decider } = cast;
  const grant = { subject: 'p-1', actions: ['*'], until: inAnHour() };
  const root = await intake.send({ contract: CLAIM, key: 'k', grant });
  const then = await admin.position();
  await decider.finish(await decider.take(), { contract: PAYOUT, payload: { amountCents: 900_000 } });
  const all = () => [
    `events(run: "${root}") { position }`,
    `asOf(position: "${then}") { ${REGISTRY} ${dependentsOf('intake')} ${stateOf(root)} }`,
    `asOf(time: "2999-01-01T00:00:00Z") { ${REGISTRY} ${dependentsOf('intake')} ${stateOf(root)} }`,
    `why(key: "k") { inputs { body } signers { key { kid } } attempts { reason } approvals { id }
      messages { authority { grants { id } } effects { key } } }`,
    `bundle(run: "${root}", size: "${then}") { entry proof }`,
  ];
  return { ...cast, all };
}

test('reading history writes nothing and delivers nothing', async () => {
  const { admin, intake, namespace, all } = await questions();
  const queued = await intake.send({ contract: CLAIM, key: 'k' });
  const position = await admin.position();

  const sent = await statementsFor((await sharedHub()).log.database, namespace, async () => {
    for (const question of all()) await ask(admin, question);
  });

  expect(sent.filter(({ text }) => /^\s*(INSERT|DELETE|UPDATE (?!heads))/.test(text))).toEqual([]);
  expect(await admin.position()).toBe(position);
  expect(await admin.statusOf(queued)).toEqual([{ reader: 'decider', state: 'QUEUED', attempts: 0 }]);
});

test('no question reads more rows for the traffic of other runs', async () => {
  const { namespace, admin, intake, decider, all } = await questions();
  const { database } = (await sharedHub()).log;
  const costs = async () => {
    const rows = [];
    for (const question of all()) rows.push(await rowsRead(database, namespace, () => ask(admin, question)));
    return rows;
  };
  const before = await costs();

  for (let batch = 0; batch < 8; batch++) {
    await intake.publish(
      Array.from({ length: 100 }, (_, n) => intake.compose({ contract: CLAIM, key: `${batch}-${n}` })),
    );
    await decider.ack((await decider.claim({ max: 100 })).map(({ lease }) => ({ lease })));
  }
  // The last transaction is read to find where a time ends, so it is a small one both times.
  await intake.send({ contract: CLAIM });

  // The slack is for the hub's own sweeps, which may look at the same time. The other runs have 2,400 events.
  const growth = (await costs()).map((rows, index) => ({ question: all()[index], rows: rows - before[index]! }));
  expect(growth.filter(({ rows }) => rows >= 300)).toEqual([]);
});
