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
import { runHub, scratchSettings } from '../harness/hub.js';
import { postgresUrl, testOnPostgres } from '../harness/scratch.js';
import { BATCH, post, PUBLISH, RawClient, requestToken } from './raw-client.js';
import { makeAssertion } from './raw-wire.js';
import { connected, pipeline, RAW } from './scene.js';

// Libraries show stack traces and developer pages unless this says `production` or `test`.
vi.hoisted(() => delete process.env.NODE_ENV);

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

    for (const query of [`subscription { deliveries(maxInFlight: 1) ${BATCH} }`, 'subscription { events { type } }']) {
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
