import { describe, expect, test } from 'vitest';
import type { RawClient } from './raw-client.js';
import { idOf } from './raw-wire.js';
import { codeOf, connected, contract, EXTRACTED, pipeline, RAW, scene } from './scene.js';

const SCORE = 'claims.score@1';
const ALWAYS = 'from: "2000-01-01T00:00:00Z", to: "2200-01-01T00:00:00Z"';

const lineage = (client: RawClient, id: string, args = '') =>
  client.ask(`{ lineage(id: "${id}" ${args}) { messages { id body } edges { parent child } truncated } }`);
const dependents = (client: RawClient, agent: string, fields = 'agent relation depth breaks') =>
  client.ask(`{ dependents(agent: "${agent}") { ${fields} } }`);
const traffic = (client: RawClient, period = ALWAYS) =>
  client.ask(`{ traffic(${period}) { sender reader contract messages deadLetters } }`);
const published = async (client: RawClient, args = '') =>
  (await client.events(`types: ["message.published"] ${args}`)).map(({ data }) => data.id);

/** A claim on its way from intake through extractor and scorer. It is queued for decider. */
async function story() {
  const cast = await scene({
    contracts: [contract(RAW), contract(EXTRACTED), contract(SCORE, { owner: 'risk' })],
    agents: {
      intake: { sends: [RAW] },
      extractor: { reads: [RAW], sends: [EXTRACTED] },
      scorer: { team: 'risk', reads: [EXTRACTED], sends: [SCORE] },
      decider: { team: 'risk', reads: [SCORE] },
    },
    operators: {
      architect: { roles: ['architect'] },
      auditor: { roles: ['auditor'] },
      riskAuditor: { roles: ['auditor'], teams: ['risk'] },
      approver: { roles: ['approver'] },
    },
  });
  const pass = async (agent: RawClient, ref: string) => {
    const { lease, message } = await agent.take();
    const output = agent.compose({ contract: ref, parents: [message.id], payload: { by: agent.name } });
    await agent.ack([{ lease, outputs: [output] }]);
    return idOf(output);
  };
  const raw = await cast.intake.send({ contract: RAW, payload: { name: 'Ada Lovelace' }, key: 'policy-4711' });
  return { ...cast, raw, extracted: await pass(cast.extractor, EXTRACTED), score: await pass(cast.scorer, SCORE) };
}

describe('what each caller sees', () => {
  test('each sees a message whole, as a header, or not at all', async () => {
    const cast = await story();
    const sight = async (client: RawClient, id: string) => {
      const message = await client.message(id);
      if (!message) return 'absent';
      return { 0: 'whole', 2: 'header' }[[message.body, message.salt].filter((part) => part === null).length];
    };
    const expected = {
      admin: ['whole', 'whole', 'whole'],
      auditor: ['whole', 'whole', 'whole'],
      architect: ['header', 'header', 'header'],
      riskAuditor: ['header', 'whole', 'whole'],
      approver: ['absent', 'absent', 'absent'],
      intake: ['whole', 'absent', 'absent'],
      extractor: ['whole', 'whole', 'absent'],
      scorer: ['header', 'whole', 'whole'],
      decider: ['absent', 'absent', 'absent'],
    };

    for (const [name, sights] of Object.entries(expected)) {
      const client = cast[name as keyof typeof expected];
      const seen = await Promise.all([cast.raw, cast.extracted, cast.score].map((id) => sight(client, id)));
      expect([name, seen]).toEqual([name, sights]);
    }
  });

  test("an agent's lineage has the headers of ancestors, and no descendant that it has not seen", async () => {
    const { intake, decider, raw, extracted, score } = await story();
    await decider.take();

    expect((await lineage(decider, score)).messages).toEqual([
      { id: raw, body: null },
      { id: extracted, body: null },
      { id: score, body: '{"payload":{"by":"scorer"}}' },
    ]);
    expect(await lineage(intake, raw, 'direction: DOWN, limit: 1')).toMatchObject({
      messages: [{ id: raw }],
      edges: [],
      truncated: false,
    });
    expect(await codeOf(lineage(intake, score))).toBe('NOT_FOUND');
  });

  test('events follow the messages that a caller may see, and hold no content', async () => {
    const { auditor, riskAuditor, approver, intake, scorer, decider, raw, extracted, score } = await story();

    expect(await published(auditor)).toEqual([raw, extracted, score]);
    expect(await published(riskAuditor)).toEqual([extracted, score]);
    expect(await published(scorer)).toEqual([extracted, score]);
    expect(await published(scorer, 'first: 1')).toEqual([extracted]);
    expect(await published(intake)).toEqual([raw]);
    expect([await published(decider), await codeOf(published(approver))]).toEqual([[], 'FORBIDDEN']);
    expect(JSON.stringify(await auditor.events())).not.toMatch(/Lovelace|policy-4711/);
  });

  test('the graph is for operators, and traffic keeps to their teams', async () => {
    const { intake, approver, riskAuditor } = await story();

    for (const client of [intake, approver]) {
      expect([await codeOf(dependents(client, 'scorer')), await codeOf(traffic(client))]).toEqual([
        'FORBIDDEN',
        'FORBIDDEN',
      ]);
    }
    expect(await traffic(riskAuditor)).toMatchObject([{ sender: 'extractor' }, { sender: 'scorer' }]);
  });

  test('an operator neither sends nor claims', async () => {
    const { auditor } = await story();

    expect([await codeOf(auditor.send({ contract: RAW })), await codeOf(auditor.claim())]).toEqual([
      'FORBIDDEN',
      'FORBIDDEN',
    ]);
  });
});

describe('lineage', () => {
  test('it goes up and down a diamond, with each message and edge once', async () => {
    const { admin, intake } = await pipeline();
    const after = (...parents: string[]) => intake.send({ contract: RAW, parents });
    const top = await intake.send({ contract: RAW });
    const [left, right] = [await after(top), await after(top)];
    const bottom = await after(left, right);
    const edges = [
      [top, left],
      [top, right],
      [left, bottom],
      [right, bottom],
    ].map(([parent, child]) => ({ parent, child }));
    const messages = (...ids: string[]) => ids.map((id) => ({ id }));

    for (const found of [await lineage(admin, bottom), await lineage(admin, top, 'direction: DOWN, limit: 4')]) {
      expect(found).toMatchObject({ messages: messages(top, left, right, bottom), truncated: false });
      expect(new Set(found.edges)).toEqual(new Set(edges));
    }
    expect(await lineage(admin, left)).toMatchObject({ messages: messages(top, left), edges: [edges[0]] });
    expect(await lineage(admin, top)).toMatchObject({ messages: messages(top), edges: [] });
  });

  test('a limit keeps the nearest messages, and says that there are more', async () => {
    const { admin, raw, extracted, score } = await story();

    expect(await lineage(admin, score, 'limit: 2')).toMatchObject({
      messages: [{ id: extracted }, { id: score }],
      edges: [{ parent: extracted, child: score }],
      truncated: true,
    });
    expect(await lineage(admin, raw, 'direction: DOWN, limit: 1')).toMatchObject({
      messages: [{ id: raw }],
      edges: [],
      truncated: true,
    });
    expect(await codeOf(lineage(admin, 'intake:nothing'))).toBe('NOT_FOUND');
  });
});

describe('dependents', () => {
  test('they are found in both directions and through others, with path, team and queued work', async () => {
    const { architect, score } = await story();
    const { admittedAt } = await architect.message(score, 'admittedAt');

    expect(
      await dependents(architect, 'extractor', 'agent relation depth breaks path team queued lastSeenAt'),
    ).toMatchObject([
      { agent: 'scorer', relation: 'DOWNSTREAM', depth: 1, breaks: true, team: 'risk', queued: 0 },
      {
        agent: 'decider',
        depth: 2,
        breaks: true,
        path: ['extractor', 'scorer', 'decider'],
        queued: 1,
        lastSeenAt: admittedAt,
      },
      { agent: 'intake', relation: 'UPSTREAM', depth: 1, breaks: true },
    ]);
    expect(await codeOf(dependents(architect, 'nobody'))).toBe('NOT_FOUND');
  });

  test('nothing breaks where another agent stands in, and an unused seam was never seen', async () => {
    const { admin } = await pipeline();
    await admin.apply({ agents: [{ name: 'spare', team: 'intake', reads: [RAW], sends: [EXTRACTED] }] });

    expect(await dependents(admin, 'extractor', 'agent breaks standIns lastSeenAt')).toEqual(
      ['scorer', 'intake'].map((agent) => ({ agent, breaks: false, standIns: ['spare'], lastSeenAt: null })),
    );
  });

  test('in a cycle each agent appears once per relation', async () => {
    const { admin } = await pipeline();
    await admin.apply({ agents: [{ name: 'scorer', team: 'risk', reads: [EXTRACTED], sends: [RAW] }] });

    expect(await dependents(admin, 'extractor', 'agent relation depth')).toEqual([
      { agent: 'scorer', relation: 'DOWNSTREAM', depth: 1 },
      { agent: 'intake', relation: 'UPSTREAM', depth: 1 },
      { agent: 'scorer', relation: 'UPSTREAM', depth: 1 },
    ]);
  });

  test('a seam that was used still shows once it is no longer declared', async () => {
    const { admin } = await story();
    await admin.apply({ agents: [{ name: 'extractor', team: 'intake', sends: [EXTRACTED] }] });

    expect((await dependents(admin, 'intake', 'agent declared breaks'))[0]).toEqual({
      agent: 'extractor',
      declared: false,
      breaks: false,
    });
  });
});

describe('traffic', () => {
  test('it counts messages and dead letters for each sender, reader and contract', async () => {
    const { admin, intake, extractor } = await pipeline();
    await intake.publish([1, 2, 3].map(() => intake.compose({ contract: RAW })));
    await extractor.nack((await extractor.take()).lease, 'unreadable', false);
    await admin.apply({ agents: [{ name: 'scorer', retired: true }] }, 'shut down');
    await extractor.send({ contract: EXTRACTED });

    expect(new Set(await traffic(admin))).toEqual(
      new Set([
        { sender: 'intake', reader: 'extractor', contract: RAW, messages: 3, deadLetters: 1 },
        { sender: 'extractor', reader: null, contract: EXTRACTED, messages: 1, deadLetters: 1 },
      ]),
    );
  });

  test('a period includes its start and not its end, for traffic and for events', async () => {
    const { admin, intake } = await pipeline();
    const id = await intake.send({ contract: RAW });
    const admittedAtMs = Date.parse((await admin.message(id, 'admittedAt')).admittedAt);
    const period = (from: number, to: number) =>
      `from: "${new Date(admittedAtMs + from).toISOString()}", to: "${new Date(admittedAtMs + to).toISOString()}"`;
    const found = async (args: string) => [(await traffic(admin, args)).length, (await published(admin, args)).length];

    expect(await found(period(0, 1))).toEqual([1, 1]);
    expect(await found(period(-1000, 0))).toEqual([0, 0]);
    expect(await found(period(1, 1000))).toEqual([0, 0]);
  });
});

describe('events', () => {
  test('the log is gapless from position 1, and pages by an exclusive cursor', async () => {
    const { auditor, raw } = await story();
    const events = await auditor.events();
    const { position, admittedAt } = await auditor.message(raw, 'position admittedAt');

    const count = Number(await auditor.position());
    expect(events.map((event) => event.position)).toEqual(Array.from({ length: count }, (_, i) => String(i + 1)));
    expect(events[position - 1]).toMatchObject({
      type: 'message.published',
      at: admittedAt,
      actor: 'intake',
      data: { id: raw },
    });
    expect(admittedAt).toMatch(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/);
    expect(await auditor.events('types: ["agent.registered", "contract.registered"]')).toHaveLength(7);
    expect(await auditor.events('after: "9", first: 3')).toEqual(events.slice(9, 12));
    expect(await auditor.events(`after: "${count}"`)).toEqual([]);
  });

  test('the agent filter keeps what an agent did and what concerns it', async () => {
    const { auditor, extracted, score } = await story();

    expect(await auditor.events('agent: "scorer"')).toMatchObject([
      { type: 'agent.registered', actor: 'admin' },
      { type: 'key.added', actor: 'admin' },
      { type: 'message.published', data: { id: extracted } },
      { type: 'delivery.claimed', data: { id: extracted } },
      { type: 'seal.recorded' },
      { type: 'message.published', data: { id: score } },
      { type: 'delivery.acked', data: { id: extracted } },
    ]);
  });

  test('a subscription gives history from a position and then what happens, with no gap', async () => {
    const { admin, intake } = await pipeline();
    const stream = connected(admin).subscribe('subscription { events(after: "2") { position type at actor data } }');
    const received = [await stream.next()];

    await Promise.all(Array.from({ length: 10 }, () => intake.send({ contract: RAW })));

    const expected = await admin.events('after: "2"');
    while (received.length < expected.length) received.push(await stream.next());
    expect(received).toEqual(expected);
  });

  test('a subscription keeps to its filters and to what its caller may see', async () => {
    const { admin, intake, extractor } = await pipeline();
    const follow = (client: RawClient, args: string) =>
      connected(client).subscribe(`subscription { events(types: ["message.published"] ${args}) { data } }`);
    const streams = [follow(admin, 'agent: "intake"'), follow(intake, '')];

    await extractor.send({ contract: EXTRACTED });
    const id = await intake.send({ contract: RAW });

    for (const stream of streams) expect((await stream.next()).data.id).toBe(id);
  });
});
