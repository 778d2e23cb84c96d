import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { codesOf, type Delivery, RawClient } from './raw-client.js';
import { idOf } from './raw-wire.js';
import { codeOf, contract, EXTRACTED, pipeline, RAW, scene } from './scene.js';

const idsOf = (deliveries: Delivery[]) => deliveries.map(({ message }) => message.id);
const outlive = ({ leaseExpiresAt }: Delivery) => sleep(Date.parse(leaseExpiresAt) - Date.now() + 5);

/** The codes of everything that needs a lease. */
async function tryAll(worker: RawClient, { lease, message }: Delivery): Promise<string[]> {
  const outputs = [worker.compose({ contract: EXTRACTED, parents: [message.id] })];
  return [
    ...codesOf(await worker.extend([lease])),
    ...codesOf(await worker.publish(outputs, undefined, lease)),
    ...codesOf(await worker.ack([{ lease, outputs }])),
    await codeOf(worker.nack(lease, 'late', false)),
    ...codesOf(await worker.release([lease])),
  ];
}

describe('routing', () => {
  const chat = (terms = {}) =>
    scene({
      contracts: [contract(RAW, terms)],
      agents: { ann: { sends: [RAW], reads: [RAW] }, bob: { reads: [RAW] }, eve: {} },
    });

  test('every declared reader gets a delivery of its own, the sender too', async () => {
    const { admin, ann, bob } = await chat();
    const id = await ann.send({ contract: RAW });

    await bob.ack([await bob.take()]);

    expect(await admin.statusOf(id)).toEqual([
      { reader: 'ann', state: 'QUEUED', attempts: 0 },
      { reader: 'bob', state: 'ACKED', attempts: 1 },
    ]);
    expect(idsOf(await ann.claim())).toEqual([id]);
  });

  test('`to` picks one reader', async () => {
    const { ann, bob } = await chat();
    const id = await ann.send({ contract: RAW, to: 'bob' });

    expect([idsOf(await ann.claim()), idsOf(await bob.claim())]).toEqual([[], [id]]);
  });

  test('a message whose `to` is no reader, or that no one reads, is a dead letter at once', async () => {
    const { admin, ann } = await chat();
    const ids = [await ann.send({ contract: RAW, to: 'eve' }), await ann.send({ contract: RAW, to: 'nobody' })];
    await admin.apply(
      {
        agents: [
          { name: 'ann', team: 'intake', sends: [RAW] },
          { name: 'bob', retired: true },
        ],
      },
      'shut down',
    );
    ids.push(await ann.send({ contract: RAW }));

    expect(await admin.deadLetters()).toMatchObject(
      ids.map((id) => ({ message: { id }, reader: null, reason: 'NO_READER', attempts: 0 })),
    );
  });

  test('with `requireReader: false` such a message is only recorded', async () => {
    const { admin, ann } = await chat({ requireReader: false });
    const id = await ann.send({ contract: RAW, to: 'eve' });

    expect([await admin.statusOf(id), await admin.deadLetters()]).toEqual([[], []]);
  });

  test('workers of one agent compete, and each delivery goes to one of them', async () => {
    const { url, intake, extractor } = await pipeline();
    const workers = [extractor, await RawClient.signIn(url, extractor.key)];
    const messages = Array.from({ length: 40 }, () => intake.compose({ contract: RAW }));
    await intake.publish(messages);

    const batches = await Promise.all([...workers, ...workers].map((worker) => worker.claim({ max: 10 })));

    expect(batches.map((batch) => batch.length)).toEqual([10, 10, 10, 10]);
    expect(idsOf(batches.flat()).sort()).toEqual(messages.map(idOf).sort());
  });

  test('a claim takes only the contracts that it names, with or without a version', async () => {
    const refs = [RAW, 'claims.raw@2', EXTRACTED];
    const { both } = await scene({
      contracts: refs.map((ref) => contract(ref)),
      agents: { both: { sends: refs, reads: refs } },
    });
    await both.publish([...refs, ...refs].map((ref) => both.compose({ contract: ref })));
    const claimed = async (name: string) => (await both.claim({ contracts: [name] })).map((d) => d.message.contract);

    expect(await claimed('claims.raw@2')).toEqual(['claims.raw@2', 'claims.raw@2']);
    expect(await claimed('claims.raw')).toEqual([RAW, RAW]);
    expect((await both.ask('mutation { claim { deliveries { attempt } } }')).deliveries).toEqual([{ attempt: 1 }]);
  });

  test('a long poll ends empty, or with a message that came while it waited', async () => {
    const { intake, extractor } = await pipeline();

    const waiting = extractor.claim({ waitMs: 60_000 });
    expect(await extractor.claim({ waitMs: 20 })).toEqual([]);
    const id = await intake.send({ contract: RAW });

    expect(idsOf(await waiting)).toEqual([id]);
  });
});

describe('leases', () => {
  test('an expired lease is lost even if no one has claimed since', async () => {
    const { intake, extractor, scorer } = await pipeline({ lease: '100ms' });
    await intake.send({ contract: RAW });
    const delivery = await extractor.take();

    await outlive(delivery);

    expect(await tryAll(extractor, delivery)).toEqual(Array(5).fill('LEASE_LOST'));
    expect(await scorer.claim()).toEqual([]);
  });

  test('a worker that wakes after its delivery was claimed again changes nothing', async () => {
    const { admin, intake, extractor, scorer } = await pipeline({ lease: '100ms', retry: { backoff: '0ms' } });
    const id = await intake.send({ contract: RAW });
    const frozen = await extractor.take();
    const second = await extractor.take();

    expect(second).toMatchObject({ attempt: 2, message: { id } });
    expect(second.lease).not.toBe(frozen.lease);
    expect(await tryAll(extractor, frozen)).toEqual(Array(5).fill('LEASE_LOST'));
    expect([await scorer.claim(), await admin.deadLetters()]).toEqual([[], []]);
    expect((await extractor.take()).attempt).toBe(3);
  });

  test('an earlier lease cannot disturb the current one', async () => {
    const { admin, intake, extractor } = await pipeline();
    const id = await intake.send({ contract: RAW });
    const earlier = await extractor.take();
    await extractor.nack(earlier.lease, 'busy');
    const current = await extractor.take();

    expect(await tryAll(extractor, earlier)).toEqual(Array(5).fill('LEASE_LOST'));
    expect(await admin.statusOf(id)).toEqual([{ reader: 'extractor', state: 'LEASED', attempts: 2 }]);
    expect(codesOf(await extractor.ack([earlier, current]))).toEqual(['LEASE_LOST', 'ok']);
    expect(codesOf(await extractor.ack([earlier]))).toEqual(['LEASE_LOST']);
  });

  test('a lease belongs to the agent: another of its tokens may use it, and another agent may not', async () => {
    const { url, admin, intake, extractor, scorer } = await pipeline();
    await intake.send({ contract: RAW });
    const delivery = await extractor.take();
    await admin.apply({ agents: [{ name: 'scorer', team: 'risk', reads: [RAW], sends: [EXTRACTED] }] });

    expect(await tryAll(scorer, delivery)).toEqual(Array(5).fill('LEASE_LOST'));
    expect(codesOf(await (await RawClient.signIn(url, extractor.key)).ack([delivery]))).toEqual(['ok']);
  });

  test('extend moves each expiry on, and answers for each lease in order', async () => {
    const { intake, extractor } = await pipeline();
    await intake.send({ contract: RAW });
    const { lease, leaseExpiresAt } = await extractor.take();

    expect(codesOf(await extractor.extend(['unknown', lease, '\0']))).toEqual(['LEASE_LOST', 'ok', 'LEASE_LOST']);
    await expect.poll(async () => (await extractor.extend([lease]))[0] > leaseExpiresAt).toBe(true);
  });

  test("a lease cannot be extended past the contract's timeout", async () => {
    const { intake, extractor } = await pipeline({ lease: '10m', timeout: '10m' });
    await intake.send({ contract: RAW });
    const { lease, leaseExpiresAt } = await extractor.take();

    expect([...(await extractor.extend([lease])), ...(await extractor.extend([lease]))]).toEqual(
      Array(2).fill(leaseExpiresAt),
    );
  });

  test('release hands a delivery back at once, without using an attempt', async () => {
    const { intake, extractor } = await pipeline({ retry: { attempts: 1, backoff: '1h' } });
    await intake.send({ contract: RAW });
    const first = await extractor.take();

    expect(await extractor.release([first.lease, 'unknown'])).toMatchObject([true, { code: 'LEASE_LOST' }]);

    const [second] = await extractor.claim();
    expect(second).toMatchObject({ attempt: 1, message: first.message });
    expect(codesOf(await extractor.ack([first, second!]))).toEqual(['LEASE_LOST', 'ok']);
  });

  test('a failed delivery waits out its backoff', async () => {
    const { admin, intake, extractor } = await pipeline({ retry: { backoff: '1h' } });
    const id = await intake.send({ contract: RAW });

    expect(await extractor.nack((await extractor.take()).lease, 'busy')).toBe(true);

    expect(await extractor.claim()).toEqual([]);
    expect(await admin.statusOf(id)).toEqual([{ reader: 'extractor', state: 'QUEUED', attempts: 1 }]);
  });

  test('the backoff on the record doubles with each attempt, with jitter', async () => {
    const { admin, intake, extractor } = await pipeline({ retry: { attempts: 9, backoff: '40ms' } });
    await intake.publish(Array.from({ length: 12 }, () => intake.compose({ contract: RAW })));
    for (let failures = 0; failures < 48;) {
      const due = (await extractor.claim({ waitMs: 60_000 })).filter(({ attempt }) => attempt <= 4);
      await Promise.all(due.map(({ lease }) => extractor.nack(lease, 'busy')));
      failures += due.length;
    }

    const failed = await admin.events('first: 100, types: ["delivery.failed"]');
    const shares = failed.map(({ at, data }) => (Date.parse(data.retryAt) - Date.parse(at)) / (20 * 2 ** data.attempt));
    expect(shares).toHaveLength(48);
    expect(shares.filter((share) => !(share >= 0.5 && share <= 1))).toEqual([]);
    expect(new Set(shares).size).toBeGreaterThan(4);
  });

  test('the last failed attempt makes a dead letter that names sender, reader and reason', async () => {
    const { admin, intake, extractor } = await pipeline({ retry: { attempts: 2, backoff: '0ms' } });
    const id = await intake.send({ contract: RAW });

    for (const reason of ['first', 'second']) await extractor.nack((await extractor.take()).lease, reason);

    expect(await admin.deadLetters()).toMatchObject([
      {
        message: { id, sender: 'intake' },
        reader: 'extractor',
        reason: 'ATTEMPTS_EXHAUSTED',
        attempts: 2,
        detail: 'second',
      },
    ]);
    expect(await extractor.claim()).toEqual([]);
  });

  test('a last lease that expires makes a dead letter, with no one claiming', async () => {
    const { admin, intake, extractor } = await pipeline({ lease: '100ms', retry: { attempts: 1 } });
    await intake.send({ contract: RAW });
    await extractor.take();

    await expect.poll(() => admin.deadLetters()).toMatchObject([{ reason: 'ATTEMPTS_EXHAUSTED', attempts: 1 }]);
  });

  test('a nack with `retry: false` makes a dead letter at once', async () => {
    const { admin, intake, extractor } = await pipeline();
    await intake.send({ contract: RAW });

    await extractor.nack((await extractor.take()).lease, 'not a claim', false);

    expect(await admin.deadLetters()).toMatchObject([{ reason: 'REJECTED', attempts: 1, detail: 'not a claim' }]);
  });

  test('a publish under a lease passes while it is current, and only its repeat passes after', async () => {
    const { intake, extractor } = await pipeline();
    const parents = [await intake.send({ contract: RAW })];
    const { lease } = await extractor.take();
    const messages = [1, 2].map(() => extractor.compose({ contract: EXTRACTED, parents }));

    expect(codesOf(await extractor.publish(messages.slice(0, 1), undefined, lease))).toEqual(['ok']);
    await extractor.ack([{ lease }]);

    expect(await extractor.publish(messages, undefined, lease)).toMatchObject([
      { duplicate: true },
      { code: 'LEASE_LOST' },
    ]);
  });
});

describe('outputs', () => {
  async function handling() {
    const cast = await pipeline();
    const id = await cast.intake.send({ contract: RAW });
    const output = (draft = {}) => cast.extractor.compose({ contract: EXTRACTED, parents: [id], ...draft });
    return { ...cast, id, output, lease: (await cast.extractor.take()).lease };
  }

  test('an ack commits with its outputs, and a repeat returns the first receipts and adds nothing', async () => {
    const { admin, extractor, scorer, lease, output } = await handling();
    const outputs = [output(), output()];

    const [first] = await extractor.ack([{ lease, outputs }]);
    const position = await admin.position();

    expect(first).toMatchObject({ lease, outputs: outputs.map((sent) => ({ id: idOf(sent), duplicate: false })) });
    const repeat = { lease, outputs: first.outputs.map((receipt: object) => ({ ...receipt, duplicate: true })) };
    for (const again of [outputs, [output()], []]) {
      expect(await extractor.ack([{ lease, outputs: again }])).toEqual([repeat]);
    }
    expect(await admin.position()).toBe(position);
    expect(idsOf(await scorer.claim())).toEqual(outputs.map(idOf));
  });

  test("one refused output refuses the ack with that output's error, and the lease stays live", async () => {
    const { admin, extractor, scorer, id, lease, output } = await handling();
    const good = output();
    const unrelated = output({ parents: undefined, to: 'nobody' });
    const [{ id: other }] = await extractor.publish([unrelated]);
    const refusedWith = async (bad: typeof good, seals?: string[]) =>
      codesOf(await extractor.ack([{ lease, outputs: [good, bad] }], seals))[0];

    expect(await refusedWith(output({ payload: { amountCents: null } }))).toBe('CONTRACT_VIOLATION');
    expect(await refusedWith(output({ contract: RAW }))).toBe('FORBIDDEN');
    expect(await refusedWith(output({ id: other }))).toBe('ID_CONFLICT');
    expect(await refusedWith(output({ parents: undefined }))).toBe('MESSAGE_MALFORMED');
    expect(await refusedWith(output({ parents: [other, id] }))).toBe('MESSAGE_MALFORMED');
    expect(await refusedWith(unrelated)).toBe('MESSAGE_MALFORMED');
    expect(await refusedWith(output(), [extractor.seal([good])])).toBe('SEAL_INVALID');
    expect(await refusedWith(output(), [])).toBe('SEAL_INVALID');

    expect([await scorer.claim(), await admin.message(idOf(good))]).toEqual([[], null]);
    expect(await extractor.ack([{ lease, outputs: [good] }])).toMatchObject([{ outputs: [{ duplicate: false }] }]);
  });

  test('acks in one call share seals, and one refusal leaves the others standing', async () => {
    const { intake, extractor, scorer, lease, output } = await handling();
    const parents = [await intake.send({ contract: RAW })];
    const second = { lease: (await extractor.take()).lease, outputs: [output({ parents })] };

    const acked = await extractor.ack([{ lease, outputs: [output({ payload: [] })] }, second]);

    expect(codesOf(acked)).toEqual(['CONTRACT_VIOLATION', 'ok']);
    expect(idsOf(await scorer.claim())).toEqual(second.outputs.map(idOf));
  });

  test('an ack carries 1,024 outputs under several seals, and no more', async () => {
    const { extractor, lease, output } = await handling();
    const outputs = Array.from({ length: 1025 }, () => output());

    expect(await extractor.ack([{ lease, outputs }])).toMatchObject([
      { code: 'LIMIT_EXCEEDED', details: { max: 1024 } },
    ]);
    const [acked] = await extractor.ack([{ lease, outputs: outputs.slice(1) }]);
    expect(acked.outputs).toMatchObject(outputs.slice(1).map((sent) => ({ id: idOf(sent) })));
  });
});
