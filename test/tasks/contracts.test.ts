import { expect, test } from 'vitest';
import type { Members } from '../protocol/raw-wire.js';
import { codeOf, contract, scene } from '../protocol/scene.js';
import { ASK, desk, deskEntries, reply, SCORE, taskOf } from './desk.js';

const [ask, score] = deskEntries().contracts as [Members, Members];

test.each<[string, Members[], string, RegExp]>([
  [
    'a reply that is not registered',
    [contract('new@1', { reply: 'nothing@1' })],
    '/reply',
    /nothing@1 is not registered/,
  ],
  ['a reply that is a task', [contract('new@1', { reply: ASK })], '/reply', /is a task itself/],
  ['another reply', [{ ...ask, reply: 'job@1' }], '/reply', /never changes/],
  ['a reply that is left out', [{ ...ask, reply: undefined }], '/reply', /never changes/],
  ['other conditions', [{ ...ask, conditions: { any: 'true' } }], '/conditions', /never changes/],
  ['conditions with no reply', [contract('new@1', { conditions: { any: 'true' } })], '/conditions', /is for a task/],
  ['an escalation with no reply', [contract('new@1', { escalate: { team: 'a' } })], '/escalate', /is for a task/],
  ['an escalation to nobody', [{ ...ask, escalate: {} }], '/escalate', /must name/],
  [
    'a misspelt field in a condition',
    [{ ...ask, version: 2, conditions: { low: 'reply.rsk < 1' } }],
    '/conditions/low',
    /risk/,
  ],
  ['a cost with a currency', [{ ...ask, budget: { cost: '$5' } }], '/budget/cost', /no currency sign/],
  [
    'the retirement of a reply in use',
    [{ name: 'score', version: 1, retired: true }],
    '/retired',
    /the reply of ask@1/,
  ],
])('a manifest with %s is refused', async (_, contracts, path, message) => {
  const { admin } = await desk();

  await expect(admin.apply({ contracts })).rejects.toMatchObject({
    code: 'MANIFEST_INVALID',
    details: { issues: [{ path: `/contracts/0${path}`, message: expect.stringMatching(message) }] },
  });
});

test('the same terms a second time change nothing', async () => {
  const budget = { hops: 5, time: '1h', cost: 0.5 };
  const { admin, manifest } = await desk({
    budget,
    escalate: { team: 'risk' },
    conditions: { any: 'true' },
    ordered: true,
  });
  const before = await admin.position();

  expect((await admin.apply(manifest)).position).toBe(before);
  expect(
    await admin.ask('{ contract(name: "ask", version: 1) { reply deadlineMs ordered budget { hops timeMs tokens } } }'),
  ).toEqual({
    reply: SCORE,
    deadlineMs: 86_400_000,
    ordered: true,
    budget: { hops: 5, timeMs: 3_600_000, tokens: null },
  });
});

test('a server gets a new version of a task only if the reply that it knows suits the requester', async () => {
  const { admin, asker, server } = await scene({
    contracts: [ask, score],
    agents: { asker: { sends: [ASK] }, server: { reads: [ASK] } },
  });
  const moveTo = (version: number, schema: object | undefined) =>
    admin.apply({
      contracts: [
        { ...ask, version, reply: schema && `score@${version}` },
        ...(schema ? [{ ...score, version, schema }] : []),
      ],
      agents: [{ name: 'asker', team: 'intake', sends: [`ask@${version}`] }],
    });

  await expect(moveTo(2, { ...(score.schema as object), required: ['risk'] })).rejects.toThrow(
    /its reply score@1 would not do for score@2.*risk/,
  );
  await expect(moveTo(2, undefined)).rejects.toThrow(/ask@1 is a task, and ask@2 is not/);
  const renamed = admin.apply({
    contracts: [
      { ...ask, version: 2, reply: 'rating@1' },
      { ...score, name: 'rating' },
    ],
    agents: [{ name: 'asker', team: 'intake', sends: ['ask@2'] }],
  });
  await expect(renamed).rejects.toThrow(/ask@1 is answered by score, and ask@2 by rating/);
  await moveTo(2, { type: 'object', properties: { risk: { type: 'number' }, note: { type: 'string' } } });

  const id = await asker.send({ contract: 'ask@2' });
  await reply(server, await server.take(), { risk: 1 });
  expect(await taskOf(asker, id, 'state reply { contract }')).toEqual({
    state: 'COMPLETED',
    reply: { contract: SCORE },
  });
});

test('the last server of a task cannot leave while any waits, unless overridden, and then it fails', async () => {
  const { admin, asker } = await desk();
  const id = await asker.send({ contract: ASK });
  const leave = (name: string, override?: string) => admin.apply({ agents: [{ name, team: 'risk' }] }, override);

  expect([await codeOf(leave('left')), await codeOf(leave('right'))]).toEqual(['ok', 'BREAKING_CHANGE']);
  await leave('right', 'Closing down.');

  expect(await taskOf(asker, id, 'state', 'waitMs: 50000')).toEqual({ state: 'FAILED' });
});

test('a condition named __proto__ is refused, and not dropped', async () => {
  await expect(desk({ conditions: JSON.parse('{"__proto__":"false"}') })).rejects.toMatchObject({
    details: { issues: [{ path: '/contracts/0/conditions/__proto__' }] },
  });
});
