import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { deliveries } from '#messaging';
import { agent, contract as declare } from '#sdk';
import { erasureScheduled } from '../../libs/erasure/events.js';
import { recordRequest } from '../../libs/erasure/request.js';
import { readBatch } from '../../libs/messaging/delivery-batch.js';
import { begin, end, PAY, paymentEntries, resolve } from '../effects/payments.js';
import { runPeer, sharedHub } from '../harness/hub.js';
import { postgresUrl } from '../harness/scratch.js';
import { freshSpine } from '../harness/spine.js';
import { until } from '../harness/until.js';
import { inAnHour, insurer, LARGE, pay } from '../policy/insurer.js';
import { codesOf, type RawClient } from '../protocol/raw-client.js';
import { codeOf, contract, EXTRACTED, pipeline, RAW, scene } from '../protocol/scene.js';
import { ASK, desk, deskEntries, endOf, JOB, reply } from '../tasks/desk.js';
import { ENTRY, locksSeenBy, yard } from '../waits/yard.js';
import { erase, eraseText, isErased, tablesWith } from './officer.js';

const left = async (text: string) => tablesWith((await sharedHub()).log.database, text);

describe('erasing a message', () => {
  test('ends its running, queued and dead deliveries as dead letters that cannot be redriven', async () => {
    const { admin, intake, extractor } = await pipeline();
    const ids = [];
    for (let sent = 0; sent < 3; sent++) ids.push(await intake.send({ contract: RAW, key: 'k-1' }));
    const [running, rejected] = [await extractor.take(), await extractor.take()];
    await extractor.nack(rejected.lease, 'Ada is no customer', false);
    const other = await intake.send({ contract: RAW, key: 'k-2' });

    expect(await erase(admin, { key: 'k-1' })).toMatchObject({ messages: 3, runs: 3 });

    const dead = await admin.deadLetters();
    expect(dead).toMatchObject(ids.map((id) => ({ message: { id }, reason: 'ERASED', detail: null })));
    expect(codesOf(await admin.mutate('redrive', { ids: [dead[1].id] }))).toEqual(['UNDELIVERABLE']);
    expect(await codeOf(extractor.finish(running))).toBe('LEASE_LOST');
    expect(await extractor.claim()).toMatchObject([{ message: { id: other } }]);
    expect(await intake.message(ids[0]!, 'body salt erased')).toEqual({ body: null, salt: null, erased: true });
    expect(await isErased(admin, other)).toBe(false);
  });

  test('between a claim and the reading of its bodies takes it out of the batch', async () => {
    const { admin, intake, extractor, namespace } = await pipeline();
    const { log } = await sharedHub();
    const [id, other] = [await intake.send({ contract: RAW }), await intake.send({ contract: RAW })];
    await extractor.claim();
    const leased = await log.database.rows(deliveries.selectAll(namespace));
    await erase(admin, { id });

    expect((await readBatch(log, namespace, leased)).deliveries).toMatchObject([{ message: { id: other } }]);
  });

  test('fails its task, and closes its approval', async () => {
    const { admin, asker } = await desk();
    const id = await asker.send({ contract: ASK });
    const waiting = endOf(asker, id, 'state reason');
    await erase(admin, { id });
    expect(await waiting).toEqual({ state: 'FAILED', reason: expect.stringContaining('erased') });

    const office = await insurer([LARGE]);
    await erase(office.admin, { id: await pay(office.decider, 900_000) });
    expect(await office.admin.events('types: ["approval.closed"]')).toMatchObject([{ data: { state: 'VOID' } }]);
  });

  test('frees its locks, and the message behind it in line', async () => {
    const { admin, foreman, ann, bob, atWork } = await yard();
    const holder = await atWork(bob);
    await holder.lock('crane');
    const front = await foreman.send({ contract: ENTRY, key: 'k', to: 'ann' });
    const behind = await foreman.send({ contract: ENTRY, key: 'k', to: 'ann' });
    await ann.nack((await ann.take()).lease, 'No.', false);

    for (const id of [holder.id, front]) await erase(admin, { id });

    expect(await locksSeenBy(admin)).toEqual([]);
    expect(await ann.claim()).toMatchObject([{ message: { id: behind } }]);
  });

  test('again removes a late receipt and the reason for a discard', async () => {
    const { admin, shop, payer } = await scene(paymentEntries());
    const id = await shop.send({ contract: PAY });
    const { lease } = await payer.take();
    const { key } = await begin(payer, lease, { name: 'charge' });
    await erase(admin, { id });
    await end(payer, lease, key, 'Latecomer');
    await admin.mutate('discard', { ids: [(await admin.deadLetters())[0].id], reason: 'Latecomer' });
    expect(await left('Latecomer')).toEqual(['bodies']);

    await erase(admin, { id });

    expect(await left('Latecomer')).toEqual([]);
  });

  test("removes the hub's copies of its grant's subject, and an ancestor's reason for cancelling it", async () => {
    const { admin, head, middle } = await scene({
      contracts: [contract(RAW), contract(EXTRACTED)],
      agents: {
        head: { sends: [RAW], delegates: ['*'] },
        middle: { reads: [RAW], sends: [EXTRACTED], delegates: ['send:claims.*'] },
        tail: { reads: [EXTRACTED] },
      },
    });
    const id = await head.send({ contract: RAW, grant: { subject: 'Grantor', actions: ['*'], until: inAnHour() } });
    const [child] = await middle.finish(await middle.take(), { contract: EXTRACTED });
    expect(await admin.events('types: ["grant.issued"]')).toHaveLength(2);

    await erase(admin, { id });
    expect([await left('Grantor'), await isErased(admin, child!)]).toEqual([[], false]);
    await admin.mutate('cancel', { id, reason: 'Canceller' });
    await erase(admin, { id: child });
    expect(await left('Canceller')).toEqual([]);
  });
});

test('a sweep finishes the erasure of a large run that a stopped hub left, and touches no other', async () => {
  const { admin, intake, namespace } = await pipeline();
  const [root, other] = [await intake.send({ contract: RAW }), await intake.send({ contract: RAW })];
  const child = () => intake.compose({ contract: RAW, parents: [root], payload: { name: 'Leftover' } });
  for (let batch = 0; batch < 2; batch++) await intake.publish(Array.from({ length: 110 }, child));
  const run = Number((await admin.message(root, 'position')).position);

  await (
    await sharedHub()
  ).log.submit(
    { namespace, name: 'admin' },
    {
      plan: () => ({
        decide: (decision) =>
          decision.append(erasureScheduled, { request: recordRequest(decision, 'RUN', 'Why'), run }),
      }),
    },
  );

  await until(async () => expect(await admin.events('types: ["erasure.completed"]')).toHaveLength(1));
  expect([await left('Leftover'), await isErased(admin, other)]).toEqual([[], false]);
});

test('a business key with `run` takes the messages that do not carry it', async () => {
  const { admin, intake, extractor } = await pipeline();
  await intake.send({ contract: RAW, key: 'k' });
  const [child] = await extractor.finish(await extractor.take(), { contract: EXTRACTED });

  await erase(admin, { key: 'k', run: true });

  expect(await isErased(admin, child!)).toBe(true);
  expect(await erase(admin, { key: 'k' })).toMatchObject({ messages: 0 });
});

test("only an admin erases, a team's admin only what its agents sent, and a bad request names its fault", async () => {
  const operators = { oncall: { roles: ['responder'] }, lead: { roles: ['admin'], teams: ['risk'] } };
  const { admin, asker, left: holder, oncall, lead } = await scene({ ...deskEntries(), operators });
  const id = await asker.send({ contract: ASK, key: 'c-(1', to: 'left' });
  const answer = await reply(holder, await holder.take());
  const refused: [RawClient, object, string][] = [
    [asker, { id }, 'FORBIDDEN'],
    [oncall, { id }, 'FORBIDDEN'],
    [lead, { id }, 'FORBIDDEN'],
    [lead, { id: answer, run: true }, 'FORBIDDEN'],
    [lead, { key: 'c-(1' }, 'FORBIDDEN'],
    [admin, {}, 'BAD_REQUEST'],
    [admin, { id, key: 'c-(1' }, 'BAD_REQUEST'],
    [admin, { id, reason: ' ' }, 'BAD_REQUEST'],
    [admin, { key: 'c-(1', reason: 'Asked by c-(1.' }, 'BAD_REQUEST'],
    [admin, { id: 'no such' }, 'NOT_FOUND'],
  ];

  for (const [by, what, code] of refused) expect([what, await codeOf(erase(by, { ...what }))]).toEqual([what, code]);
  expect(await codeOf(eraseText(lead, { event: '1' }))).toBe('FORBIDDEN');
  expect(await admin.events('types: ["erasure.requested"]')).toEqual([]);
  expect(await codeOf(erase(lead, { id: answer }))).toBe('ok');
});

test("one event's reason can go alone, but not what a handler relies on, nor a webhook in use", async () => {
  const { admin, foreman, ann, bob, atWork } = await yard();
  await (await atWork(bob)).lock('crane');
  const id = await foreman.send({ contract: ENTRY, key: 'k', to: 'ann' });
  await ann.nack((await ann.take()).lease, 'Blurted');
  await admin.mutate('addWebhook', { name: 'pager', url: admin.url, teams: ['night'] }, '{ __typename }');
  const eventOf = async (type: string) => ({ event: (await admin.events(`types: ["${type}"]`))[0]!.position });

  for (const type of ['lock.requested', 'message.published', 'webhook.added'])
    expect([type, await codeOf(eraseText(admin, await eventOf(type)))]).toEqual([type, 'BAD_REQUEST']);
  expect(await codeOf(eraseText(admin, { webhook: 'pager' }))).toBe('BAD_REQUEST');
  await eraseText(admin, await eventOf('delivery.failed'));
  await admin.mutate('removeWebhook', { name: 'pager' });

  expect((await eraseText(admin, { webhook: 'pager' })).positions).toEqual([(await eventOf('webhook.added')).event]);
  expect([await left('Blurted'), await isErased(admin, id)]).toEqual([[], false]);
});

test('in the SDK, a keyed publish brings nothing back, and a requester learns that its reply is erased', async () => {
  const schema = z.object({ name: z.string() });
  const Found = declare('found', 1, { owner: 'a', schema });
  const Find = declare('find', 1, { owner: 'a', schema, reply: Found, retention: '3650d' });
  const asker = agent('asker', { team: 'a', sends: [Find] });
  const finder = agent('finder', { team: 'a' }).on(Find, () => ({ name: 'Reply' }));
  const spine = await freshSpine();
  await spine.run(asker, finder);
  const request = () => asker.request(Find, { name: 'Resent' }, { idempotencyKey: 'once' });
  await request();
  const [task] = await spine.events('task.opened');

  await spine.admin.request(`mutation { erase(id: "${task!.data.id}", run: true, reason: "Asked") { runs } }`);

  await expect(request()).rejects.toMatchObject({ name: 'TaskError', state: 'ERASED', task: task!.data.id });
  expect(await left('Resent')).toEqual([]);
});

test('retention on any number of hubs erases each settled message once, and passes over what is in use until it is not', async () => {
  const hub = await sharedHub();
  // The embedded database takes only one hub.
  if (postgresUrl) await runPeer(hub);
  const brief = { retention: '1s' };
  const unread = { requireReader: false };
  const { admin, boss, asker, holder } = await scene(
    {
      contracts: [
        contract(JOB, brief),
        contract(ASK, { ...brief, reply: 'score@1' }),
        contract('score@1', brief),
        contract('note@1', { ...brief, ...unread }),
        contract('kept@1', unread),
      ],
      agents: {
        boss: { sends: [JOB, 'note@1', 'kept@1'], delegates: ['*'] },
        asker: { reads: [JOB], sends: [ASK] },
        holder: { reads: [ASK] },
      },
    },
    hub,
  );
  const kept = await boss.send({ contract: 'kept@1' });
  const granting = await boss.send({ contract: 'note@1', grant: { subject: 's', actions: ['*'], until: inAnHour() } });
  const dead = await boss.send({ contract: JOB });
  await asker.nack((await asker.take()).lease, 'No.', false);
  const doubted = await boss.send({ contract: JOB });
  const acting = await asker.take();
  const effect = await begin(asker, acting.lease, { name: 'charge' });
  await asker.finish(acting);
  const running = await boss.send({ contract: JOB });
  const job = await asker.take();
  const task = await asker.send({ contract: ASK, parents: [running] }, job.lease);
  const answer = await reply(holder, await holder.take());
  const inUse = [granting, dead, doubted, running, task, answer];
  // Each is younger than all of those, so its erasure shows that its contract's older messages were looked at.
  const settled = [await boss.send({ contract: 'note@1' }), await boss.send({ contract: JOB })];
  await asker.finish(await asker.take());
  settled.push(await asker.send({ contract: ASK }), await reply(holder, await holder.take()));
  const erased = async () => (await admin.events('types: ["bodies.erased"]')).map(({ data }): string => data.id).sort();

  await until(async () => expect(await erased()).toEqual(settled.toSorted()));
  await boss.mutate('revokeGrant', { id: granting, reason: 'Done.' });
  await admin.mutate('discard', { ids: [(await admin.deadLetters())[0].id], reason: 'Done.' });
  await resolve(admin, effect.key, false, undefined, 'Done.');
  await asker.finish(job);

  await until(async () => expect(await erased()).toEqual([...settled, ...inUse].toSorted()));
  expect(await isErased(admin, kept)).toBe(false);
});
