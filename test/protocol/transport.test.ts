import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import {
  buildClientSchema,
  buildSchema,
  findBreakingChanges,
  findDangerousChanges,
  getIntrospectionQuery,
} from 'graphql';
import { describe, expect, test, vi } from 'vitest';
import { runSql } from '../harness/cluster.js';
import { runHub, scratchSettings, sharedHub } from '../harness/hub.js';
import { postgresUrl, testOnPostgres } from '../harness/scratch.js';
import { BATCH, codesOf, type Delivery, post, PUBLISH, RawClient, requestToken } from './raw-client.js';
import { decodeJwt, idOf, makeAssertion, nowS, signJwt } from './raw-wire.js';
import { codeOf, connected, EXTRACTED, pipeline, RAW } from './scene.js';

// Libraries show stack traces and developer pages unless this says `production` or `test`.
vi.hoisted(() => delete process.env.NODE_ENV);

const deliveries = (args: string) => `subscription { deliveries(${args}) ${BATCH} }`;

async function receive(stream: { next(): Promise<any> }, count: number): Promise<Delivery[]> {
  const received: Delivery[] = [];
  while (received.length < count) received.push(...(await stream.next()).deliveries);
  return received;
}

test('the served schema only adds to the core', async () => {
  const { intake } = await pipeline();
  const core = buildSchema(readFileSync(new URL('core.graphql', import.meta.url), 'utf8'));
  const served = buildClientSchema((await intake.request(getIntrospectionQuery())).data);

  expect(findBreakingChanges(core, served)).toEqual([]);
  expect(findDangerousChanges(core, served).filter(({ type }) => !type.includes('ADDED'))).toEqual([]);
});

describe('a wrong request', () => {
  test('it gets a typed error over either transport', async () => {
    const { admin, extractor } = await pipeline();
    const wrong: [RawClient, string, string][] = [
      [admin, '{ namespace {', 'BAD_REQUEST'],
      [admin, '{ nothing }', 'BAD_REQUEST'],
      [admin, `{ agent(name: ${'['.repeat(4900)}) { name } }`, 'BAD_REQUEST'],
      [admin, 'query ($id: ID!) { message(id: $id) { id } }', 'BAD_REQUEST'],
      [admin, 'query A { __typename } query B { __typename }', 'BAD_REQUEST'],
      [admin, '{ events(after: "ten") { type } }', 'BAD_REQUEST'],
      [admin, '{ events(after: "99999999999999999999") { type } }', 'BAD_REQUEST'],
      [admin, '{ events(first: -1) { type } }', 'BAD_REQUEST'],
      [admin, '{ events(from: "yesterday") { type } }', 'BAD_REQUEST'],
      [admin, '{ events(from: "2026-02-30T00:00:00Z") { type } }', 'BAD_REQUEST'],
      [admin, '{ deadLetters(after: "nonsense") { id } }', 'BAD_REQUEST'],
      [admin, '{ events(first: 10001) { type } }', 'LIMIT_EXCEEDED'],
      [admin, `{ ${Array.from({ length: 2000 }, (_, i) => `a${i}: __typename`).join(' ')} }`, 'LIMIT_EXCEEDED'],
      [extractor, 'mutation { claim(max: 0) { seals { id } } }', 'BAD_REQUEST'],
      [extractor, 'mutation { claim(waitMs: -1) { seals { id } } }', 'BAD_REQUEST'],
      [extractor, `mutation { extend(leases: ${JSON.stringify(Array(1025).fill(''))}) }`, 'LIMIT_EXCEEDED'],
    ];
    const sockets = new Map([admin, extractor].map((client) => [client, connected(client)]));

    for (const [client, query, code] of wrong) {
      const errors = [{ extensions: { code, retryable: false, details: expect.any(Object) } }];
      const answers = [await client.request(query), await sockets.get(client)!.request(query)];
      expect([query.slice(0, 80), ...answers]).toMatchObject([query.slice(0, 80), { errors }, { errors }]);
    }
  });

  test('NUL in an argument finds nothing or is refused, and never fails the hub', async () => {
    const { admin } = await pipeline();
    const queries = [
      '{ agent(name: $) { name } }',
      '{ contract(name: $, version: 1) { name } }',
      '{ message(id: $) { id } }',
      '{ lineage(id: $) { truncated } }',
      '{ dependents(agent: $) { agent } }',
      '{ events(agent: $) { type } }',
      '{ events(types: [$]) { type } }',
      '{ deadLetters(after: $) { id } }',
      '{ deadLetters(filter: { sender: $, reader: $, contract: $ }) { id } }',
      'mutation { redriveAll(filter: { reader: $ }) { redriven } }',
      'mutation { redrive(ids: [$]) }',
      'mutation { revokeKey(kid: $) { kid } }',
    ];

    for (const query of queries) {
      const { errors = [] } = await admin.request(query.replaceAll('$', '"a\\u0000"'));
      expect([query, errors.filter(({ extensions }) => !/BAD_REQUEST|NOT_FOUND/.test(extensions.code))]).toEqual([
        query,
        [],
      ]);
    }
  });

  test('a body that is no GraphQL request is refused whole', async () => {
    const { url, admin } = await pipeline();
    const query = '{ __typename }';
    const bodies = [null, [{ query }], { query: 1 }, { query, variables: [] }, { query, operationName: 'Other' }];

    for (const body of bodies) {
      const refused = { status: 400, errors: [{ extensions: { code: 'BAD_REQUEST' } }] };
      expect([body, await post(url, admin.token, JSON.stringify(body))]).toMatchObject([body, refused]);
    }
  });

  test('a GET may read, and may not write', async () => {
    const { url, extractor } = await pipeline();
    const get = async (search: Record<string, string>) => {
      const headers = { authorization: `Bearer ${extractor.token}` };
      const response = await fetch(`${url}/graphql?${new URLSearchParams(search).toString()}`, { headers });
      return [response.status, ((await response.json()) as any).data];
    };
    const query = 'query ($name: String!) { agent(name: $name) { name } }';

    expect(await get({ query, variables: '{"name":"extractor"}' })).toEqual([200, { agent: { name: 'extractor' } }]);
    expect(await get({ query, variables: '{' })).toEqual([400, undefined]);
    expect(await get({ query: 'mutation { claim { lost } }' })).toEqual([400, undefined]);
  });

  test('a subscription over HTTP is told to use the WebSocket', async () => {
    const { extractor } = await pipeline();

    for (const query of [deliveries('maxInFlight: 1'), 'subscription { events { type } }']) {
      await expect(extractor.ask(query)).rejects.toMatchObject({
        code: 'BAD_REQUEST',
        retryable: false,
        message: expect.stringContaining('WebSocket'),
      });
    }
  });

  test('a subscription whose field is skipped is refused, and its socket carries on', async () => {
    const socket = connected((await pipeline()).admin);
    const bystander = socket.subscribe('subscription { events { position } }');

    for (const query of [
      'subscription { events @skip(if: true) { position } }',
      'subscription { ... @include(if: false) { events { position } } }',
      'subscription ($no: Boolean! = true) { events @skip(if: $no) { position } }',
    ]) {
      expect(await socket.subscribe(query).answer()).toMatchObject({
        errors: [{ extensions: { code: 'BAD_REQUEST' } }],
      });
    }
    expect(await bystander.next()).toEqual({ position: '1' });
  });

  test('past 8 MiB it is one error for the whole call', async () => {
    const { intake, extractor } = await pipeline();
    const messages = Array.from({ length: 9 }, () =>
      intake.compose({ contract: RAW, payload: { text: 'x'.repeat(1e6) } }),
    );

    expect(await intake.request(PUBLISH, { seal: intake.seal(messages), messages })).toMatchObject({
      status: 413,
      errors: [
        { extensions: { code: 'LIMIT_EXCEEDED', retryable: false, details: { limit: 'requestBytes', max: 2 ** 23 } } },
      ],
    });
    expect(await extractor.claim()).toEqual([]);
  });

  test('a client that reads nothing until it has sent all of an oversized request still gets the refusal', async () => {
    const { url, intake } = await pipeline();
    const socket = connect(Number(new URL(url).port), '127.0.0.1');
    const bytes = 32 * 2 ** 20;

    socket.write(
      `POST /graphql HTTP/1.1\r\nhost: hub\r\nauthorization: Bearer ${intake.token}\r\ncontent-type: application/json\r\ncontent-length: ${bytes}\r\n\r\n`,
    );
    socket.write(Buffer.alloc(bytes, ' '));
    await once(socket, 'drain');

    expect(await text(socket)).toMatch(/^HTTP\/1.1 413 .*LIMIT_EXCEEDED/s);
  });

  test('an oversized frame closes its socket, and prints no stack trace', async () => {
    const socket = connected((await pipeline()).intake);
    using printed = vi.spyOn(console, 'error');

    await expect(socket.request('{ __typename }', { text: 'x'.repeat(2 ** 23) })).rejects.toMatchObject({ code: 1009 });
    expect(printed).not.toHaveBeenCalled();
  });

  test('with NODE_ENV unset, no error has a stack trace and no page loads from elsewhere', async () => {
    const { url, intake } = await pipeline();
    const answers = [
      await post(url, intake.token, '{"query":'),
      await post(url, intake.token, '{}'),
      await post(url, intake.token, '{"query":"{ nothing }"}'),
      await post(url, undefined, '{"query":"{ __typename }"}'),
      await intake.request('mutation { apply(manifest: {}) { position } }'),
    ];

    expect(process.env.NODE_ENV).toBeUndefined();
    expect(answers).toMatchObject([400, 400, 400, 401, 200].map((status) => ({ status })));
    for (const { errors } of [...answers, await connected(intake).request('{ nothing }')]) {
      expect(Object.keys(errors![0]!.extensions).sort()).toEqual(['code', 'details', 'retryable']);
      expect(JSON.stringify(errors)).not.toMatch(/node_modules|\.[jt]s:\d/);
    }
    for (const path of ['/', '/graphql', '/graphiql', '/oauth/token', '/auth/link', '/auth/sign-in', '/%zz']) {
      const page = await fetch(url + path, {
        headers: { accept: 'text/html', authorization: `Bearer ${intake.token}` },
      });
      expect(await page.text()).not.toMatch(/https?:\/\/(?!127\.0\.0\.1)|node_modules/);
    }
  });
});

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

testOnPostgres(
  'while the database refuses connections a call is UNAVAILABLE, and its retry succeeds after',
  async () => {
    const settings = await scratchSettings({ logLevel: 'silent' });
    const { url, intake, extractor } = await pipeline({}, await runHub(settings));
    const database = new URL((settings.database as { url: string }).url).pathname.slice(1);
    const messages = [intake.compose({ contract: RAW })];
    const ready = async () => (await fetch(`${url}/readyz`)).status;

    await runSql(postgresUrl!, `ALTER DATABASE ${database} ALLOW_CONNECTIONS false`);
    await runSql(
      postgresUrl!,
      `SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '${database}'`,
    );

    await expect(intake.publish(messages)).rejects.toMatchObject({ code: 'UNAVAILABLE', retryable: true });
    expect(await requestToken(url, makeAssertion(intake.key, url))).toMatchObject({
      status: 503,
      body: { error: 'temporarily_unavailable' },
    });
    await expect.poll(ready).toBe(503);

    await runSql(postgresUrl!, `ALTER DATABASE ${database} ALLOW_CONNECTIONS true`);

    await expect.poll(ready).toBe(200);
    expect(await intake.publish(messages)).toMatchObject([{ duplicate: false }]);
    expect(await extractor.claim()).toHaveLength(1);
  },
);
