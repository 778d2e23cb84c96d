import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sharedHub } from '../harness/hub.js';
import { codesOf, metadataOf, post, RawClient, requestToken } from './raw-client.js';
import { decodeJwt, faultOf, generateKey, makeAssertion, nowS, publicHalf, signJwt, thumbprint } from './raw-wire.js';
import { codeOf, contract, EXTRACTED, pipeline, RAW, scene } from './scene.js';

const NAMESPACE = '{"query":"{ namespace { name } }"}';

const keysOf = async (client: RawClient, name: string) =>
  (await client.ask(`{ agent(name: "${name}") { keys { kid jwk status validFrom validUntil } } }`)).keys;
const endKey = (client: RawClient, how: 'retire' | 'revoke', kid: string) =>
  client.ask(`mutation { ${how}Key(kid: "${kid}") { status } }`);
const addKey = (client: RawClient, principal: string, jwk: unknown) =>
  client.ask(`mutation ($jwk: JSON!) { addKey(principal: "${principal}", jwk: $jwk) { kid status } }`, { jwk });

describe('the token endpoint', () => {
  test('a new hub is ready, and the key file that it wrote signs in as admin of the default namespace', async () => {
    const { url, settings } = await sharedHub();
    const key = JSON.parse(readFileSync(settings.adminKeyPath, 'utf8'));

    expect((await fetch(`${url}/readyz`)).status).toBe(200);
    expect(key).toMatchObject({ kty: 'OKP', crv: 'Ed25519', kid: thumbprint(key), client_id: 'admin' });
    expect(await (await RawClient.signIn(url, key)).ask('{ namespace { name } }')).toEqual({ name: 'default' });
  });

  test('its metadata is standard OAuth', async () => {
    const { url } = await sharedHub();

    expect(await metadataOf(url)).toMatchObject({
      issuer: url,
      token_endpoint: `${url}/oauth/token`,
      grant_types_supported: ['client_credentials'],
      token_endpoint_auth_methods_supported: ['private_key_jwt'],
      token_endpoint_auth_signing_alg_values_supported: expect.arrayContaining(['EdDSA', 'Ed25519']),
    });
  });

  test('both algorithm names get a token of at most 15 minutes, with or without a kid', async () => {
    const { url, intake } = await pipeline();

    for (const header of [{}, { alg: 'Ed25519' }, { kid: undefined }, { typ: 'JWT' }]) {
      const { status, headers, body } = await requestToken(url, makeAssertion(intake.key, url, {}, header));
      expect([status, headers.get('cache-control')]).toEqual([200, 'no-store']);
      expect(body).toMatchObject({ token_type: 'Bearer', expires_in: 900 });
      expect(decodeJwt(body.access_token).header.alg).toBe('EdDSA');
    }
  });

  test('an assertion works once, even when it is presented twice at the same time', async () => {
    const { url, intake } = await pipeline();
    const assertion = makeAssertion(intake.key, url);

    const answers = await Promise.all([requestToken(url, assertion), requestToken(url, assertion)]);

    expect(answers.map(({ body }): string => body.error ?? 'ok').sort()).toEqual(['invalid_client', 'ok']);
  });

  test('a wrong assertion gets no token', async () => {
    const { url, intake, scorer, namespace } = await pipeline();
    const wrong = {
      'an unregistered key': makeAssertion(generateKey(intake.key.client_id), url),
      "another agent's key": makeAssertion({ ...scorer.key, client_id: intake.key.client_id }, url),
      'an unknown name': makeAssertion({ ...intake.key, client_id: `${namespace}/nobody` }, url),
      'an unknown namespace': makeAssertion({ ...intake.key, client_id: 'nowhere/intake' }, url),
      'a NUL in the namespace': makeAssertion({ ...intake.key, client_id: 'no\0where/intake' }, url),
      'no namespace': makeAssertion({ ...intake.key, client_id: 'intake' }, url),
      'another audience': makeAssertion(intake.key, 'https://staging.example'),
      'another subject': makeAssertion(intake.key, url, { sub: scorer.key.client_id }),
      'a past expiry': makeAssertion(intake.key, url, { exp: nowS() - 120 }),
      'no expiry': makeAssertion(intake.key, url, { exp: undefined }),
      'no jti': makeAssertion(intake.key, url, { jti: undefined }),
      'no algorithm': makeAssertion(intake.key, url, {}, { alg: 'none' }),
      'no JWT': 'not.a.jwt',
    };

    for (const [fault, assertion] of Object.entries(wrong)) {
      const { status, body } = await requestToken(url, assertion);
      expect({ fault, status, error: body.error }).toEqual({ fault, status: 401, error: 'invalid_client' });
    }
    expect(await requestToken(url, makeAssertion(intake.key, url), { grant_type: 'password' })).toMatchObject({
      status: 400,
      body: { error: 'unsupported_grant_type' },
    });
  });

  test('a request that cannot be read gets an OAuth error too', async () => {
    const { url } = await sharedHub();

    for (const type of ['application/json', 'application/xml', 'application/x-www-form-urlencoded']) {
      const response = await fetch(`${url}/oauth/token`, {
        method: 'POST',
        headers: { 'content-type': type },
        body: '{',
      });
      expect([response.status, await response.json()]).toMatchObject([400, { error: 'invalid_request' }]);
    }
  });

  test('a call with no token or an altered one is refused as a whole', async () => {
    const { url, intake, admin } = await pipeline();
    const { header, claims } = decodeJwt(admin.token);
    const spliced = [...admin.token.split('.', 2), intake.token.split('.')[2]].join('.');

    for (const token of [undefined, 'nonsense', spliced, signJwt(intake.key, header, claims)]) {
      expect(await post(url, token, NAMESPACE)).toMatchObject({
        status: 401,
        errors: [{ extensions: { code: 'UNAUTHENTICATED', retryable: false } }],
      });
    }
  });

  test("a seal, an assertion and an access token are each refused in the others' places", async () => {
    const { url, intake } = await pipeline();
    const message = intake.compose({ contract: RAW });
    const seal = intake.seal([message]);
    const { claims } = decodeJwt(seal);
    const sealAsAssertion = makeAssertion(intake.key, url, {}, { typ: 'spine-seal+jwt' });
    const tokenAsAssertion = makeAssertion(intake.key, url, {}, { typ: decodeJwt(intake.token).header.typ });

    for (const jwt of [seal, intake.token, sealAsAssertion, tokenAsAssertion]) {
      expect((await requestToken(url, jwt)).body.error).toBe('invalid_client');
    }
    for (const jwt of [seal, makeAssertion(intake.key, url)]) {
      expect((await post(url, jwt, NAMESPACE)).status).toBe(401);
    }
    for (const jwt of [intake.token, makeAssertion(intake.key, url), makeAssertion(intake.key, url, claims)]) {
      expect(codesOf(await intake.publish([message], jwt))).toEqual(['SEAL_INVALID']);
    }
  });
});

describe('declarations and scopes', () => {
  test('an agent sends and reads only what it declared, and an unknown contract looks the same', async () => {
    const { intake, scorer } = await pipeline();

    for (const ref of [EXTRACTED, 'claims.raw@2', 'claims.unknown@1', 'spine.notice@1']) {
      expect(await codeOf(intake.send({ contract: ref }))).toBe('FORBIDDEN');
    }
    for (const name of ['claims.raw', 'claims.extracted@2', 'claims.unknown']) {
      expect(await codeOf(scorer.claim({ contracts: [name] }))).toBe('FORBIDDEN');
    }
  });

  test('a scope narrows a token', async () => {
    const { url, intake, extractor } = await pipeline();
    const sender = await RawClient.signIn(url, extractor.key, 'send:claims.extracted');
    const reader = await RawClient.signIn(url, extractor.key, 'read:claims.raw');
    const id = await intake.send({ contract: RAW });

    expect(await codeOf(sender.claim({ contracts: ['claims.raw'] }))).toBe('FORBIDDEN');
    expect(await codeOf(sender.send({ contract: EXTRACTED }))).toBe('ok');
    expect(await codeOf(reader.send({ contract: EXTRACTED }))).toBe('FORBIDDEN');
    const { lease } = await reader.take();
    const outputs = [extractor.compose({ contract: EXTRACTED, parents: [id] })];
    expect((await sender.message(id))?.body ?? null).toBeNull();
    expect(codesOf(await sender.ack([{ lease }]))).toEqual(['FORBIDDEN']);
    expect(codesOf(await reader.ack([{ lease, outputs }]))).toEqual(['FORBIDDEN']);
    expect(codesOf(await reader.ack([{ lease }]))).toEqual(['ok']);
  });

  test('a scope never exceeds what the principal declared', async () => {
    const { url, intake } = await pipeline();

    for (const scope of ['read:claims.raw', 'send:claims.raw send:claims.extracted', 'role:admin', 'everything']) {
      const { status, body } = await requestToken(url, makeAssertion(intake.key, url), { scope });
      expect([status, body.error]).toEqual([400, 'invalid_scope']);
    }
  });

  test("a role scope narrows an operator's token", async () => {
    const { url, intake, desk } = await scene({
      contracts: [contract(RAW)],
      agents: { intake: { sends: [RAW] } },
      operators: { desk: { roles: ['admin', 'architect'] } },
    });
    const narrowed = await RawClient.signIn(url, desk.key, 'role:architect');
    const id = await intake.send({ contract: RAW });

    expect(await narrowed.message(id)).toMatchObject({ id, body: null });
    expect(await codeOf(narrowed.apply({}))).toBe('FORBIDDEN');
  });

  test('a token loses at once what its agent stops declaring', async () => {
    const { admin, intake } = await pipeline();

    await admin.apply({ agents: [{ name: 'intake', team: 'intake' }] });

    expect(await codeOf(intake.send({ contract: RAW }))).toBe('FORBIDDEN');
  });
});

describe('keys', () => {
  test('after a rotation the old key signs nothing new, and its queued messages stand and still verify', async () => {
    const { url, admin, intake, extractor } = await pipeline();
    const id = await intake.send({ contract: RAW });
    const next = generateKey(intake.key.client_id);

    expect(await addKey(admin, 'intake', publicHalf(next))).toEqual({ kid: next.kid, status: 'ACTIVE' });
    const validFrom = await admin.position();
    expect(await endKey(admin, 'retire', intake.key.kid)).toEqual({ status: 'RETIRED' });
    // The old key's token lasts until it expires.
    const validUntil = await intake.position();

    const rotated = await RawClient.signIn(url, next);
    const message = rotated.compose({ contract: RAW });
    expect(codesOf(await rotated.publish([message], intake.seal([message])))).toEqual(['SEAL_INVALID']);
    expect(codesOf(await rotated.publish([message]))).toEqual(['ok']);
    await expect(RawClient.signIn(url, intake.key)).rejects.toThrow('invalid_client');
    const keys = await keysOf(extractor, 'intake');
    expect(keys).toMatchObject([
      { kid: intake.key.kid, status: 'RETIRED', validUntil },
      { kid: next.kid, jwk: publicHalf(next), status: 'ACTIVE', validFrom, validUntil: null },
    ]);
    const old = (await extractor.take()).message;
    const trusted = { keys: [keys[0].jwk], origin: extractor.origin, admittedAtS: Date.parse(old.admittedAt) / 1000 };
    expect([old.id, faultOf(old, trusted)]).toEqual([id, undefined]);
  });

  test('revoking a key stops its tokens and makes dead letters of its unsettled messages', async () => {
    const { url, admin, intake, extractor } = await pipeline();
    const acked = await intake.send({ contract: RAW });
    await extractor.ack([await extractor.take()]);
    const leased = await intake.send({ contract: RAW });
    const { lease } = await extractor.take();
    const queued = await intake.send({ contract: RAW });

    expect(await endKey(admin, 'revoke', intake.key.kid)).toEqual({ status: 'REVOKED' });

    expect(await codeOf(intake.position())).toBe('UNAUTHENTICATED');
    await expect(RawClient.signIn(url, intake.key)).rejects.toThrow('invalid_client');
    expect(await extractor.claim()).toEqual([]);
    expect(codesOf(await extractor.ack([{ lease }]))).toEqual(['LEASE_LOST']);
    await expect
      .poll(() => admin.deadLetters())
      .toMatchObject([leased, queued].map((id) => ({ message: { id }, reader: 'extractor', reason: 'KEY_REVOKED' })));
    const ids = (await admin.deadLetters()).map((letter) => letter.id);
    const redriven = await admin.ask('mutation ($ids: [ID!]!) { redrive(ids: $ids) }', { ids });
    expect(codesOf(redriven)).toEqual(['UNDELIVERABLE', 'UNDELIVERABLE']);

    const old = await admin.message(acked, 'header body salt seal admittedAt deliveries { state }');
    const [{ jwk }] = await keysOf(admin, 'intake');
    const trusted = { keys: [jwk], origin: admin.origin, admittedAtS: Date.parse(old.admittedAt) / 1000 };
    expect([old.deliveries, faultOf(old, trusted)]).toEqual([[{ state: 'ACKED' }], undefined]);
  });

  test.each(['retired', 'revoked'])(
    'a %s key stays so when an old manifest that lists it is applied',
    async (status) => {
      const { url, admin, intake, manifest } = await pipeline();
      const keys = [{ ...publicHalf(intake.key), status }];
      await admin.apply({ agents: [{ name: 'intake', team: 'intake', sends: [RAW], keys }] });

      await admin.apply(manifest);

      expect(await codeOf(addKey(admin, 'intake', publicHalf(intake.key)))).toBe('BAD_REQUEST');
      expect(await keysOf(admin, 'intake')).toMatchObject([{ status: status.toUpperCase() }]);
      await expect(RawClient.signIn(url, intake.key)).rejects.toThrow('invalid_client');
    },
  );

  test('a retired key can still be revoked, and a revoked one cannot go back to being retired', async () => {
    const { admin, intake } = await pipeline();

    await endKey(admin, 'retire', intake.key.kid);
    await endKey(admin, 'revoke', intake.key.kid);

    expect(await endKey(admin, 'retire', intake.key.kid)).toEqual({ status: 'REVOKED' });
  });

  test("the last admin's last key cannot be ended", async () => {
    const { admin } = await pipeline();

    expect(await codeOf(endKey(admin, 'revoke', admin.key.kid))).toBe('FORBIDDEN');
  });

  test('a key of small order is refused, since anyone could sign for it', async () => {
    const { admin } = await pipeline();
    const points = [
      '0100000000000000000000000000000000000000000000000000000000000000',
      '0000000000000000000000000000000000000000000000000000000000000000',
      'ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f',
      'eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f',
      'c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a',
    ];

    for (const point of points) {
      const jwk = { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(point, 'hex').toString('base64url') };
      const agents = [{ name: 'weak', team: 'intake', keys: [jwk] }];
      expect(await codeOf(admin.apply({ agents }))).toBe('MANIFEST_INVALID');
      expect(await codeOf(addKey(admin, 'intake', jwk))).toBe('BAD_REQUEST');
    }
  });

  test("a private key, another principal's key and a stranger's change of keys are refused", async () => {
    const { admin, intake, scorer } = await pipeline();
    const spare = generateKey(intake.key.client_id);

    expect(await codeOf(addKey(admin, 'intake', spare))).toBe('BAD_REQUEST');
    expect(await codeOf(addKey(admin, 'intake', publicHalf(scorer.key)))).toBe('BAD_REQUEST');
    expect(await codeOf(addKey(admin, 'nobody', publicHalf(spare)))).toBe('NOT_FOUND');
    expect(await codeOf(endKey(admin, 'revoke', spare.kid))).toBe('NOT_FOUND');
    expect(await codeOf(addKey(scorer, 'intake', publicHalf(spare)))).toBe('FORBIDDEN');
    expect(await codeOf(endKey(scorer, 'revoke', intake.key.kid))).toBe('FORBIDDEN');
    expect(await keysOf(admin, 'intake')).toMatchObject([{ kid: intake.key.kid, status: 'ACTIVE' }]);
  });
});
