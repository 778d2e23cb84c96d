import { once } from 'node:events';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { agent, connect, contract, type Context, manifestOf, Rejection } from '#sdk';
import { freshSpine } from '../harness/spine.js';

const Claim = contract('claims.extracted', 1, {
  owner: 'intake',
  schema: z.object({ claimId: z.string(), amountCents: z.int(), kind: z.enum(['water', 'fire']) }),
  retry: { attempts: 3, backoff: '1ms' },
});
const Payout = contract('claims.payout', 1, {
  owner: 'risk',
  schema: z.object({ claimId: z.string(), amountCents: z.int() }),
  requireReader: false,
});
const claim = { claimId: 'c-1', amountCents: 1200, kind: 'water' } as const;

const quiet = { onError: () => {} };
const newIntake = () => agent('intake', { team: 'intake', sends: [Claim] });
const newDecider = () => agent('decider', { team: 'risk', sends: [Payout], ...quiet });
const DEAD_LETTERS = '{ deadLetters { reader reason attempts detail } }';

test('a handler gets just the fields it picked, and its output commits with lineage and the business key', async () => {
  const spine = await freshSpine();
  const seen: unknown[] = [];
  const intake = newIntake();
  const decider = newDecider().on(Claim.pick('claimId', 'amountCents'), (picked, ctx) => {
    seen.push(picked, ctx.message, ctx.attempt);
    ctx.emit(Payout, picked);
  });
  await spine.run(intake, decider);

  const { id } = await intake.publish(Claim, claim, { key: 'c-1' });

  await expect.poll(() => spine.deliveriesOf(id)).toEqual([{ reader: 'decider', state: 'ACKED', attempts: 1 }]);
  const payload = { claimId: 'c-1', amountCents: 1200 };
  expect(seen).toEqual([
    payload,
    {
      id,
      sender: 'intake',
      contract: 'claims.extracted@1',
      parents: [],
      references: {},
      key: 'c-1',
      priority: 0,
      attestedBy: 'sender',
    },
    1,
  ]);
  const { lineage } = await spine.admin.request<any>(
    'query ($id: ID!) { lineage(id: $id, direction: DOWN) { messages { id body } edges { parent child } } }',
    { id },
  );
  expect(lineage.edges).toEqual([{ parent: id, child: lineage.messages[1].id }]);
  expect(JSON.parse(lineage.messages[1].body)).toEqual({ payload, key: 'c-1' });
});

test('a handler that throws is retried, emits nothing, and leaves a dead letter with its reason', async () => {
  const spine = await freshSpine();
  const intake = newIntake();
  const decider = newDecider().on(Claim, ({ claimId, amountCents }, ctx) => {
    ctx.emit(Payout, { claimId, amountCents });
    throw new Error(`no model \0 \ud800 on attempt ${ctx.attempt}`);
  });
  await spine.run(intake, decider);

  await intake.publish(Claim, claim);

  await expect
    .poll(async () => (await spine.admin.request(DEAD_LETTERS)).deadLetters)
    .toEqual([
      { reader: 'decider', reason: 'ATTEMPTS_EXHAUSTED', attempts: 3, detail: 'no model \0 \ud800 on attempt 3' },
    ]);
  expect(await spine.events('message.published')).toHaveLength(1);
});

test('a Rejection makes a dead letter with no further attempt', async () => {
  const spine = await freshSpine();
  const intake = newIntake();
  const decider = newDecider().on(Claim, () => Promise.reject(new Rejection('no such policy')));
  await spine.run(intake, decider);

  await intake.publish(Claim, claim);

  await expect
    .poll(async () => (await spine.admin.request(DEAD_LETTERS)).deadLetters)
    .toEqual([{ reader: 'decider', reason: 'REJECTED', attempts: 1, detail: 'no such policy' }]);
});

test('an output that the hub refuses fails the attempt, and the reason says why', async () => {
  const spine = await freshSpine();
  const intake = newIntake();
  const decider = newDecider().on(Claim, ({ claimId, amountCents }, ctx) =>
    ctx.emit(Payout, { claimId, amountCents }, { parents: ['intake:00000000-0000-4000-8000-000000000000'] }),
  );
  await spine.run(intake, decider);

  await intake.publish(Claim, claim);

  await expect
    .poll(async () => (await spine.admin.request(DEAD_LETTERS)).deadLetters)
    .toMatchObject([{ detail: expect.stringMatching(/^PARENT_UNKNOWN: /) }]);
});

test('emitting a field that the contract lacks throws in the handler, which can still correct it', async () => {
  const spine = await freshSpine();
  const intake = newIntake();
  const decider = newDecider().on(Claim, (whole, ctx) => {
    expect(() => ctx.emit(Payout, whole as z.input<typeof Payout.schema>)).toThrow('/kind: is not declared');
    ctx.emit(Payout, { claimId: whole.claimId, amountCents: whole.amountCents });
  });
  await spine.run(intake, decider);

  const { id } = await intake.publish(Claim, claim);

  await expect.poll(() => spine.deliveriesOf(id)).toMatchObject([{ state: 'ACKED', attempts: 1 }]);
});

test('a bad payload is refused in its producer, with a pointer to the field', async () => {
  const spine = await freshSpine();
  const intake = newIntake();
  await spine.run(intake);

  await expect(intake.publish(Claim, { ...claim, amountCents: null as unknown as number })).rejects.toMatchObject({
    code: 'CONTRACT_VIOLATION',
    retryable: false,
    details: { issues: [{ path: '/amountCents', message: 'expected number, received null' }] },
  });
  await expect(intake.publish(Payout, { claimId: 'c', amountCents: 1 })).rejects.toMatchObject({ code: 'FORBIDDEN' });
  expect(await spine.events('message.published')).toEqual([]);
});

test('a named step is sent once, however many attempts run it', async () => {
  const spine = await freshSpine();
  const receipts: { id: string; duplicate: boolean }[] = [];
  const intake = newIntake();
  const decider = newDecider().on(Claim, async ({ claimId }, ctx) => {
    receipts.push(await ctx.publish('advance', Payout, { claimId, amountCents: ctx.attempt }));
    if (ctx.attempt === 1) throw new Error('crashed after the step');
  });
  await spine.run(intake, decider);

  const { id } = await intake.publish(Claim, claim);

  await expect.poll(() => spine.deliveriesOf(id)).toMatchObject([{ state: 'ACKED', attempts: 2 }]);
  expect(receipts).toMatchObject([{ duplicate: false }, { id: receipts[0]!.id, duplicate: true }]);
  expect(await spine.events('message.published')).toHaveLength(2);
});

test('emitting after the handler has returned throws, and does not drop the message in silence', async () => {
  const spine = await freshSpine();
  let kept: Context | undefined;
  const intake = newIntake();
  await spine.run(
    intake,
    newDecider().on(Claim, (_, ctx) => void (kept = ctx)),
  );
  const { id } = await intake.publish(Claim, claim);
  await expect.poll(() => spine.deliveriesOf(id)).toMatchObject([{ state: 'ACKED' }]);

  expect(() => kept!.emit(Payout, { claimId: 'c', amountCents: 1 })).toThrow(/has returned/);
});

test('concurrent sends share seals, and a refused one leaves its neighbours alone', async () => {
  const spine = await freshSpine();
  const intake = newIntake();
  await spine.run(intake);
  const stranger = 'intake:00000000-0000-4000-8000-000000000000';

  const outcomes = await Promise.allSettled(
    Array.from({ length: 300 }, (_, n) => intake.publish(Claim, claim, { parents: n === 7 ? [stranger] : [] })),
  );

  expect(outcomes.flatMap((o, n) => (o.status === 'rejected' ? [[n, o.reason.code]] : []))).toEqual([
    [7, 'PARENT_UNKNOWN'],
  ]);
  expect(await spine.events('message.published')).toHaveLength(299);
  expect(await spine.events('seal.recorded')).toHaveLength(3);
});

test('large messages are split over requests, and one past the limit is refused at once, naming it', async () => {
  const spine = await freshSpine();
  const intake = newIntake();
  const sizes: number[] = [];
  await spine.run(
    intake,
    newDecider().on(Claim, ({ claimId }) => void sizes.push(claimId.length), { concurrency: 16 }),
  );

  await Promise.all(
    Array.from({ length: 10 }, () => intake.publish(Claim, { ...claim, claimId: '"'.repeat(500_000) })),
  );

  await expect.poll(() => sizes).toEqual(Array(10).fill(500_000));
  await expect(intake.publish(Claim, { ...claim, claimId: 'x'.repeat(5_000_000) })).rejects.toMatchObject({
    code: 'LIMIT_EXCEEDED',
    retryable: false,
    details: { limit: 'bodyBytes', max: 1024 * 1024 },
  });
});

test('an ack carries more outputs than one seal can list', async () => {
  const spine = await freshSpine();
  const intake = newIntake();
  const decider = newDecider().on(Claim, ({ claimId }, ctx) => {
    for (let amountCents = 0; amountCents < 300; amountCents++) ctx.emit(Payout, { claimId, amountCents });
  });
  await spine.run(intake, decider);

  const { id } = await intake.publish(Claim, claim);

  await expect.poll(() => spine.deliveriesOf(id)).toMatchObject([{ state: 'ACKED' }]);
  expect(await spine.events('message.published')).toHaveLength(301);
});

test('an idempotency key gives one message, and refuses other content', async () => {
  const spine = await freshSpine();
  const intake = newIntake();
  await spine.run(intake);
  const options = { idempotencyKey: 'mail-17' };

  const first = await intake.publish(Claim, claim, options);
  const again = await intake.publish(Claim, { kind: 'water', amountCents: 1200, claimId: 'c-1' }, options);

  expect(again).toEqual({ ...first, duplicate: true });
  await expect(intake.publish(Claim, { ...claim, amountCents: 1 }, options)).rejects.toMatchObject({
    code: 'ID_CONFLICT',
  });
  await expect(intake.publish(Claim, claim, { ...options, to: 'other' })).rejects.toMatchObject({
    code: 'ID_CONFLICT',
  });
  expect(await spine.events('message.published')).toHaveLength(1);
});

test('no more handlers run at once than the concurrency allows', async () => {
  const spine = await freshSpine();
  const waiting: (() => void)[] = [];
  const intake = newIntake();
  const decider = newDecider().on(Claim, () => new Promise<void>((resolve) => waiting.push(resolve)), {
    concurrency: 3,
  });
  await spine.run(intake, decider);

  await Promise.all(Array.from({ length: 5 }, () => intake.publish(Claim, claim)));

  await expect.poll(() => waiting.length).toBe(3);
  waiting[0]!();
  await expect.poll(() => waiting.length).toBe(4);
  expect(await spine.events('delivery.claimed')).toHaveLength(4);
  for (const finish of waiting) finish();
  await expect.poll(() => waiting.length).toBe(5);
  waiting[4]!();
});

test("a handler's signal aborts when its lease is lost", async () => {
  const spine = await freshSpine();
  const Slow = contract('slow', 1, {
    owner: 'o',
    schema: z.object({}),
    lease: '1s',
    timeout: '2s',
    retry: { attempts: 1 },
  });
  const sender = agent('sender', { team: 't', sends: [Slow] });
  let reason: unknown;
  const reader = agent('reader', { team: 't', ...quiet }).on(Slow, async (_, { signal }) => {
    if (!signal.aborted) await once(signal, 'abort');
    reason = signal.reason;
    signal.throwIfAborted();
  });
  await spine.run(sender, reader);

  const { id } = await sender.publish(Slow, {});

  await expect.poll(() => reason).toMatchObject({ code: 'LEASE_LOST' });
  await expect.poll(() => spine.deliveriesOf(id)).toMatchObject([{ state: 'DEAD' }]);
});

test('a stop waits for running handlers, then hands the rest back without using an attempt', async () => {
  const spine = await freshSpine();
  const started = new Map<string, () => void>();
  const intake = newIntake();
  const decider = agent('decider', { team: 'risk', drainFor: '2s' }).on(
    Claim,
    ({ claimId }) => new Promise<void>((resolve) => started.set(claimId, resolve)),
    { concurrency: 2 },
  );
  await spine.run(intake, decider);
  const quick = await intake.publish(Claim, { ...claim, claimId: 'quick' });
  const stuck = await intake.publish(Claim, { ...claim, claimId: 'stuck' });
  await expect.poll(() => started.size).toBe(2);

  const stopped = decider.stop();
  started.get('quick')!();
  await stopped;

  expect(await spine.deliveriesOf(quick.id)).toMatchObject([{ state: 'ACKED', attempts: 1 }]);
  expect(await spine.deliveriesOf(stuck.id)).toMatchObject([{ state: 'QUEUED', attempts: 0 }]);
});

test('an agent whose code declares more than the registry does not start, and says what is missing', async () => {
  const spine = await freshSpine();
  await spine.admin.apply(manifestOf(agent('decider', { team: 'risk' })));
  const where = { url: spine.hub.url, key: await spine.keyFor('decider') };

  const decider = newDecider().on(Claim, () => {});

  await expect(decider.start(where)).rejects.toThrow(
    'It is not registered to send claims.payout@1. It is not registered to read claims.extracted@1.',
  );
  await expect(newIntake().start(where)).rejects.toThrow(/This agent is intake, and its key is decider's/);
});

test('a running agent whose key is revoked stops with the cause', async () => {
  const spine = await freshSpine();
  let handled = 0;
  const intake = newIntake();
  const decider = newDecider().on(Claim, () => handled++);
  await spine.admin.apply(manifestOf(decider));
  await spine.run(intake);
  const key = await spine.keyFor('decider');
  const ended = decider.run({ url: spine.hub.url, key }).catch((error: unknown) => error);
  await intake.publish(Claim, claim);
  await expect.poll(() => handled).toBe(1);

  await spine.admin.request('mutation ($kid: String!) { revokeKey(kid: $kid) { kid } }', { kid: key.kid });

  expect(await ended).toMatchObject({ code: 'UNAUTHENTICATED', message: expect.stringContaining('revoked') });
});

test('following the log gives history and then live events, each once and in order', async () => {
  const spine = await freshSpine();
  const intake = newIntake();
  await spine.run(intake);
  const positions: number[] = [];
  const stop = new AbortController();
  const auditor = connect({ url: spine.hub.url, key: spine.adminKey });

  const following = auditor.follow({}, ({ position }) => positions.push(Number(position)), stop.signal);
  await Promise.all(Array.from({ length: 400 }, () => intake.publish(Claim, claim)));

  const { namespace } = await spine.admin.request<any>('{ namespace { position } }');
  await expect.poll(() => positions).toEqual(Array.from({ length: Number(namespace.position) }, (_, n) => n + 1));
  stop.abort();
  await following;
});
