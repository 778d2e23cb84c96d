import { agent, contract } from 'shared-spine/sdk';
import { startTestHub, type TestHub } from 'shared-spine/testing';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { scratchDatabase } from '../harness/scratch.js';
import { until } from '../harness/until.js';

const schema = z.object({ amountCents: z.int() });
const Claim = contract('claim', 1, { owner: 'risk', schema, retry: { attempts: 1 } });
const Payout = contract('payout', 1, { owner: 'risk', schema, requireReader: false });
const Refund = contract('refund', 1, { owner: 'risk', schema, class: 'write' });
const Score = contract('score', 1, { owner: 'risk', schema });
const Scoring = contract('scoring', 1, {
  owner: 'risk',
  schema,
  reply: Score,
  requireVerdict: true,
  evaluators: { agents: ['reviewer'] },
});

const seen: { reader: string; id: string; key: string | undefined; amountCents: number }[] = [];
const errors: Error[] = [];
const seenOf = (id: string) => seen.filter((one) => one.id === id);
let mayJudge = Promise.resolve();

const team = { team: 'risk', onError: (error: Error) => void errors.push(error) };
const intake = agent('intake', { ...team, sends: [Claim, Refund, Scoring] });
const decider = agent('decider', { ...team, sends: [Payout] })
  .on(Claim, (claim, ctx) => {
    seen.push({ reader: 'decider', id: ctx.message.id, key: ctx.message.key, ...claim });
    ctx.emit(Payout, claim);
  })
  .on(Refund, () => {})
  .on(Scoring, (request) => request);
const archive = agent('archive', team).on(Claim, (claim, { message: { id, key } }) => {
  seen.push({ reader: 'archive', id, key, ...claim });
});
const reviewer = agent('reviewer', team).evaluate(Scoring, async () => {
  await mayJudge;
  return { outcome: 'PASS', reason: 'It adds up' };
});

let hub: TestHub;
beforeAll(async () => {
  hub = await startTestHub({ databaseUrl: await scratchDatabase() });
  await hub.add(intake, decider, archive, reviewer);
});
afterAll(() => hub.stop());

const payoutsOf = async (amountCents: number) =>
  (await hub.payloads(Payout)).filter((payout) => payout.amountCents === amountCents);

test('in an outage nothing gets through, and the agents carry on after it', async () => {
  const { sending } = await hub.inject.outage(async () => {
    const call = intake.publish(Claim, { amountCents: 1 });
    await until(() => expect(errors).not.toEqual([]));
    expect(await hub.payloads(Claim)).toEqual([]);
    return { sending: call };
  });
  await sending;
  await hub.idle();

  expect(await payoutsOf(1)).toHaveLength(1);
});

test('an outage ends when its work throws', async () => {
  await expect(hub.inject.outage(() => Promise.reject(new Error('a failed check')))).rejects.toThrow('a failed check');

  expect(await intake.publish(Claim, { amountCents: 2 })).toMatchObject({ duplicate: false });
  await hub.idle();
});

test('a duplicate reaches each reader twice, commits once and uses no attempt', async () => {
  hub.inject.duplicate(Claim);
  const doubled = await intake.publish(Claim, { amountCents: 3 });
  await hub.idle();
  const next = await intake.publish(Claim, { amountCents: 4 });
  await hub.idle();

  expect(
    seenOf(doubled.id)
      .map(({ reader }) => reader)
      .sort(),
  ).toEqual(['archive', 'archive', 'decider', 'decider']);
  expect(seenOf(next.id)).toHaveLength(2);
  expect(await payoutsOf(3)).toHaveLength(1);
  expect(await hub.deadLetters()).toEqual([]);
});

test.each(['ARTIFACT', 'CANONICAL'] as const)(
  'a poisoned %s is read as current, until it is retracted',
  async (kind) => {
    const name = `limit/${kind}`;
    const sources = [(await intake.publish(Claim, { amountCents: 5 })).id];
    const first = await intake.records.write(name, 100, {
      expect: 0,
      kind,
      purpose: 'A limit',
      confidence: 1,
      sources,
    });
    if (kind === 'CANONICAL') for (const other of [decider, archive]) await other.records.confirm(first.id, 'Checked');

    const id = await hub.inject.poisonedRecord(name, 999);

    expect(await decider.records.read(name)).toMatchObject({ id, value: 999, version: 2, writer: 'intake', kind });
    await intake.retract(id, 'Poisoned');
    expect(await hub.admin.request('query ($id: ID!) { recordVersion(id: $id) { standing } }', { id })).toEqual({
      recordVersion: { standing: 'RETRACTED' },
    });
  },
);

test('a contradiction is several messages under one key', async () => {
  const payloads = [{ amountCents: 6 }, { amountCents: 600 }];
  const ids = await hub.inject.contradiction(intake, Claim, { key: 'c-6', payloads });
  await hub.idle();

  expect(ids.map((id) => seenOf(id)[0])).toMatchObject(payloads.map((payload) => ({ ...payload, key: 'c-6' })));
});

test('a fault that would change nothing is refused', async () => {
  const payloads = [{ amountCents: 7 }, { amountCents: 7 }];

  await expect(hub.inject.contradiction(intake, Claim, { key: 'c-7', payloads })).rejects.toThrow('that differ');
  await expect(hub.inject.poisonedRecord('missing', 1)).rejects.toThrow('There is no record "missing"');
});

test("idle waits for an agent's verdict, and lists what waits for a person", async () => {
  let letJudge!: () => void;
  mayJudge = new Promise((resolve) => (letJudge = resolve));
  const refund = await intake.publish(Refund, { amountCents: 8 });
  await intake.publish(Scoring, { amountCents: 8 });

  await until(() => expect(hub.idle('0s')).rejects.toThrow('(held, verdict)'));
  letJudge();

  expect(await hub.idle()).toEqual([
    { messageId: refund.id, contract: 'refund@1', reader: 'decider', holds: ['approval'] },
  ]);
  await expect(hub.idle('5')).rejects.toThrow('`timeout` must be a duration');
});

test('an erased message has no payload, and its dead letter names it', async () => {
  const { id } = await intake.publish(Refund, { amountCents: 9 });
  expect(await hub.payloads(Refund)).toContainEqual({ amountCents: 9 });

  await hub.admin.request('mutation ($id: ID!) { erase(id: $id, reason: "Asked") { request } }', { id });

  expect(await hub.payloads(Refund)).not.toContainEqual({ amountCents: 9 });
  expect(await hub.deadLetters()).toEqual([
    { messageId: id, contract: 'refund@1', reader: 'decider', reason: 'ERASED', detail: null },
  ]);
});
