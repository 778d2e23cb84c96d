import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { sharedHub } from '../harness/hub.js';
import { BATCH, codesOf, type Delivery, RawClient } from './raw-client.js';
import { decodeJwt, idOf, nowS, signJwt } from './raw-wire.js';
import { codeOf, connected, EXTRACTED, pipeline, RAW } from './scene.js';

// Libraries show stack traces and developer pages unless this says `production` or `test`.
vi.hoisted(() => delete process.env.NODE_ENV);

const deliveries = (args: string) => `subscription { deliveries(${args}) ${BATCH} }`;

async function receive(stream: { next(): Promise<any> }, count: number): Promise<Delivery[]> {
  const received: Delivery[] = [];
  while (received.length < count) received.push(...(await stream.next()).deliveries);
  return received;
}

describe('the WebSocket', () => {
  test('every core mutation works over it, with errors for single items', async () => {
    const cast = await pipeline();
    const [admin, intake, extractor] = [connected(cast.admin), connected(cast.intake), connected(cast.extractor)];
    const messages = [RAW, EXTRACTED].map((ref) => intake.compose({ contract: ref }));

    expect((await admin.apply(cast.manifest)).position).toBe(await admin.position());
    expect(codesOf(await intake.publish(messages))).toEqual(['ok', 'FORBIDDEN']);
    expect(await extractor.release([(await extractor.take()).lease])).toEqual([true]);
    expect(await extractor.nack((await extractor.take()).lease, 'busy')).toBe(true);
    const { lease, attempt, message } = await extractor.take();
    expect([attempt, ...codesOf(await extractor.extend([lease, 'unknown']))]).toEqual([2, 'ok', 'LEASE_LOST']);
    const outputs = [extractor.compose({ contract: EXTRACTED, parents: [message.id] })];
    expect(await extractor.ack([{ lease, outputs }])).toMatchObject([{ lease, outputs: [{ id: idOf(outputs[0]!) }] }]);
  });

  test('a connection without a valid token is told so at its first operation', async () => {
    const { url, intake } = await pipeline();

    expect(await codeOf(connected(new RawClient(url, intake.key, 'nonsense', intake.origin)).position())).toBe(
      'UNAUTHENTICATED',
    );
  });

  test('deliveries come as they are published, and no more than `maxInFlight` are unsettled', async () => {
    const { intake, extractor } = await pipeline();
    const stream = connected(extractor).subscribe(deliveries('maxInFlight: 3'));
    const messages = Array.from({ length: 7 }, () => intake.compose({ contract: RAW }));
    await intake.publish(messages);

    const [first, second, third] = await receive(stream, 3);
    await extractor.ack([first!]);
    await extractor.nack(second!.lease, 'unreadable', false);
    const later = await receive(stream, 2);

    expect([first!, second!, third!, ...later].map(({ message }) => message.id)).toEqual(
      messages.slice(0, 5).map(idOf),
    );
    expect(await extractor.claim()).toHaveLength(2);
  });

  test('a subscription with a revision completes when what the agent receives changes, and only then', async () => {
    const { admin, intake, extractor } = await pipeline();
    const revision = async () => (await extractor.request('mutation { report { revision } }')).data.report.revision;
    const first = await revision();
    const subscribe = () => connected(extractor).subscribe(deliveries(`revision: "${first}"`));
    const stream = subscribe();

    await admin.apply({ agents: [{ name: 'bystander', team: 'risk', reads: [EXTRACTED] }] });
    await intake.send({ contract: RAW });
    await receive(stream, 1);
    await admin.apply({ agents: [{ name: 'extractor', team: 'intake', reads: [RAW, EXTRACTED], sends: [EXTRACTED] }] });
    await intake.send({ contract: RAW });

    expect([await stream.answer(), await subscribe().answer()]).toEqual([undefined, undefined]);
    expect(await revision()).not.toBe(first);
    expect(await extractor.claim()).toMatchObject([{ attempt: 1 }]);
  });

  test('an expired lease frees its place in a subscription', async () => {
    const { intake, extractor } = await pipeline({ lease: '100ms' });
    await intake.send({ contract: RAW });

    const received = await receive(connected(extractor).subscribe(deliveries('maxInFlight: 1')), 2);

    expect(received.map(({ attempt }) => attempt)).toEqual([1, 2]);
  });

  test('leases outlive their socket, and count in the next subscription as `holding`', async () => {
    const { intake, extractor } = await pipeline();
    await intake.publish([1, 2, 3, 4].map(() => intake.compose({ contract: RAW })));
    const dropped = connected(extractor);
    const [held] = await receive(dropped.subscribe(deliveries('maxInFlight: 1')), 1);
    await dropped.socket!.dispose();

    const stream = connected(extractor).subscribe(deliveries(`maxInFlight: 2, holding: ["${held!.lease}"]`));

    expect((await stream.next()).deliveries).toHaveLength(1);
    expect(await extractor.claim({ max: 1 })).toHaveLength(1);
    expect(codesOf(await extractor.ack([held!]))).toEqual(['ok']);
    expect((await stream.next()).deliveries).toHaveLength(1);
  });

  test('a client that completes a subscription and pings has, at the pong, every lease held for it', async () => {
    const { admin, intake, extractor } = await pipeline();
    const socket = connected(extractor).socket!;
    const wire = await new Promise<any>((resolve) => socket.on('connected', resolve));
    const received: string[] = [];
    // The client library drops what arrives for a completed subscription, so this reads the frames.
    socket.on('message', (frame: any) => {
      received.push(...(frame.payload?.data?.deliveries.deliveries ?? []).map(({ lease }: Delivery) => lease));
    });

    for (let round = 0; round < 10; round++) {
      const id = `round-${round}`;
      const sending = intake.send({ contract: RAW });
      wire.send(JSON.stringify({ id, type: 'subscribe', payload: { query: deliveries('maxInFlight: 16') } }));
      if (round % 2) await sending;
      wire.send(JSON.stringify({ id, type: 'complete' }));
      wire.send('{"type":"ping"}');
      const atPong = await new Promise<number>((resolve) => socket.on('pong', () => resolve(received.length)));
      await sending;

      const count = async (type: string) => (await admin.events(`types: ["delivery.${type}"]`)).length;
      expect((await count('claimed')) - (await count('released'))).toBe(atPong);
    }
  });

  test('a long poll that its client has given up claims nothing more', async () => {
    const { intake, extractor } = await pipeline();
    const worker = connected(extractor);
    const abandoned = worker.subscribe(`mutation { claim(waitMs: 50000) ${BATCH} }`);
    await worker.claim();

    abandoned.stop();
    await worker.claim();
    await intake.send({ contract: RAW });

    expect(await extractor.claim({ waitMs: 50_000 })).toMatchObject([{ attempt: 1 }]);
  });

  test('a subscription to what the agent does not read is refused, and the socket lives on', async () => {
    const scorer = connected((await pipeline()).scorer);

    expect(await codeOf(scorer.subscribe(deliveries('contracts: ["claims.raw"]')).next())).toBe('FORBIDDEN');
    expect(await scorer.claim()).toEqual([]);
  });

  test('a subscription stops when its key is revoked', async () => {
    const { admin, intake, extractor } = await pipeline();
    const stream = connected(extractor).subscribe(deliveries('maxInFlight: 5'));
    await intake.send({ contract: RAW });
    await stream.next();

    await admin.ask(`mutation { revokeKey(kid: "${extractor.key.kid}") { kid } }`);
    const id = await intake.send({ contract: RAW });

    expect(await codeOf(stream.next())).toBe('UNAUTHENTICATED');
    expect(await admin.statusOf(id)).toMatchObject([{ state: 'QUEUED' }]);
  });
});

test('when a token expires its subscriptions end and its calls are refused, and a new token goes on', async () => {
  const hub = await sharedHub();
  const { url, intake, extractor } = await pipeline();
  await intake.send({ contract: RAW });
  const { lease } = await extractor.take();
  const { header, claims } = decodeJwt(extractor.token);
  // What this hub would issue with a shorter lifetime, without the cost of starting another.
  const hubKey = JSON.parse(readFileSync(hub.settings.hubKeyPath, 'utf8'));
  const brief = new RawClient(
    url,
    extractor.key,
    signJwt(hubKey, header, { ...claims, exp: nowS() + 2 }),
    extractor.origin,
  );

  const stream = connected(brief).subscribe(deliveries('maxInFlight: 1'));

  await expect(stream.next()).rejects.toMatchObject({
    code: 'UNAUTHENTICATED',
    message: expect.stringContaining('expired'),
  });
  await expect.poll(() => codeOf(brief.position())).toBe('UNAUTHENTICATED');
  expect(codesOf(await extractor.ack([{ lease }]))).toEqual(['ok']);
});
