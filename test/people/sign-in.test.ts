import { webcrypto } from 'node:crypto';
import { runInNewContext } from 'node:vm';
import { decodeJwt } from 'jose';
import * as oauth from 'oauth4webapi';
import { beforeAll, describe, expect, test } from 'vitest';
import { hubSettings } from '#hub';
import { generateKeyFile, publicHalf, sha256 } from '#protocol';
import { connect, signIn } from '#sdk';
import { runHub, type RunningHub, runPeer } from '../harness/hub.js';
import { freshSpine, type Spine } from '../harness/spine.js';
import { until } from '../harness/until.js';
import { account, Browser, graphql, sessionOf } from './browser.js';
import { accounts, hubWithProvider } from './provider.js';

const ME = '{ me { name assignments { role teams group } person { email displayName groups } } }';
const ADA = { groups: ['auditors', 'chess club'], email: 'ada@example.com', name: 'Ada L.' };

let hub: RunningHub;
beforeAll(async () => {
  hub = await hubWithProvider();
});

async function office(on = hub): Promise<Spine> {
  const spine = await freshSpine(on);
  await spine.admin.apply({ groups: [{ name: 'auditors', roles: ['auditor'] }] });
  return spine;
}

const start = ({ hub: { url }, namespace }: Spine) => `${url}/auth/sign-in?namespace=${namespace}`;

async function signedIn(spine: Spine, subject = account(ADA)) {
  const browser = new Browser(subject);
  await browser.open(start(spine));
  const token = await browser.token(spine.hub.url);
  return { browser, token, name: (await graphql(spine.hub.url, token, ME)).me.name as string };
}

describe('a browser', () => {
  test('signs in, returns to its page, and gets short tokens with the roles of its groups', async () => {
    const spine = await office();
    const browser = new Browser(account(ADA));

    const landed = await browser.open(`${start(spine)}&return_to=${encodeURIComponent('/inbox?kind=a#top')}`);
    const token = await browser.token(hub.url);

    expect(landed.url).toBe(`${hub.url}/inbox?kind=a#top`);
    expect((await graphql(hub.url, token, ME)).me).toEqual({
      name: expect.stringMatching(/^person-[0-9a-f]{24}$/),
      assignments: [{ role: 'auditor', teams: null, group: 'auditors' }],
      person: { email: ADA.email, displayName: ADA.name, groups: ['auditors'] },
    });
    expect(decodeJwt(token).exp! - decodeJwt(token).iat!).toBe(300);
    expect(browser.setCookies.at(-1)).toMatch(/-session=.*; SameSite=Strict; HttpOnly; Path=\/auth$/);
    expect(browser.visited.join()).not.toContain('eyJ');
    const log = JSON.stringify(await spine.admin.request('{ events { entry } }'));
    for (const personal of [ADA.email, ADA.name, 'chess club', browser.subject]) expect(log).not.toContain(personal);
  });

  test('gets no token for a page of another origin, and its cookie opens nothing in GraphQL', async () => {
    const { browser, token } = await signedIn(await office());

    for (const path of ['/auth/token', '/auth/sign-out', '/auth/link']) {
      for (const headers of [{}, { origin: 'null' }, { origin: 'http://127.0.0.1:1' }]) {
        expect((await browser.fetch(hub.url + path, { method: 'POST', headers })).status).toBe(403);
      }
    }
    expect((await browser.fetch(`${hub.url}/graphql?query={me{name}}`)).status).toBe(401);
    const [, cookie] = [...browser.cookies].find(([name]) => name.endsWith('-session'))!;
    expect(await graphql(hub.url, cookie, ME)).toBe('UNAUTHENTICATED');
    await expect(connect({ url: hub.url, session: token }).request(ME)).rejects.toThrow(/Sign in again/);
  });

  test.each(['https://example.com/', '//example.com', '/\\example.com', '@example.com', '/a\r\nb: c'])(
    'is never sent on to %j',
    async (path) => {
      const response = await new Browser().fetch(`${hub.url}/auth/sign-in?return_to=${encodeURIComponent(path)}`);
      expect([response.status, await response.text()]).toEqual([400, expect.stringContaining('return_to')]);
    },
  );

  test("cannot finish another browser's sign-in, or its own twice, and two of its tabs do not collide", async () => {
    const spine = await office();
    const [browser, other] = [new Browser(account(ADA)), new Browser()];
    const first = await browser.open(start(spine), /\/auth\/callback\?/);
    const second = await browser.open(start(spine), /\/auth\/callback\?/);
    const copy = new Browser();
    for (const [name, value] of browser.cookies) copy.cookies.set(name, value);

    expect(await other.open(first.url)).toMatchObject({
      status: 401,
      text: expect.stringContaining('did not begin in this browser'),
    });
    for (const { url } of [first, second]) expect((await browser.open(url)).url).toBe(`${hub.url}/`);
    expect((await copy.open(first.url)).text).toContain('invalid_grant');
    expect(await spine.events('session.started')).toHaveLength(2);
  });

  test('keeps only the last few sign-ins that it abandoned', async () => {
    const browser = new Browser();
    for (let tab = 0; tab < 9; tab++) await browser.fetch(`${hub.url}/auth/sign-in`);
    expect(browser.cookies.size).toBe(4);
  });

  test("is shown the provider's refusal as text", async () => {
    const page = await new Browser().open(start(await office()));
    expect(page.status).toBe(401);
    expect(page.text).toMatch(/access_denied.*&#60;b&#62;no/);
  });

  test('that signs out stops its tokens and any copy of its cookie, and no other session', async () => {
    const spine = await office();
    const { browser, token } = await signedIn(spine);
    const elsewhere = await signedIn(spine, browser.subject);
    const copied = [...browser.cookies];

    expect((await browser.post(hub.url, '/auth/sign-out')).status).toBe(204);

    await expect(browser.token(hub.url)).rejects.toThrow(/no session/);
    for (const [name, value] of copied) browser.cookies.set(name, value);
    await expect(browser.token(hub.url)).rejects.toThrow(/has ended/);
    expect(await graphql(hub.url, token, ME)).toBe('UNAUTHENTICATED');
    expect(await graphql(hub.url, elsewhere.token, ME)).toHaveProperty('me');
  });

  test('has a session that ends on time, however often it is renewed', async () => {
    const brief = await office(await hubWithProvider({ sessionLifetimeMs: 2000 }, { claimsInIdToken: true }));
    const browser = new Browser(account({ ...ADA, groups: [], realm: { roles: ['auditors'] } }));
    await browser.open(start(brief));
    const tokens: string[] = [];
    const renew = async () => tokens.push(await browser.token(brief.hub.url));

    await until(() => expect(renew()).rejects.toThrow(/has expired/));

    const [started] = await brief.events('session.started');
    const endS = Date.parse(started!.data.expiresAt) / 1000;
    expect(tokens.filter((token) => decodeJwt(token).exp! > endS)).toEqual([]);
  });

  test('may take each step at another hub behind one https address', async ({ skip }) => {
    if (hub.settings.database === 'memory') skip('The embedded database serves one hub.');
    const publicUrl = 'https://spine.test';
    const first = await hubWithProvider({ publicUrl });
    const hubs = [first, await runPeer(first)];
    const { namespace } = await office(first);
    let turn = 0;
    const browser = new Browser(account(ADA), (url) =>
      url.replace(new RegExp(`^${publicUrl}`), () => hubs[turn++ % 2]!.url),
    );

    await browser.open(`${publicUrl}/auth/sign-in?namespace=${namespace}`);
    const token = await browser.token(publicUrl);

    expect(browser.setCookies.at(-1)).toMatch(/^__Host-spine-session=.*; Secure; Path=\/$/);
    for (const { url } of hubs) expect(await graphql(url, token, ME)).toHaveProperty('me');
    await browser.post(publicUrl, '/auth/sign-out');
    for (const { url } of hubs) expect(await graphql(url, token, ME)).toBe('UNAUTHENTICATED');
  });
});

describe('a person', () => {
  test('keeps its name when its email changes, and shares none with whoever has that email', async () => {
    const spine = await office();
    const { name, browser } = await signedIn(spine);
    await signedIn(spine, browser.subject);
    expect(await spine.events('person.recognised')).toMatchObject([{ actor: name }]);
    accounts.set(browser.subject, { ...ADA, email: 'admin' });

    const again = await signedIn(spine, browser.subject);

    expect((await graphql(hub.url, again.token, ME)).me).toMatchObject({ name, person: { email: 'admin' } });
    expect((await signedIn(spine)).name).not.toBe(name);
  });

  test('with no mapped group is refused, and leaves no trace', async () => {
    const spine = await office();
    const open = (claims: object, at = spine) => new Browser(account(claims)).open(start(at));

    const refusal = { status: 403, text: expect.stringContaining('None of your groups') };
    expect(await open({ groups: ['Auditors'] })).toMatchObject(refusal);
    expect(await open(ADA, { ...spine, namespace: 'absent' })).toMatchObject(refusal);
    expect((await open({})).text).toContain('SPINE_OIDC_GROUPS_CLAIM');
    expect(await spine.events('person.recognised')).toEqual([]);
  });

  test("has its live token follow the mapping, and the provider's latest word", async () => {
    const spine = await office();
    const { token, browser } = await signedIn(spine);
    const map = (entry: object) => spine.admin.apply({ groups: [{ name: 'auditors', ...entry }] });

    await map({ roles: ['approver'], teams: ['risk'] });
    expect(await graphql(hub.url, token, '{ agents { name } }')).toBe('FORBIDDEN');
    await map({ retired: true });
    expect(await graphql(hub.url, token, ME)).toBe('UNAUTHENTICATED');
    await map({ roles: ['architect'] });
    expect(await graphql(hub.url, token, '{ agents { name } }')).toEqual({ agents: [] });

    accounts.set(browser.subject, { groups: [] });
    await new Browser(browser.subject).open(start(spine));
    expect(await graphql(hub.url, token, ME)).toBe('UNAUTHENTICATED');
  });

  test('that is retired cannot act or sign in, and comes back without its old sessions', async () => {
    const spine = await office();
    const { name, token, browser } = await signedIn(spine);

    await spine.admin.apply({ operators: [{ name, retired: true }] });
    expect(await graphql(hub.url, token, ME)).toBe('UNAUTHENTICATED');
    expect((await new Browser(browser.subject).open(start(spine))).text).toContain('is retired');

    expect((await spine.admin.apply({ operators: [{ name }] })).warnings).toEqual([]);
    await expect(browser.token(hub.url)).rejects.toThrow(/has ended/);
    expect((await signedIn(spine, browser.subject)).name).toBe(name);
  });

  test('cannot be given a key or a role, and its name cannot be taken before it arrives', async () => {
    const [spine, other] = [await office(), await office()];
    const { name } = await signedIn(spine);
    const keys = [publicHalf(generateKeyFile(name))];

    await expect(spine.keyFor(name)).rejects.toThrow(/cannot be given to a person/);
    for (const entry of [{ keys }, { roles: ['admin' as const] }]) {
      await expect(spine.admin.apply({ operators: [{ name, ...entry }] })).rejects.toThrow(/cannot be given/);
    }
    await expect(other.admin.apply({ operators: [{ name, roles: ['admin'], keys }] })).rejects.toThrow(/for people/);
    await expect(other.admin.apply({ agents: [{ name: name.toUpperCase(), team: 'a' }] })).rejects.toThrow(
      /for people/,
    );
  });

  test("has an email that only itself and the readers of all teams' bodies see", async () => {
    const spine = await office();
    await spine.admin.apply({ groups: [{ name: 'architects', roles: ['architect'] }] });
    const auditor = await signedIn(spine);
    const architect = await signedIn(spine, account({ groups: ['architects'], email: 'b@example.com' }));
    const emailsFor = async ({ token }: { token: string }) =>
      new Set((await graphql(hub.url, token, '{ people { email } }')).people.map(({ email }: any) => email));

    expect(await emailsFor(auditor)).toEqual(new Set([ADA.email, 'b@example.com']));
    expect(await emailsFor(architect)).toEqual(new Set([null, 'b@example.com']));
  });
});

describe('a command line', () => {
  const ask = (spine: Spine, more: object = {}) =>
    `${hub.url}/oauth/authorize?${new URLSearchParams({
      namespace: spine.namespace,
      client_id: 'spine-cli',
      response_type: 'code',
      redirect_uri: 'http://127.0.0.1:1/callback',
      code_challenge: sha256('verifier'),
      code_challenge_method: 'S256',
      ...more,
    }).toString()}`;

  test('gets a code that works once, and only with its verifier', async () => {
    const browser = new Browser(account(ADA));
    const code = /code=([^"&]+)/.exec((await browser.open(ask(await office()))).text)![1]!;
    const redeem = async (verifier: string) => {
      const form = { grant_type: 'authorization_code', code, redirect_uri: 'http://127.0.0.1:1/callback' };
      return (await browser.post(hub.url, '/oauth/token', { ...form, code_verifier: verifier })).json();
    };

    expect(await redeem('another')).toMatchObject({ error: 'invalid_grant' });
    expect(await redeem('verifier')).toHaveProperty('refresh_token');
    expect(await redeem('verifier')).toMatchObject({ error_description: expect.stringContaining('has been used') });
    await expect(browser.token(hub.url)).rejects.toThrow(/no session/);
  });

  test.each([
    'https://example.com/callback',
    'http://127.0.0.1:1@example.com/callback',
    'http://127.0.0.1:99999/callback',
  ])('cannot have its code sent to %s', async (uri) => {
    expect((await new Browser().fetch(ask(await office(), { redirect_uri: uri }))).status).toBe(400);
  });

  test('is told why a sign-in was refused', async () => {
    await expect(sessionOf(await office(), account({ groups: ['x'] }))).rejects.toThrow(/None of your groups/);
  });
});

describe('a link', () => {
  const use = (browser: Browser, url: string) => browser.post(hub.url, '/auth/link', { code: url.split('#')[1]! });

  test('survives a preview, names its operator, and signs in one of two browsers that race for it', async () => {
    const { url } = await (await office()).admin.signInLink();
    const [input, button] = [{ value: '' }, { textContent: '' }];
    runInNewContext(/<script>(.*)<\/script>/s.exec((await new Browser().open(url)).text)![1]!, {
      atob,
      location: new URL(url),
      history: { replaceState: () => {} },
      document: { forms: [{ code: input }], querySelector: () => button },
    });
    expect([input.value, button.textContent]).toEqual([url.split('#')[1], 'Sign in as admin']);

    const browsers = [new Browser(), new Browser()];
    const statuses = await Promise.all(browsers.map(async (browser) => (await use(browser, url)).status));

    expect(new Set(statuses)).toEqual(new Set([303, 401]));
    const token = await browsers[statuses.indexOf(303)]!.token(hub.url);
    expect((await graphql(hub.url, token, ME)).me).toMatchObject({ name: 'admin', person: null });
  });

  test('keeps the scope of its maker, and its session ends with the key', async () => {
    const spine = await office();
    await spine.admin.apply({ operators: [{ name: 'desk', roles: ['admin', 'architect'] }] });
    const key = await spine.keyFor('desk');
    const browser = new Browser();
    await use(browser, (await connect({ url: hub.url, key, scope: 'role:architect' }).signInLink()).url);
    const token = await browser.token(hub.url);
    const [session] = browser.cookies.values();

    expect((await graphql(hub.url, token, ME)).me.assignments).toMatchObject([{ role: 'architect' }]);
    await expect(connect({ url: hub.url, session, scope: 'role:admin' }).token()).rejects.toThrow(/has only/);
    await spine.admin.request(`mutation { retireKey(kid: "${key.kid}") { kid } }`);
    await expect(browser.token(hub.url)).rejects.toThrow(/retired/);
    await spine.admin.request(`mutation { revokeKey(kid: "${key.kid}") { kid } }`);
    expect(await graphql(hub.url, token, ME)).toBe('UNAUTHENTICATED');
  });

  test('is not made for an agent, or for a mere token', async () => {
    const spine = await office();
    await spine.admin.apply({ agents: [{ name: 'scorer', team: 'risk' }] });
    const headers = { authorization: `Bearer ${(await spine.admin.token()).token}` };

    await expect(connect({ url: hub.url, key: await spine.keyFor('scorer') }).signInLink()).rejects.toThrow(/an agent/);
    expect((await fetch(`${hub.url}/oauth/link`, { method: 'POST', headers })).status).toBe(401);
  });
});

describe('the settings', () => {
  test.each([
    [{ SPINE_OIDC_ISSUER: 'http://id.example.com', SPINE_OIDC_CLIENT_ID: 'a' }, /SPINE_OIDC_ISSUER must be an https/],
    [{ SPINE_OIDC_CLIENT_SECRET: 's' }, /needs both/],
    [{ SPINE_OIDC_SCOPE: 'email' }, /one of them openid/],
    [{ SPINE_SESSION_LIFETIME: '30d' }, /from 2s to 7d/],
  ])('refuse %j', (environment, cause) => {
    expect(() => hubSettings({}, environment)).toThrow(cause);
  });

  test('are named where the provider refuses the hub, or there is none', async () => {
    const wrong = await office(await hubWithProvider({}, { hubsSecret: 'wrong' }));
    expect((await new Browser(account(ADA)).open(start(wrong))).text).toContain('SPINE_OIDC_CLIENT_SECRET');

    const { url } = await runHub();
    expect((await new Browser().open(`${url}/auth/sign-in`)).text).toContain('SPINE_OIDC_ISSUER');
    await expect(signIn({ url, open: () => {} })).rejects.toThrow(/SPINE_OIDC_ISSUER/);
  });
});

test("a stock OAuth client gets an agent's token from the metadata and a key file", async () => {
  const spine = await office();
  await spine.admin.apply({ agents: [{ name: 'scorer', team: 'risk' }] });
  const file = await spine.keyFor('scorer');
  const key = await webcrypto.subtle.importKey('jwk', file, 'Ed25519', false, ['sign']);
  const [issuer, client] = [new URL(hub.url), { client_id: file.client_id }];
  const onLoopback = { [oauth.allowInsecureRequests]: true };

  const found = await oauth.discoveryRequest(issuer, { algorithm: 'oauth2', ...onLoopback });
  const server = await oauth.processDiscoveryResponse(issuer, found);
  const proof = oauth.PrivateKeyJwt({ key, kid: file.kid });
  const response = await oauth.clientCredentialsGrantRequest(server, client, proof, {}, onLoopback);
  const { access_token: token } = await oauth.processClientCredentialsResponse(server, client, response);

  expect((await graphql(hub.url, token, ME)).me).toEqual({ name: 'scorer', assignments: [], person: null });
});
