import { readFileSync } from 'node:fs';
import { buildSchema, parse, validate } from 'graphql';
import { describe, expect, test } from 'vitest';
import * as protocol from '#protocol';
import * as raw from './raw-wire.js';
import { vectors } from './vectors.js';

const { key, assertion, message, seal } = vectors;
const origin = seal.claims.aud;
const sealCases = [
  ...seal.acceptedAtS.map((admittedAtS) => ({
    why: `At ${admittedAtS}`,
    code: undefined,
    seal: seal.token,
    admittedAtS,
  })),
  ...vectors.refusedSeals,
];

describe('the raw client', () => {
  test('it makes each vector from its inputs', () => {
    const { id, contract, parents } = JSON.parse(message.header);
    const { header, body, salt } = message;

    expect([raw.thumbprint(key), raw.sha256(vectors.thumbprintInput)]).toEqual([key.kid, key.kid]);
    expect(Buffer.from(body).toString('hex')).toBe(message.bodyHex);
    expect([raw.digestOf(salt, body), raw.sha256(header)]).toEqual([message.digest, message.headerHash]);
    expect(raw.makeMessage('extractor', { id, contract, parents, body, salt })).toEqual({ header, body, salt });
    expect(raw.makeSeal(key, origin, [message], { iat: seal.claims.iat, exp: seal.claims.iat + 300 })).toBe(seal.token);
    expect(raw.makeAssertion(key, 'http://127.0.0.1:4700', assertion.claims)).toBe(assertion.token);
    for (const jwt of [seal, assertion]) expect(jwt).toMatchObject(raw.decodeJwt(jwt.token));
  });

  test.each(sealCases)('it judges a seal as the vectors do: $why', ({ code, seal: token, admittedAtS }) => {
    expect(raw.faultOf({ ...message, seal: token }, { keys: [key], origin, admittedAtS })).toBe(code);
  });
});

describe("the project's own implementation", () => {
  const signer = protocol.signingKey(key, 'The test vector');

  test('it makes the same digest and seal, and reads the same payload', async () => {
    const sealing = { key: signer, sender: 'extractor', origin, nowMs: seal.claims.iat * 1000 };

    expect(protocol.thumbprint(signer.publicJwk)).toBe(key.kid);
    expect(protocol.saltedDigest(Buffer.from(message.salt, 'base64url'), message.body)).toBe(message.digest);
    expect(protocol.createSeal([message.header], sealing)).toBe(seal.token);
    expect(protocol.openBody(message, protocol.parseHeader(message.header))).toEqual({
      payload: { claimId: 'c-4711', amountCents: 120_000, note: '🔥 café "B"\n\0\ud800' },
      key: 'c-4711',
    });
  });

  test.each(sealCases)('it judges a seal as the vectors do: $why', async ({ code, seal: token, admittedAtS }) => {
    const check = async () => {
      const parsed = protocol.parseSeal(token);
      protocol.verifySeal(parsed, { key: protocol.verifyingKey(signer.publicJwk), sender: 'extractor', origin });
      protocol.requireSealed(message.header, parsed, admittedAtS * 1000);
    };

    expect(await check().catch((error) => protocol.asRefusal(error).code)).toBe(code);
  });

  test.each(vectors.acceptedMessages)('it accepts a message as the vectors do: $why', (accepted) => {
    const header = protocol.parseHeader(accepted.header);

    expect(header).toEqual(JSON.parse(accepted.header));
    expect(protocol.openBody(accepted, header)).toEqual(JSON.parse(accepted.body));
  });

  test.each(vectors.refusedMessages)('it refuses a message as the vectors do: $why', (refused) => {
    const outcome = protocol.outcomeOf(() => protocol.openBody(refused, protocol.parseHeader(refused.header)));

    expect(outcome).toMatchObject({ code: refused.code });
  });
});

describe("a gateway's seal", () => {
  const { hubKey, seal: made, refusedSeals } = vectors.gateway;
  const nowMs = seal.claims.iat * 1000;
  const check = async (token: string) => {
    const parsed = protocol.parseSeal(token);
    const listed = protocol.verifyingKey(protocol.publicJwkSchema.parse(parsed.iss === 'spine' ? hubKey : key));
    protocol.verifySeal(parsed, { key: listed, sender: 'extractor', origin });
    protocol.requireSealed(message.header, parsed, nowMs);
    return parsed.attestedBy;
  };

  test('the hub makes the vector, and a reader tells it from one that the sender made', async () => {
    const sealing = { key: protocol.signingKey(hubKey, 'The test vector'), sender: 'extractor', origin, nowMs };

    expect(protocol.createSeal([message.header], { ...sealing, callerKid: key.kid })).toBe(made.token);
    expect(made).toMatchObject(raw.decodeJwt(made.token));
    expect([await check(made.token), await check(seal.token)]).toEqual(['gateway', 'sender']);
  });

  test.each(refusedSeals)('it is refused as the vectors say: $why', async ({ seal: token, code }) => {
    await expect(check(token)).rejects.toMatchObject({ code });
  });
});

describe('the protocol page', () => {
  const page = readFileSync(new URL('../../docs/protocol.md', import.meta.url), 'utf8');

  test('it quotes the vectors exactly, and no hash or key that is not among them', () => {
    const quoted = [key.x, key.d, key.kid, vectors.thumbprintInput, assertion.token, seal.token];
    quoted.push(message.body, message.salt, message.digest, message.header, message.headerHash);
    quoted.push(...[seal, assertion].flatMap(({ header, claims }) => [JSON.stringify(header), JSON.stringify(claims)]));
    const all = JSON.stringify(vectors);

    expect(quoted.filter((value) => !page.includes(value))).toEqual([]);
    expect(page.match(/\w[\w-]{42,}/g)?.filter((value) => !all.includes(value))).toEqual([]);
  });

  test("its operations are valid against the hub's schema", () => {
    const schema = buildSchema(readFileSync('schemas/schema.graphql', 'utf8'));
    const operations = [...page.matchAll(/```graphql\n(.*?)```/gs)].map(([, text]) => parse(text!));

    expect(operations.length).toBeGreaterThan(2);
    expect(operations.flatMap((operation) => validate(schema, operation))).toEqual([]);
  });
});
