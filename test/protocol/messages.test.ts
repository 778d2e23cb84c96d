import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { BATCH, codesOf, PUBLISH } from './raw-client.js';
import { faultOf, generateKey, idOf, makeSeal, nowS, publicHalf } from './raw-wire.js';
import { codeOf, contract, EXTRACTED, pipeline, RAW } from './scene.js';
import { vectors } from './vectors.js';

const MIB = 1024 * 1024;

describe('the bytes of a message', () => {
  test('the reader gets oddly spaced JSON, 1.10 and emoji keys byte for byte, and can verify them', async () => {
    const { intake, extractor } = await pipeline();
    const body = '\n{ "payload" :\t{"z": 1.10, "🔥": [1e2, -0],\r\n "a": "\\u00e9 é e\u0301 \\/"} }  ';
    const composed = intake.compose({ contract: RAW, body });
    const message = { ...composed, header: ` ${composed.header.replaceAll('":', '" :\n')}\t` };
    const seal = intake.seal([message]);

    const receipts = await intake.publish([message], seal);

    expect(receipts).toEqual([{ id: idOf(message), position: await intake.position(), duplicate: false }]);
    const delivered = (await extractor.take()).message;
    expect(delivered).toMatchObject({ ...message, seal, id: idOf(message), sender: 'intake', contract: RAW });
    const admittedAtS = Date.parse(delivered.admittedAt) / 1000;
    expect(faultOf(delivered, { keys: [intake.key], origin: extractor.origin, admittedAtS })).toBeUndefined();
  });

  test('NUL and lone surrogates round-trip or get a typed error, and their neighbours succeed', async () => {
    const { admin, intake, extractor } = await pipeline();
    const odd = 'a\0b\ud800c';
    const escaped = intake.compose({ contract: RAW, payload: { [odd]: odd }, key: odd });
    const unescaped = ['\0', '\ud800'].map((c) => intake.compose({ contract: RAW, body: `{"payload":{"a":"${c}"}}` }));
    const inHeader = [{ to: odd }, { parents: [odd] }, { contract: odd }, { id: `intake:${odd}` }].map((member) =>
      intake.compose({ contract: RAW, ...member }),
    );
    const plain = intake.compose({ contract: RAW });

    const receipts = await intake.publish([escaped, ...unescaped, ...inHeader, plain]);

    expect(codesOf(receipts)).toEqual(['ok', ...Array(6).fill('MESSAGE_MALFORMED'), 'ok']);
    const [first, second] = await extractor.claim();
    expect(first!.message).toMatchObject(escaped);
    await Promise.all([extractor.nack(first!.lease, odd, false), extractor.nack(second!.lease, 'plain', false)]);
    expect((await admin.deadLetters()).map((letter) => letter.detail)).toEqual([odd, 'plain']);
  });

  test('every message that the test vectors refuse is refused by a hub, with the same code', async () => {
    const { extractor } = await pipeline();
    const refused = vectors.refusedMessages;

    const receipts = await extractor.publish(refused.map(({ header, body, salt }) => ({ header, body, salt })));

    expect(receipts.map(({ code }, i) => [refused[i]!.why, code])).toEqual(refused.map(({ why, code }) => [why, code]));
  });

  test('integers up to 2^53 - 1, a body of 1 MiB and 64 levels of nesting pass, and one more does not', async () => {
    const { intake } = await pipeline();
    const sized = (bytes: number) => `{"payload":{"é":"${'x'.repeat(bytes - 21)}"}}`;
    const nested = (levels: number) => `{"payload":{"a":${'['.repeat(levels - 2)}${']'.repeat(levels - 2)}}}`;
    const integers = '{"payload":{"a":[9007199254740991,-9007199254740991]}}';
    const bodies = [integers, sized(MIB), nested(64), sized(MIB + 1), nested(65), nested(100_000)];

    expect(await intake.publish(bodies.map((body) => intake.compose({ contract: RAW, body })))).toMatchObject([
      ...Array(3).fill({ duplicate: false }),
      { code: 'LIMIT_EXCEEDED', details: { limit: 'bodyBytes', max: MIB } },
      ...Array(2).fill({ code: 'LIMIT_EXCEEDED', details: { limit: 'depth', max: 64 } }),
    ]);
  });

  test('a message of 5 MB is refused as not retryable, by the name of the limit', async () => {
    const { intake } = await pipeline();

    await expect(intake.send({ contract: RAW, payload: { text: 'x'.repeat(5_000_000) } })).rejects.toMatchObject({
      code: 'LIMIT_EXCEEDED',
      retryable: false,
      details: { limit: 'bodyBytes', max: MIB },
      message: expect.stringContaining(String(MIB)),
    });
  });

  test("an id with another agent's name is refused", async () => {
    const { intake } = await pipeline();

    expect(await codeOf(intake.send({ contract: RAW, id: `extractor:${randomUUID()}` }))).toBe('MESSAGE_MALFORMED');
  });
});

describe('contracts', () => {
  test('a violation lists each fault by JSON Pointer, an undeclared field included', async () => {
    const { extractor, scorer } = await pipeline();
    const payload = { claimId: 'c-1', amountCents: null, 'a/b~': 1 };

    const [refusal] = await extractor.publish([extractor.compose({ contract: EXTRACTED, payload })]);

    expect(refusal).toMatchObject({ code: 'CONTRACT_VIOLATION', retryable: false });
    expect(refusal.details.issues).toHaveLength(2);
    expect(refusal.details.issues).toContainEqual({
      path: '/amountCents',
      message: expect.stringContaining('integer'),
    });
    expect(refusal.details.issues).toContainEqual({ path: '/a~1b~0', message: expect.any(String) });
    expect(await scorer.claim()).toEqual([]);
  });

  test('a refused item is null, its error has its index, and the other items stand', async () => {
    const { extractor, scorer } = await pipeline();
    const messages = [1, '2', 3].map((amountCents) =>
      extractor.compose({ contract: EXTRACTED, payload: { amountCents } }),
    );
    const [first, , third] = messages.map(idOf);

    expect(await extractor.request(PUBLISH, { seal: extractor.seal(messages), messages })).toMatchObject({
      status: 200,
      data: { publish: [{ id: first }, null, { id: third }] },
      errors: [{ path: ['publish', 1], extensions: { code: 'CONTRACT_VIOLATION', retryable: false } }],
    });
    expect((await scorer.claim()).map(({ message }) => message.id)).toEqual([first, third]);
  });
});

describe('seals', () => {
  test('one seal signs 128 messages, which may come in several calls, and a batch carries it once', async () => {
    const { intake, extractor } = await pipeline();
    const messages = Array.from({ length: 128 }, () => intake.compose({ contract: RAW }));
    const seal = intake.seal(messages, {}, { alg: 'Ed25519' });

    await intake.publish(messages.slice(0, 100), seal);
    await intake.publish(messages.slice(100), seal);

    const { deliveries, seals } = await extractor.ask(`mutation { claim(max: 200) ${BATCH} }`);
    expect(seals).toEqual([{ id: expect.any(String), token: seal }]);
    expect(deliveries).toMatchObject(messages.map((message) => ({ message: { ...message, sealId: seals[0].id } })));
  });

  test('a seal may not list more than 128 messages, nor a call present more', async () => {
    const { intake } = await pipeline();
    const messages = Array.from({ length: 129 }, () => intake.compose({ contract: RAW }));

    expect(codesOf(await intake.publish(messages.slice(0, 1), intake.seal(messages)))).toEqual(['SEAL_INVALID']);
    await expect(intake.publish(messages)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED', details: { max: 128 } });
  });

  test('a sender of another version is told which one it has', async () => {
    const { intake } = await pipeline();

    expect(await intake.publish([intake.compose({ contract: 'claims.raw@9' })])).toMatchObject([
      { code: 'FORBIDDEN', message: expect.stringContaining(`in the manifest has ${RAW}.`) },
    ]);
  });

  test('a bad seal refuses each new message under it', async () => {
    const { intake, extractor } = await pipeline();
    const messages = [intake.compose({ contract: RAW }), intake.compose({ contract: RAW })];
    const [stranger, now] = [generateKey(intake.key.client_id), nowS()];
    const wrong = {
      'a forged signature': makeSeal({ ...stranger, kid: intake.key.kid }, intake.origin, messages),
      'an unregistered key': makeSeal(stranger, intake.origin, messages),
      "another agent's key": extractor.seal(messages, { iss: 'intake' }),
      'another issuer': intake.seal(messages, { iss: 'extractor' }),
      "the hub's name": intake.seal(messages, { iss: 'spine', sub: 'intake', sub_kid: intake.key.kid }),
      'too long a life': intake.seal(messages, { iat: now, exp: now + 301 }),
      'an end before its start': intake.seal(messages, { iat: now + 10, exp: now + 5 }),
      'a start in the future': intake.seal(messages, { iat: now + 600, exp: now + 660 }),
      'a later nbf': intake.seal(messages, { nbf: now + 200 }),
      'an unknown claim': intake.seal(messages, { maxUses: 1 }),
      'an unknown member of the header': intake.seal(messages, {}, { cty: 'JWT' }),
      'no expiry': intake.seal(messages, { exp: undefined }),
      'no messages': intake.seal([]),
      'other messages': intake.seal([intake.compose({ contract: RAW })]),
      'no type': intake.seal(messages, {}, { typ: undefined }),
      'no algorithm': intake.seal(messages, {}, { alg: 'none' }),
      'a NUL in the kid': intake.seal(messages, {}, { kid: '\0' }),
      'no JWT': 'nonsense',
    };

    for (const [fault, seal] of Object.entries(wrong)) {
      expect([fault, ...codesOf(await intake.publish(messages, seal))]).toEqual([
        fault,
        'SEAL_INVALID',
        'SEAL_INVALID',
      ]);
    }
    expect(await extractor.claim()).toEqual([]);
  });

  test('a seal may have the jti and nbf that JWT libraries add', async () => {
    const { intake } = await pipeline();
    const messages = [intake.compose({ contract: RAW })];

    const seal = intake.seal(messages, { jti: randomUUID(), nbf: nowS() + 28 });

    expect(codesOf(await intake.publish(messages, seal))).toEqual(['ok']);
  });

  test("a seal expires, but the sender's clock may run a little ahead", async () => {
    const { intake } = await pipeline();
    const messages = [intake.compose({ contract: RAW })];
    const sealAt = (iat: number) => intake.seal(messages, { iat, exp: iat + 300 });

    expect(codesOf(await intake.publish(messages, sealAt(nowS() - 332)))).toEqual(['SEAL_EXPIRED']);
    expect(codesOf(await intake.publish(messages, sealAt(nowS() + 28)))).toEqual(['ok']);
  });

  test("an agent cannot present another's seal, neither before its messages are admitted nor after", async () => {
    const { admin, intake, extractor } = await pipeline();
    await admin.apply({ agents: [{ name: 'extractor', team: 'intake', sends: [RAW], reads: [RAW] }] });
    const messages = [intake.compose({ contract: RAW })];
    const seal = intake.seal(messages);

    expect(codesOf(await extractor.publish(messages, seal))).toEqual(['SEAL_INVALID']);
    expect(await intake.publish(messages, seal)).toMatchObject([{ duplicate: false }]);
    expect(codesOf(await extractor.publish(messages, seal))).toEqual(['SEAL_INVALID']);
    expect(await extractor.claim()).toHaveLength(1);
  });

  test('a seal from staging is worthless in production, even under the same name and key', async () => {
    const [staging, production] = await Promise.all([pipeline(), pipeline()]);
    const keys = [publicHalf(staging.intake.key)];
    await production.admin.apply({ agents: [{ name: 'intake', team: 'intake', sends: [RAW], keys }] });
    const messages = [staging.intake.compose({ contract: RAW })];
    const resealed = staging.intake.seal(messages, { aud: production.intake.origin });

    expect(codesOf(await production.intake.publish(messages, staging.intake.seal(messages)))).toEqual(['SEAL_INVALID']);
    expect(codesOf(await production.intake.publish(messages, resealed))).toEqual(['ok']);
    expect(await staging.admin.message(idOf(messages[0]!))).toBeNull();
  });
});

describe('retry and replay', () => {
  test('the same header gets the first receipt before any check, and nothing is appended or delivered', async () => {
    const { admin, intake, extractor } = await pipeline();
    const message = intake.compose({ contract: RAW });
    const [first] = await intake.publish([message]);
    await admin.apply({ agents: [{ name: 'intake', team: 'intake' }] });
    const position = await admin.position();

    for (const seal of [intake.seal([message]), intake.seal([message], { iat: 1, exp: 2 }), 'nonsense']) {
      expect(await intake.publish([message], seal)).toEqual([{ ...first, duplicate: true }]);
    }
    expect(await admin.position()).toBe(position);
    expect(await extractor.claim()).toHaveLength(1);
  });

  test('a message that comes twice in a call, and in several calls at once, is admitted once', async () => {
    const { intake, extractor } = await pipeline();
    const message = intake.compose({ contract: RAW });

    const receipts = (await Promise.all([1, 2, 3].map(() => intake.publish([message, message])))).flat();

    expect(receipts.filter((receipt) => !receipt.duplicate)).toHaveLength(1);
    expect(new Set(receipts.map((receipt) => receipt.position)).size).toBe(1);
    expect(await extractor.claim()).toHaveLength(1);
  });

  test('the same id with another header is a conflict that carries the first receipt', async () => {
    const { intake } = await pipeline();
    const [{ id, position }] = await intake.publish([intake.compose({ contract: RAW })]);

    await expect(intake.send({ contract: RAW, id })).rejects.toMatchObject({
      code: 'ID_CONFLICT',
      retryable: false,
      details: { receipt: { id, position } },
    });
  });

  test('a refused message does not use up its id', async () => {
    const { extractor } = await pipeline();
    const draft = { contract: EXTRACTED, id: `extractor:${randomUUID()}` };

    expect(await codeOf(extractor.send({ ...draft, payload: { claimId: 1 } }))).toBe('CONTRACT_VIOLATION');
    expect(await extractor.send({ ...draft, payload: { claimId: '1' } })).toBe(draft.id);
  });

  test('a seal resent with other spare bits in its last character makes no second entry', async () => {
    const { admin, intake, extractor } = await pipeline();
    const messages = [intake.compose({ contract: RAW }), intake.compose({ contract: RAW })];
    const seal = intake.seal(messages);
    const respelled = seal.slice(0, -1) + String.fromCharCode(seal.charCodeAt(seal.length - 1) + 1);
    const [first] = await intake.publish(messages.slice(0, 1), seal);

    expect(await intake.publish(messages.slice(0, 1), respelled)).toEqual([{ ...first, duplicate: true }]);
    expect(await admin.position()).toBe(first.position);
    expect(codesOf(await intake.publish(messages.slice(1), respelled))).toEqual(['SEAL_INVALID']);
    expect(await extractor.claim()).toHaveLength(1);
  });
});

describe('parents', () => {
  test('a parent is a message that the sender claimed or sent, earlier in the same call too', async () => {
    const { intake, extractor } = await pipeline();
    const claimed = await intake.send({ contract: RAW });
    await extractor.ack([await extractor.take()]);
    const sent = await extractor.send({ contract: EXTRACTED });
    const first = extractor.compose({ contract: EXTRACTED, parents: [claimed, sent] });
    const second = extractor.compose({ contract: EXTRACTED, parents: [idOf(first)] });

    expect(codesOf(await extractor.publish([first, second]))).toEqual(['ok', 'ok']);
  });

  test('a message that is absent, only queued, later in the call, refused or the child itself is no parent', async () => {
    const { intake, extractor } = await pipeline();
    const queued = await intake.send({ contract: RAW });
    const own = `extractor:${randomUUID()}`;
    const refused = extractor.compose({ contract: EXTRACTED, payload: { claimId: 1 } });
    const later = extractor.compose({ contract: EXTRACTED });
    const children = [`intake:${randomUUID()}`, queued, idOf(later), idOf(refused)].map((parent) =>
      extractor.compose({ contract: EXTRACTED, parents: [parent] }),
    );
    children.push(extractor.compose({ contract: EXTRACTED, id: own, parents: [own] }));

    const receipts = await extractor.publish([refused, ...children, later]);

    expect(codesOf(receipts)).toEqual(['CONTRACT_VIOLATION', ...Array(5).fill('PARENT_UNKNOWN'), 'ok']);
  });
});

describe('refused publishes', () => {
  const REFUSED = 'first: 1000, types: ["publish.refused"]';

  test('a refusal is an event with its code and contract, and none of the content', async () => {
    const { admin, extractor } = await pipeline();

    await codeOf(extractor.send({ contract: EXTRACTED, payload: { 'secret-name': 'secret' }, key: 'secret-key' }));

    await expect
      .poll(() => admin.events(REFUSED))
      .toMatchObject([{ actor: 'extractor', data: { code: 'CONTRACT_VIOLATION', contract: EXTRACTED } }]);
    expect(JSON.stringify(await admin.events())).not.toContain('secret');
  });

  test("one agent's flood of refusals is capped in the log, and does not silence another's", async () => {
    const { admin, intake, extractor } = await pipeline();
    await admin.apply({ contracts: [contract('claims.other@1')] });
    const flood = Array.from({ length: 128 }, () => intake.compose({ contract: 'claims.other@1' }));

    expect(codesOf(await intake.publish(flood))).toEqual(Array(128).fill('FORBIDDEN'));
    await codeOf(extractor.send({ contract: RAW }));

    await expect.poll(() => admin.events(`${REFUSED}, agent: "extractor"`)).toHaveLength(1);
    expect(await admin.events(`${REFUSED}, agent: "intake"`)).toHaveLength(60);
  });
});
