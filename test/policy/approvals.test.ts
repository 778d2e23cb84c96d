import { describe, expect, test } from 'vitest';
import { runHub, runPeer, scratchSettings } from '../harness/hub.js';
import { testOnPostgres } from '../harness/scratch.js';
import { RawClient } from '../protocol/raw-client.js';
import { publicHalf, sha256 } from '../protocol/raw-wire.js';
import { codeOf, contract, scene } from '../protocol/scene.js';
import { ASK, deskEntries, endOf, JOB, reply, taskOf, via } from '../tasks/desk.js';
import { approve, CLAIM, inAnHour, insurer, LARGE, pay, PAYOUT, rule } from './insurer.js';

const deny = (by: RawClient, id: string) => by.mutate('deny', { id, reason: 'No cover.' }, '{ state }');
const outcomeOf = (client: RawClient, id: string, fields = 'state') =>
  client.ask(`query ($id: ID!) { approval(id: $id, waitMs: 50000) { ${fields} } }`, { id });

describe('a held message', () => {
  test('waits in the inbox of its approvers, who can read it, and is delivered once one says yes', async () => {
    const { decider, payer, ann, eve } = await insurer([LARGE]);
    const id = await pay(decider, 600_000);
    const inbox = (client: RawClient) => client.ask('{ inbox { kind subject message { header body } } }');
    const [item] = await inbox(ann);
    expect(item).toMatchObject({ kind: 'APPROVAL', subject: id, message: { body: expect.stringContaining('600000') } });
    expect([await payer.claim(), await payer.message(id), await inbox(eve), await eve.message(id)]).toEqual([
      [],
      null,
      [],
      null,
    ]);
    expect([await codeOf(approve(eve, id)), await codeOf(approve(decider, id))]).toEqual(['NOT_FOUND', 'FORBIDDEN']);
    expect(await codeOf(approve(ann, id, { hash: sha256('another header') }))).toBe('APPROVAL_CLOSED');
    const [waiting, told] = [payer.take(), outcomeOf(decider, id, 'state answers { by approved reason }')];

    expect(await approve(ann, id, { hash: sha256(item.message.header) })).toBe('APPROVED');

    expect((await waiting).message.id).toBe(id);
    expect(await told).toEqual({ state: 'APPROVED', answers: [{ by: 'ann', approved: true, reason: 'Checked.' }] });
    expect([await approve(ann, id), await inbox(ann), await ann.message(id), await payer.claim()]).toEqual([
      'APPROVED',
      [],
      null,
      [],
    ]);
    expect(await decider.statusOf(await pay(decider, 600_000))).toMatchObject([{ state: 'HELD' }]);
  });

  test('can need several people, and the approvers of each rule that holds it', async () => {
    const { decider, ann, bob, eve } = await insurer([
      { ...LARGE, approvers: 2 },
      rule('watch', 'true', 'approve', { owner: 'security' }),
    ]);
    const id = await pay(decider, 600_000);

    const states = [await approve(ann, id), await approve(ann, id), await approve(eve, id), await approve(bob, id)];

    expect(states).toEqual(['PENDING', 'PENDING', 'PENDING', 'APPROVED']);
  });

  test('that is denied, or that nobody approves in time, is a dead letter which its sender sees and nobody can redrive', async () => {
    const { admin, decider, ann, bob } = await insurer([
      LARGE,
      rule('brief', 'payload.amountCents == 1', 'approve', { expires: '100ms' }),
    ]);
    const [denied, expired] = [await pay(decider, 600_000), await pay(decider, 1)];

    await deny(ann, denied);

    expect([await outcomeOf(decider, denied), await outcomeOf(decider, expired)]).toEqual([
      { state: 'DENIED' },
      { state: 'EXPIRED' },
    ]);
    expect([await codeOf(approve(bob, denied)), await codeOf(approve(bob, expired))]).toEqual(
      Array(2).fill('APPROVAL_CLOSED'),
    );
    const letters = await decider.deadLetters();
    expect(letters.map(({ reason }) => reason)).toEqual(['DENIED', 'APPROVAL_EXPIRED']);
    expect(await admin.mutate('redrive', { ids: letters.map(({ id }) => id) })).toMatchObject(
      Array(2).fill({ code: 'UNDELIVERABLE' }),
    );
  });

  test('that had no reader stays held through a redrive', async () => {
    const { admin, decider, payer, ann } = await insurer([LARGE], { payer: { reads: [] } });
    const id = await pay(decider, 600_000);
    await admin.apply({ agents: [{ name: 'payer', team: 'finance', reads: [PAYOUT] }] });

    await admin.ask('mutation { redriveAll(filter: {}) { redriven } }');

    expect(await payer.claim()).toEqual([]);
    await approve(ann, id);
    expect(await payer.claim()).toHaveLength(1);
  });

  test('that is cancelled leaves the inbox', async () => {
    const { decider, ann } = await insurer([LARGE]);
    const id = await pay(decider, 600_000);

    await decider.mutate('cancel', { id, reason: 'Withdrawn.' });

    expect([await outcomeOf(ann, id), await ann.ask('{ inbox { kind } }')]).toEqual([{ state: 'VOID' }, []]);
  });

  test('is not approved by the person that it is for, nor once its grant is revoked', async () => {
    const { decider, ann, bob } = await insurer([LARGE], { decider: { delegates: ['*'] } });
    const id = await pay(decider, 600_000, { grant: { subject: 'Ann', actions: [], until: inAnHour() } });

    expect(await codeOf(approve(ann, id))).toBe('FORBIDDEN');
    await decider.mutate('revokeGrant', { id, reason: 'She left.' });
    expect([await codeOf(approve(bob, id)), await deny(bob, id)]).toEqual(['APPROVAL_CLOSED', { state: 'DENIED' }]);
  });

  testOnPostgres('gets one outcome where a yes and a no race on two hubs', async () => {
    const hub = await runHub();
    const peer = await runPeer(hub);
    const { decider, ann, bob } = await insurer([LARGE], {}, hub);

    for (let round = 0; round < 20; round++) {
      const id = await pay(decider, 600_000);
      const [yes, no] = await Promise.all([codeOf(approve(ann, id)), codeOf(deny(via(peer, bob), id))]);
      const [{ state }] = (await decider.statusOf(id)) as [{ state: string; reader: null; attempts: 0 }];
      expect([yes, no, state]).toEqual(
        yes === 'ok' ? ['ok', 'APPROVAL_CLOSED', 'QUEUED'] : ['APPROVAL_CLOSED', 'ok', 'DEAD'],
      );
    }
  });
});

test('a held reply is kept from its requester, and its task ends as the approval does', async () => {
  const { admin, asker, left } = await scene(deskEntries());
  await admin.apply({ policies: [rule('review', 'true', 'approve', { contract: 'score' })] });
  const answer = async () => {
    const task = await asker.send({ contract: ASK });
    return { task, id: await reply(left, await left.take()) };
  };
  const [yes, no, cancelled] = [await answer(), await answer(), await answer()];
  expect([await taskOf(asker, yes.task, 'state reply { id }'), await asker.message(yes.id)]).toEqual([
    { state: 'WORKING', reply: null },
    null,
  ]);

  await Promise.all([
    approve(admin, yes.id),
    deny(admin, no.id),
    asker.mutate('cancel', { id: cancelled.task, reason: 'No need.' }),
  ]);

  expect(await Promise.all([yes, no, cancelled].map(({ task }) => endOf(asker, task, 'state reply { id }')))).toEqual([
    { state: 'COMPLETED', reply: { id: yes.id } },
    { state: 'FAILED', reply: null },
    { state: 'CANCELLED', reply: null },
  ]);
  expect([await asker.message(no.id), await asker.claim()]).toEqual([null, []]);
});

describe('a held reply that is approved', () => {
  async function heldReply() {
    const cast = await scene(deskEntries());
    await cast.admin.apply({ policies: [rule('review', 'true', 'approve', { contract: 'score' })] });
    const task = await cast.asker.send({ contract: ASK });
    return { ...cast, task, id: await reply(cast.left, await cast.left.take()) };
  }

  test('passes a pause of its sender, like any reply', async () => {
    const { admin, asker, left, task, id } = await heldReply();
    const other = await left.send({ contract: ASK });
    await admin.mutate('pause', { agent: 'left', reason: 'Under review.' });
    await expect.poll(() => admin.statusOf(other)).toMatchObject([{ state: 'HELD' }]);

    await approve(admin, id);

    expect(await taskOf(asker, task)).toEqual({ state: 'COMPLETED' });
  });

  test('does not pass once its key is revoked, however soon after', async () => {
    const { admin, asker, left, task, id } = await heldReply();
    const keys = [{ ...publicHalf(left.key), status: 'revoked' }];

    await admin.request(
      `mutation ($manifest: JSON!, $id: ID!) {
        apply(manifest: $manifest) { position }
        approve(id: $id, reason: "Checked.") { state }
      }`,
      { id, manifest: { agents: [{ name: 'left', team: 'risk', reads: [ASK], sends: [ASK], keys }] } },
    );

    expect(await endOf(asker, task, 'state reply { id }')).toEqual({ state: 'FAILED', reply: null });
  });
});

describe('an effect', () => {
  const BEGIN = `mutation ($lease: ID!, $name: String!, $class: String!, $input: JSON) {
    beginEffect(lease: $lease, name: $name, class: $class, input: $input, idempotent: true) { key }
  }`;
  const begin = (by: RawClient, lease: string, input: unknown, more = {}) =>
    by.ask(BEGIN, { lease, name: 'charge', class: 'write', input, ...more });
  const approvalFor = (call: Promise<unknown>): Promise<string> =>
    call.then(
      () => 'none',
      ({ code, details }) => (code === 'APPROVAL_PENDING' ? details.approval : code),
    );

  test('that writes waits for an approval of exactly its input, and a changed amount needs a new one', async () => {
    const { admin, decider, payer, ann } = await insurer();
    const payout = await pay(decider, 1);
    const { lease } = await payer.take();
    const id = await approvalFor(begin(payer, lease, { cents: 100 }));
    expect(await approvalFor(begin(payer, lease, { cents: 100 }))).toBe(id);
    const shown = await ann.ask(`{ approval(id: "${id}") { hash effect } }`);
    expect(shown.effect).toEqual({ name: 'charge', class: 'write', input: { cents: 100 } });
    await approve(ann, id);

    expect(await approvalFor(begin(payer, lease, { cents: 999 }))).toBe(id);
    expect(await codeOf(approve(ann, id, { hash: shown.hash }))).toBe('APPROVAL_CLOSED');
    await approve(ann, id);

    expect(await begin(payer, lease, { cents: 999 })).toEqual({ key: id });
    expect(await admin.events('types: ["effect.begun"]')).toHaveLength(1);
    expect(await decider.message(payout, 'authority { approvals { id } }')).toEqual({ authority: { approvals: [] } });
  });

  test('is denied by a rule on its name and input, or by a no, on the record', async () => {
    const forbidden = rule('no-refunds', 'payload.cents < 0 && key == "c-1"', 'deny', {
      contract: undefined,
      effect: 'charge*',
    });
    const { admin, decider, payer, ann } = await insurer([forbidden], { payer: { allow: ['write:charge'] } });
    await pay(decider, 1, { key: 'c-1' });
    const { lease } = await payer.take();
    const wipe = () => approvalFor(begin(payer, lease, null, { name: 'wipe', class: 'delete' }));

    expect([
      await approvalFor(begin(payer, lease, { cents: -1 })),
      await approvalFor(begin(payer, lease, { cents: 1 })),
    ]).toEqual(['POLICY_DENIED', 'none']);
    await deny(ann, await wipe());
    expect(await wipe()).toBe('POLICY_DENIED');
    expect((await admin.events('types: ["effect.denied"]')).map(({ data }) => data.rule)).toEqual([
      'no-refunds',
      'spine.class',
    ]);
  });

  test('of a handler of untrusted input waits, allowance or not, until that handler ends', async () => {
    const { admin, intake, decider } = await insurer([], {
      intake: { untrusted: true },
      decider: { allow: ['write'] },
    });
    await intake.send({ contract: CLAIM });
    const claim = await decider.take();

    const id = await approvalFor(begin(decider, claim.lease, null));
    await decider.finish(claim);

    expect(await outcomeOf(admin, id, 'state requirements { rule team }')).toEqual({
      state: 'VOID',
      requirements: [{ rule: 'spine.untrusted', team: 'risk' }],
    });
  });
});

testOnPostgres(
  'a grandchild that waits for approval while everything restarts resumes once, and a changed amount waits again',
  async () => {
    const settings = await scratchSettings({ publicUrl: 'http://127.0.0.1:4700' });
    const first = await runHub(settings);
    const { admin, boss, asker, left, right } = await scene(deskEntries(), first);
    await admin.apply({
      contracts: [contract('pay@1', { reply: 'score@1' })],
      agents: [
        { name: 'left', team: 'risk', reads: [ASK], sends: ['pay@1'] },
        { name: 'right', team: 'risk', reads: ['pay@1'] },
      ],
      policies: [{ ...LARGE, contract: 'pay' }],
    });
    const root = await boss.send({ contract: JOB });
    const job = await asker.take();
    const child = await asker.send({ contract: ASK, parents: [root] }, job.lease);
    const task = await left.take();
    const step = { contract: 'pay@1', parents: [child], payload: { amountCents: 600_000 } };
    const grandchild = await left.send(step, task.lease);
    await Promise.all([asker.release([job.lease]), left.release([task.lease])]);
    await first.stop();

    const second = await runHub(settings);
    const [approver, middle, payer] = [admin, left, right].map((client) => via(second, client)) as [
      RawClient,
      RawClient,
      RawClient,
    ];
    const { lease } = await middle.take();
    const changed = { ...step, payload: { amountCents: 900_000 } };
    expect(await codeOf(middle.send({ ...changed, id: grandchild }, lease))).toBe('ID_CONFLICT');
    const another = await middle.send(changed, lease);
    await approve(approver, grandchild);

    const paid = await payer.claim();
    expect(paid.map(({ message }) => JSON.parse(message.body).payload)).toEqual([{ amountCents: 600_000 }]);
    await reply(payer, paid[0]!);
    expect([await taskOf(middle, grandchild), await middle.statusOf(another)]).toMatchObject([
      { state: 'COMPLETED' },
      [{ state: 'HELD' }],
    ]);
  },
);
