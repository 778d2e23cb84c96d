import { expect, test } from 'vitest';
import type { Members } from '../protocol/raw-wire.js';
import { codeOf } from '../protocol/scene.js';
import { approve, CLAIM, inAnHour, insurer, LARGE, PAYOUT, rule } from './insurer.js';

const BEGIN = 'mutation ($lease: ID!, $name: String!) { beginEffect(lease: $lease, name: $name) { key } }';

/** intake may hand on what it cannot do itself. decider holds a claim under its grant. */
async function granted(grant: Members = {}, delegates = ['effect:*'], policies: Members[] = []) {
  const cast = await insurer(policies, { intake: { delegates: ['send:payout', 'effect:*'] }, decider: { delegates } });
  const whole = {
    subject: 'policyholder-7',
    actions: ['send:payout', 'effect:bank.*'],
    data: ['c-1*'],
    until: inAnHour(),
    ...grant,
  };
  const root = await cast.intake.send({ contract: CLAIM, key: 'c-1', grant: whole });
  await cast.decider.take();
  const pay = (more: Members = {}) =>
    cast.decider.send({ contract: PAYOUT, key: 'c-1', parents: [root], payload: { amountCents: 1 }, ...more });
  return { ...cast, root, pay };
}

test('one query gives the person, the chain of grants, the rule and the version behind a payout', async () => {
  const { admin, payer, ann, root, pay } = await granted({}, ['effect:*'], [LARGE]);
  const id = await pay({ payload: { amountCents: 600_000 }, grant: { actions: ['effect:bank.pay'] } });
  await approve(ann, id);
  const fields =
    'authority { policy grants { id issuer subject actions data } approvals { requirements { rule } answers { by } } }';
  const covers = { subject: 'policyholder-7', data: ['c-1*'] };
  const narrowed = { id, issuer: 'decider', actions: ['effect:bank.pay'], ...covers };

  expect((await admin.message(id, fields)).authority).toEqual({
    policy: 1,
    grants: [{ id: root, issuer: 'intake', actions: ['send:payout', 'effect:bank.*'], ...covers }, narrowed],
    approvals: [{ requirements: [{ rule: 'large-payout' }], answers: [{ by: 'ann' }] }],
  });
  await payer.take();
  expect((await payer.message(id, fields)).authority.grants).toEqual([narrowed]);
  expect(JSON.stringify(await admin.events())).not.toMatch(/policyholder|bank\.|c-1\*/);
});

test.each<[string, Members, RegExp]>([
  ['another subject', { subject: 'someone-else' }, /is for another subject/],
  ['more actions', { actions: ['effect:*'] }, /adds the action "effect:\*"/],
  ['more data', { data: ['c-*'] }, /adds the data "c-\*"/],
  ['a later end', { until: '2999-01-01T00:00:00Z' }, /lasts longer/],
  ['what its sender may do and not delegate', { actions: ['send:payout'] }, /may not delegate "send:payout"/],
])('a grant with %s than it came from is refused', async (_, grant, message) => {
  const { pay } = await granted();

  await expect(pay({ grant })).rejects.toMatchObject({
    code: 'POLICY_DENIED',
    message: expect.stringMatching(message),
  });
});

test('what an agent may do is the grant cut down to its own scope, and the right to delegate is not the right to act', async () => {
  const [full, none] = [await granted(), await granted({ actions: ['effect:bank.*'] })];

  expect([await codeOf(full.pay()), await codeOf(none.pay())]).toEqual(['ok', 'POLICY_DENIED']);
  expect([await codeOf(full.pay({ key: 'c-2' })), await codeOf(full.pay({ key: undefined }))]).toEqual(
    Array(2).fill('POLICY_DENIED'),
  );
  expect(await codeOf(full.intake.send({ contract: PAYOUT, key: 'c-1', parents: [full.root] }))).toBe('FORBIDDEN');
  const { lease } = await full.payer.take();
  const effect = (name: string) => codeOf(full.payer.ask(BEGIN, { lease, name }));
  expect([await effect('bank.pay'), await effect('mail.send')]).toEqual(['ok', 'POLICY_DENIED']);
});

test('an agent that may not delegate hands nothing on, and can start no grant', async () => {
  const { decider, payer, pay } = await granted({}, []);
  await pay();

  expect(await codeOf(payer.ask(BEGIN, { lease: (await payer.take()).lease, name: 'bank.pay' }))).toBe('POLICY_DENIED');
  await expect(
    decider.send({ contract: PAYOUT, grant: { subject: 'me', actions: [], until: inAnHour() } }),
  ).rejects.toThrow(/may not delegate/);
});

test('revoking a grant ends those below it, and not those above', async () => {
  const { intake, decider, payer, root, pay } = await granted();
  const [first, second] = [await pay(), await pay()];
  const leases = (await payer.claim()).map(({ lease }) => lease);
  const effects = (name: string) => Promise.all(leases.map((lease) => codeOf(payer.ask(BEGIN, { lease, name }))));
  const reason = 'Withdrawn.';

  await decider.mutate('revokeGrant', { id: first, reason });
  expect([await effects('bank.one'), await codeOf(pay())]).toEqual([['POLICY_DENIED', 'ok'], 'ok']);
  expect(await codeOf(decider.mutate('revokeGrant', { id: root, reason }))).toBe('FORBIDDEN');
  await intake.mutate('revokeGrant', { id: root, reason });

  expect([await effects('bank.two'), await codeOf(pay())]).toEqual([
    ['POLICY_DENIED', 'POLICY_DENIED'],
    'POLICY_DENIED',
  ]);
  expect(await payer.message(second, 'authority { grants { revoked } }')).toEqual({
    authority: { grants: [{ revoked: true }] },
  });
});

test('a grant ends at its time', async () => {
  const { pay } = await granted({ until: new Date(Date.now() + 5000).toISOString() });

  await expect.poll(() => pay().catch(({ message }) => message), { interval: 250 }).toMatch(/The grant ran out/);
});

test('a rule can ask for a grant, so that leaving the run is no way round it', async () => {
  const { pay } = await granted(
    {},
    [],
    [rule('on-behalf', 'grant == null || !grant.subject.startsWith("policyholder-")', 'deny')],
  );

  expect([await codeOf(pay()), await codeOf(pay({ parents: [] }))]).toEqual(['ok', 'POLICY_DENIED']);
});
