import { SignJWT } from 'jose';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { type KeyFile, publicHalf, sha256, signingKey } from '#protocol';
import { enrol } from '#sdk';
import { type RunningHub, runHub, runPeer, sharedHub } from '../harness/hub.js';
import { testOnPostgres } from '../harness/scratch.js';
import { until } from '../harness/until.js';
import { BATCH, RawClient } from '../protocol/raw-client.js';
import { codeOf, connected, contract, scene } from '../protocol/scene.js';
import { invite, keyFor, partnerOf } from './invited.js';

const [ORDER, QUOTE] = ['order@1', 'quote@1'];
const needing = (field: string) => ({ schema: { type: 'object', properties: { [field]: {} }, required: [field] } });

function market(hub?: RunningHub) {
  return scene(
    {
      contracts: [contract(ORDER), contract('order@2', needing('sku')), contract(QUOTE)],
      agents: { buyer: { sends: [ORDER], reads: [QUOTE] } },
      operators: { lead: { roles: ['admin'], teams: ['intake'] }, other: { roles: ['admin'], teams: ['risk'] } },
    },
    hub,
  );
}

const use = (code: string, url: string, key = keyFor(code)) => enrol(code, { url, key });

test('a partner joins with its own key, and is held to the contracts and the quota of its invitation', async () => {
  const { admin, buyer } = await market();

  const acme = await partnerOf(admin, { sends: [QUOTE], quota: { messages: 1, perMs: 3_600_000 } });

  const id = await acme.send({ contract: QUOTE });
  expect((await buyer.take()).message.id).toBe(id);
  expect(await codeOf(acme.send({ contract: ORDER }))).toBe('FORBIDDEN');
  await expect(acme.send({ contract: QUOTE })).rejects.toMatchObject({ retryable: true, details: { quota: 'acme' } });
  expect(await admin.ask('{ invitations { state invitedBy kid } }')).toEqual([
    { state: 'USED', invitedBy: 'admin', kid: acme.key.kid },
  ]);
});

test('neither the log nor the table of invitations has the code', async () => {
  const { admin, url } = await market();
  const code = await invite(admin);
  await use(code, url);

  const rows = await (await sharedHub()).log.database.rows(sql`SELECT * FROM invitations`);

  for (const stored of [rows, await admin.events()].map((value) => JSON.stringify(value))) {
    expect(stored).toContain(sha256(code));
    expect(stored).not.toContain(code.split(':')[1]);
  }
});

test('of the keys that race for one invitation one is enrolled, and only that one may ask again', async () => {
  const { admin, url } = await market();
  const code = await invite(admin);
  const keys = Array.from({ length: 6 }, () => keyFor(code));
  const race = () => Promise.all(keys.map((key) => codeOf(use(code, url, key))));

  const codes = await race();

  expect(codes.toSorted()).toEqual([...Array(5).fill('FORBIDDEN'), 'ok']);
  expect(await race()).toEqual(codes);
  expect(await admin.events('types: ["partner.joined"]')).toHaveLength(1);
});

testOnPostgres('an invitation is used once when two hubs race for it', async () => {
  const first = await runHub();
  const second = await runPeer(first);
  const { admin } = await market(first);

  for (const name of ['a', 'b', 'c']) {
    const code = await invite(admin, { name });
    const codes = await Promise.all([first, second].map(({ url }) => codeOf(use(code, url))));
    expect(codes.toSorted()).toEqual(['FORBIDDEN', 'ok']);
  }
});

test('a code that is wrong, replaced, revoked or expired enrols nothing', async () => {
  const { admin, url } = await market();
  const replaced = await invite(admin);
  const revoked = await invite(admin);
  await admin.mutate('revokeInvitation', { name: 'acme' });
  const expired = await invite(admin, { name: 'late', validForMs: 1 });
  await until(async () => expect(await admin.ask('{ invitations { state } }')).toContainEqual({ state: 'EXPIRED' }));

  for (const code of [replaced, `nowhere/acme:${'x'.repeat(43)}`])
    expect(await codeOf(use(code, url))).toBe('NOT_FOUND');
  await expect(use(revoked, url)).rejects.toThrow('was revoked');
  await expect(use(expired, url)).rejects.toThrow('expired at');
  expect(await admin.ask('{ agents { name } }')).toEqual([{ name: 'buyer' }]);
});

test('a proof must be signed by the key that it enrols, for this code and this hub', async () => {
  const { admin, url, buyer } = await market();
  const code = await invite(admin);
  const own = keyFor(code);
  const present = async (claims: object, signer: KeyFile = own, shown: object = publicHalf(signer)) => {
    const proof = await new SignJWT({ aud: url, nonce: sha256(code), exp: Date.now() / 1000 + 60, ...claims })
      .setProtectedHeader({ alg: 'EdDSA', typ: 'spine-join+jwt', jwk: shown })
      .sign(signingKey(signer, 'key').privateKey);
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(`${url}/partners/join`, {
      method: 'POST',
      headers,
      body: JSON.stringify({ code, proof }),
    });
    return `${response.status} ${await response.text()}`;
  };

  expect(await present({}, own, publicHalf(keyFor(code)))).toMatch(/^400 .*signature/);
  expect(await present({}, own, own)).toMatch(/^400 .*public Ed25519 key/);
  expect(await present({ nonce: sha256('another') })).toMatch(/^400 .*nonce/);
  expect(await present({ aud: 'another' })).toMatch(/^400 .*aud/);
  expect(await present({ exp: 1 })).toMatch(/^400 .*exp/);
  expect(await present({}, buyer.key as KeyFile)).toMatch(/^400 .*This key cannot be enrolled\. Join with a new one\./);
  expect(await present({})).toMatch(/^200/);
});

test('an invitation is checked like a manifest when it is made, and again, in few words, when it is used', async () => {
  const { admin, url } = await market();
  await expect(invite(admin, { reads: ['order@2'] })).rejects.toMatchObject({ code: 'BREAKING_CHANGE' });
  await expect(invite(admin, { sends: ['no@1'] })).rejects.toMatchObject({
    details: { issues: [{ path: '/sends/0' }] },
  });
  await expect(invite(admin, { quota: { messages: 0.5, perMs: 1000 } })).rejects.toThrow('/quota/messages');
  await expect(invite(admin, { accessUntil: '2001-01-01T00:00:00Z' })).rejects.toThrow('in the future');
  await admin.apply({ contracts: [contract('bill@1'), contract('bill@2', needing('sum'))] });
  const code = await invite(admin, { reads: ['bill@2'] });

  await admin.apply({ agents: [{ name: 'biller', team: 'risk', sends: ['bill@1'] }] });

  await expect(use(code, url)).rejects.toMatchObject({
    message: 'The terms of this invitation no longer fit what is registered. Ask for a new invitation.',
  });
});

test('an invitation cannot take over an agent or a quota, even one that was registered after it', async () => {
  const { admin, lead, url } = await market();
  const codes = [await invite(lead, { name: 'later' }), await invite(lead, { name: 'cap' })];
  const quotas = [{ name: 'cap', team: 'intake', messages: 1, per: '1h' }];
  await admin.apply({ agents: [{ name: 'later', team: 'intake' }], quotas });

  for (const code of codes) expect(await codeOf(use(code, url))).toBe('FORBIDDEN');
  for (const name of ['buyer', 'Buyer', 'cap', 'lead', 'spine', 'a b'])
    await expect(invite(lead, { name })).rejects.toMatchObject({ details: { issues: [{ path: '/name' }] } });
});

test("a team manages only its own partners, and can neither make one an insider nor lift an admin's quota", async () => {
  const { admin, lead, other, buyer } = await market();
  await partnerOf(admin);
  await invite(lead, { name: 'globex' });

  expect(await codeOf(invite(buyer, { name: 'x' }))).toBe('FORBIDDEN');
  expect(await codeOf(invite(other, { name: 'x' }))).toBe('FORBIDDEN');
  expect(await codeOf(invite(other, { name: 'globex', team: 'risk' }))).toBe('FORBIDDEN');
  expect(await codeOf(invite(other, { team: 'risk' }))).toBe('BAD_REQUEST');
  expect(await codeOf(other.mutate('revokeInvitation', { name: 'globex' }))).toBe('NOT_FOUND');
  expect(await other.ask('{ invitations { name } }')).toEqual([]);
  await expect(invite(lead)).rejects.toThrow('has a quota that the team intake may not change');
  await lead.apply({ agents: [{ name: 'acme', team: 'intake', sends: [QUOTE] }] });
  expect((await admin.ask('{ agent(name: "acme") { partner { expiresAt } } }')).partner).not.toBeNull();
});

test('at its expiry a partner loses its token, subscription and queue, and a new invitation renews it', async () => {
  const { admin, buyer, url } = await market();
  const acme = await partnerOf(admin, { reads: [ORDER] });
  const queued = await buyer.send({ contract: ORDER });
  let brief = acme;
  // On a busy machine the access may end before it is used, and is then simply granted again.
  await until(async () => {
    const code = await invite(admin, { reads: [ORDER], accessUntil: new Date(Date.now() + 4000).toISOString() });
    await use(code, url, acme.key as KeyFile);
    brief = await RawClient.signIn(url, acme.key);
  });

  const stream = connected(brief).subscribe(`subscription { deliveries(contracts: []) ${BATCH} }`);

  await expect(stream.next()).rejects.toThrow('The token has expired');
  await until(async () => expect(await admin.statusOf(queued)).toMatchObject([{ state: 'DEAD' }]));
  // The first of these tokens is from before its access was cut short.
  for (const client of [acme, brief]) expect(await codeOf(client.claim())).toBe('UNAUTHENTICATED');
  await expect(RawClient.signIn(url, acme.key)).rejects.toThrow('The access of acme ended at');

  const renewed = await partnerOf(admin, { reads: [ORDER] });
  expect(await renewed.claim()).toEqual([]);
  await expect(RawClient.signIn(url, acme.key)).rejects.toThrow('is retired');
});
