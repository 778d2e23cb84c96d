import { describe, expect, test } from 'vitest';
import { codeOf, contract, enter } from '../protocol/scene.js';
import { freshNamespace, sharedHub } from '../harness/hub.js';
import type { Members } from '../protocol/raw-wire.js';
import { CLAIM, insurer, insurerEntries, LARGE, pay, PAYOUT, payoutSchema, rule } from './insurer.js';

const HUGE = rule('huge-payout', 'payload.amountCents > 9000000', 'deny');

describe('a rule', () => {
  test('denies or holds, denial wins, and each decision has its rule and the version of the policy', async () => {
    const { admin, decider, payer } = await insurer([LARGE, HUGE]);
    const [small, large] = [await pay(decider, 100), await pay(decider, 600_000)];

    await expect(pay(decider, 9_000_001)).rejects.toMatchObject({
      code: 'POLICY_DENIED',
      details: { rule: 'huge-payout', policy: 2 },
    });
    await admin.apply({ policies: [{ name: 'large-payout', retired: true }] });
    const later = await pay(decider, 600_000);

    expect((await payer.claim()).map(({ message }) => message.id)).toEqual([small, later]);
    const behind = async (id: string) =>
      (await admin.message(id, 'authority { policy approvals { requirements { rule } } }')).authority;
    expect([await behind(small), await behind(large), await behind(later)]).toEqual([
      { policy: 2, approvals: [] },
      { policy: 2, approvals: [{ requirements: [{ rule: 'large-payout' }] }] },
      { policy: 3, approvals: [] },
    ]);
    expect(await admin.events('types: ["publish.refused"]')).toMatchObject([
      { data: { rule: 'huge-payout', policy: 2 } },
    ]);
  });

  test('that cannot be evaluated denies, even where it would only have held', async () => {
    const { decider } = await insurer([LARGE]);

    await expect(decider.send({ contract: PAYOUT })).rejects.toMatchObject({
      code: 'POLICY_DENIED',
      message: expect.stringContaining('large-payout could not be evaluated'),
    });
  });

  test('with no contract applies to every send, outputs included, and sees who sends what to whom', async () => {
    const when =
      'team == "risk" && sender == "decider" && contract == "payout" && version == 1 && to == "payer" && key == "c-1"';
    const { intake, decider } = await insurer([rule('narrow', when, 'deny', { contract: undefined })]);
    await intake.send({ contract: CLAIM });
    const claim = await decider.take();

    expect(await codeOf(decider.finish(claim, { contract: PAYOUT, to: 'payer', key: 'c-1' }))).toBe('POLICY_DENIED');
    expect(await codeOf(decider.finish(claim, { contract: PAYOUT, to: 'payer' }))).toBe('ok');
  });

  test.each<[string, Members, string, RegExp]>([
    ['a misspelt field', rule('r', 'payload.amountCent > 5', 'deny'), '/when', /does not fit payout@1.*amountCents/],
    ['a comparison of unlike things', rule('r', 'payload.note > 5', 'deny'), '/when', /does not fit payout@1/],
    ['an unknown variable', rule('r', 'sendr == "x"', 'deny', { contract: undefined }), '/when', /sender/],
    ['an unknown contract', rule('r', 'true', 'deny', { contract: 'nothing' }), '/contract', /not registered/],
    ['no outcome', { name: 'r', when: 'true' }, '/then', /is required/],
    ["a name of the hub's", rule('spine.class', 'true', 'deny'), '/name', /reserved/],
  ])('with %s is refused', async (_, entry, path, message) => {
    await expect(insurer([entry])).rejects.toMatchObject({
      details: { issues: [{ path: `/policies/0${path}`, message: expect.stringMatching(message) }] },
    });
  });

  test('may not differ from another by case alone', async () => {
    await expect(insurer([LARGE, { ...LARGE, name: 'Large-Payout' }])).rejects.toThrow(/only by case/);
  });

  test('keeps out a new version that it does not fit, and warns of one that it does not cover', async () => {
    const { admin } = await insurer([LARGE]);
    const next = contract('payout@2', {
      owner: 'finance',
      schema: { type: 'object', properties: { cents: { type: 'integer' } } },
    });

    await expect(admin.apply({ contracts: [next] })).rejects.toThrow(/does not fit the rule large-payout/);
    const { warnings } = await admin.apply({
      contracts: [next],
      agents: [{ name: 'decider', team: 'risk', sends: ['payout@2'] }],
      policies: [{ ...LARGE, contract: PAYOUT }],
    });

    expect(warnings).toContain(
      'The rule large-payout is for payout@1 only, and no rule is for payout@2, which is sent too.',
    );
  });

  test("is its owner's to change, and a team can set one only on its own contracts", async () => {
    const hub = await sharedHub();
    const operators = { finance: { roles: ['admin'], teams: ['finance'] } };
    const { admin, finance } = await enter({ hub, ...(await freshNamespace(hub)) }, { ...insurerEntries(), operators });
    await admin.apply({ policies: [{ ...HUGE, owner: 'security' }] });
    const apply = (entry: Members) => codeOf(finance.apply({ policies: [entry] }));

    expect([await apply(LARGE), await apply({ ...HUGE, owner: 'security' })]).toEqual(['ok', 'ok']);
    const forbidden = [
      HUGE,
      { name: HUGE.name, retired: true },
      rule('r', 'true', 'deny', { contract: 'claim', owner: 'finance' }),
    ];
    forbidden.push(rule('r', 'true', 'deny', { contract: undefined, owner: 'finance' }));
    expect(await Promise.all(forbidden.map(apply))).toEqual(Array(4).fill('FORBIDDEN'));
  });
});

test('a dry run explains a decision, and sends nothing', async () => {
  const { admin, decider } = await insurer([LARGE, HUGE], { payout: { class: 'write' } });
  const query = 'query ($action: JSON!) { explain(action: $action) { outcome policy passed grounds { rule team } } }';
  const action = { sender: 'decider', contract: PAYOUT, payload: { amountCents: 600_000 }, marks: ['untrusted'] };
  const before = await admin.position();

  expect(await admin.ask(query, { action })).toEqual({
    outcome: 'approve',
    policy: 2,
    passed: ['huge-payout'],
    grounds: ['large-payout', 'spine.class', 'spine.untrusted'].map((name) => ({ rule: name, team: 'finance' })),
  });
  const wrong = [{ sender: 'payer' }, { sender: 'nobody' }, { payload: { amountCents: 'many' } }, { colour: 1 }];
  expect(
    await Promise.all(wrong.map((change) => codeOf(admin.ask(query, { action: { ...action, ...change } })))),
  ).toEqual(['FORBIDDEN', 'NOT_FOUND', 'CONTRACT_VIOLATION', 'BAD_REQUEST']);
  expect([await codeOf(decider.ask(query, { action })), await admin.position()]).toEqual(['FORBIDDEN', before]);
});

test('a manifest whose policy tests fail is not applied', async () => {
  const { admin, decider } = await insurer();
  const trial = { sender: 'decider', contract: PAYOUT };
  const policyTests = [
    { ...trial, name: 'small passes', payload: { amountCents: 500_000 }, expect: 'allow' },
    { ...trial, name: 'large waits', payload: { amountCents: 500_001 }, expect: 'approve', rule: 'large-payout' },
  ];

  await expect(
    admin.apply({ policies: [{ ...LARGE, when: 'payload.amountCents >= 500000' }], policyTests }),
  ).rejects.toMatchObject({
    details: {
      issues: [
        { path: '/policyTests/0', message: expect.stringMatching(/"small passes" expects allow, and gets approve/) },
      ],
    },
  });
  await expect(admin.apply({ policies: [{ ...LARGE, name: 'other' }], policyTests })).rejects.toThrow(
    /expects approve by large-payout/,
  );
  expect(await admin.statusOf(await pay(decider, 600_000))).toMatchObject([{ state: 'QUEUED' }]);
  await admin.apply({ policies: [LARGE], policyTests });
});

test('a run is pinned to the first version of a business policy that a step applies', async () => {
  const { intake, decider } = await insurer();
  const root = await intake.send({ contract: CLAIM, applies: { underwriting: '7' } });
  const claim = await decider.take();
  const step = (applies: Record<string, string>) => pay(decider, 1, { parents: [root], applies });

  await expect(
    decider.finish(claim, { contract: PAYOUT, applies: { fraud: '1', underwriting: '8' } }),
  ).rejects.toMatchObject({
    code: 'POLICY_DENIED',
    message: 'This run is pinned to version 7 of underwriting, and this step applied 8.',
  });
  expect([await codeOf(step({ underwriting: '7', fraud: '2' })), await codeOf(step({ fraud: '1' }))]).toEqual([
    'ok',
    'POLICY_DENIED',
  ]);
  expect(await codeOf(pay(decider, 1, { applies: { underwriting: '8' } }))).toBe('ok');
  expect(await codeOf(step(JSON.parse('{"__proto__":"8"}')))).toBe('MESSAGE_MALFORMED');
  expect(await decider.ask(`{ run(id: "${root}") { pins } }`)).toEqual({ pins: { underwriting: '7', fraud: '2' } });
});

describe('a write', () => {
  const payout = { class: 'write', schema: payoutSchema };

  test.each([
    [[], 'HELD'],
    [['delete', 'write:other'], 'HELD'],
    [['write'], 'QUEUED'],
    [['write:pay*'], 'QUEUED'],
  ])('by an agent that is allowed %j is %s', async (allow, state) => {
    const { admin, decider } = await insurer([], { payout, decider: { allow } });

    expect(await admin.statusOf(await pay(decider, 1))).toMatchObject([{ state }]);
  });

  test('that rests on untrusted input waits, by whichever parent or lease, unless a sanitiser cleared it', async () => {
    const { admin, intake, decider } = await insurer([], {
      payout,
      intake: { untrusted: true },
      decider: { allow: ['write'] },
    });
    const claim = await intake.send({ contract: CLAIM });
    const { lease } = await decider.take();
    const own = await pay(decider, 1);
    const stateOf = async (id: Promise<string>) => admin.message(await id, 'marks deliveries { state }');
    const held = { marks: ['untrusted'], deliveries: [{ state: 'HELD' }] };

    expect(await stateOf(pay(decider, 1, { parents: [own, claim] }))).toEqual(held);
    expect(await stateOf(decider.send({ contract: PAYOUT }, lease))).toEqual(held);
    await admin.apply({
      agents: [{ name: 'decider', ...insurerEntries().agents.decider, allow: ['write'], sanitises: ['payout'] }],
    });
    expect(await stateOf(pay(decider, 1, { parents: [claim] }))).toEqual({
      marks: [],
      deliveries: [{ state: 'QUEUED' }],
    });
  });

  test('waits once its handler has been given an untrusted reply, whether or not it cites that', async () => {
    const { admin, intake, decider, payer } = await insurer([], { payout, decider: { allow: ['write'] } });
    await admin.apply({
      contracts: [contract('search@1', { reply: 'found@1' }), contract('found@1')],
      agents: [
        { name: 'payer', team: 'finance', reads: [PAYOUT, 'search@1'], untrusted: true },
        { name: 'decider', team: 'risk', reads: [CLAIM], sends: [PAYOUT, 'search@1'], allow: ['write'] },
      ],
    });
    const root = await intake.send({ contract: CLAIM });
    const claim = await decider.take();
    const search = await decider.send({ contract: 'search@1', parents: [root] }, claim.lease);
    await payer.finish(await payer.take(), { contract: 'found@1', replyTo: search });

    const [output] = await decider.finish(claim, { contract: PAYOUT });

    expect(await admin.statusOf(output!)).toMatchObject([{ state: 'HELD' }]);
  });
});
