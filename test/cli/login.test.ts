import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { freshSpine } from '../harness/spine.js';
import { until } from '../harness/until.js';
import { account, Browser, graphql } from '../people/browser.js';
import { hubWithProvider } from '../people/provider.js';
import { Terminal } from './terminal.js';

test('a person logs in, acts with no key, and logs out', async () => {
  const { hub, namespace, admin, adminKey } = await freshSpine(await hubWithProvider());
  await admin.apply({ groups: [{ name: 'risk', roles: ['admin'], teams: ['risk'] }] });
  const terminal = new Terminal({ SPINE_URL: hub.url });
  terminal.env.XDG_CONFIG_HOME = terminal.path('config');
  terminal.write('.spine/admin.key.json', adminKey);
  terminal.write('pay.yaml', 'agents: [{ name: payer, team: pay }]');

  const login = terminal.start('login', '--no-browser', '--namespace', namespace);
  await until(async () => expect(login.output.stderr).toMatch(/http\S+\n/));
  const address = /http\S+/.exec(login.output.stderr)![0];
  const stray = await fetch(`${new URL(address).searchParams.get('redirect_uri')}?code=x&state=other`);
  await new Browser(account({ groups: ['risk'], email: 'ada@example.com' })).agree(address);

  expect(stray.status).toBe(404);
  expect(await login.ended).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/as person-\w+ \(ada@example.com\).*\n {2}admin of risk\n/),
  });
  const folder = terminal.path('config/spine/sessions');
  expect(readdirSync(folder).map((file) => statSync(join(folder, file)).mode & 0o777)).toEqual([0o600]);
  expect((await terminal.run('apply', 'pay.yaml')).stderr).toMatch(/person-\w+'s roles cover only risk/);

  const { token } = await terminal.json('token');
  expect(await terminal.json('logout')).toEqual({ signedOut: true });
  expect(readdirSync(folder)).toEqual([]);
  expect(await graphql(hub.url, token, '{ me { name } }')).toBe('UNAUTHENTICATED');

  const browser = new Browser();
  await browser.post(hub.url, '/auth/link', { code: (await terminal.run('console')).stdout.trim().split('#')[1]! });
  expect(await graphql(hub.url, await browser.token(hub.url), '{ me { name } }')).toEqual({ me: { name: 'admin' } });
});

test('a hub with no identity provider says so, before any browser is opened', async () => {
  const { hub } = await freshSpine();

  const { code, stderr } = await new Terminal({ SPINE_URL: hub.url }).run('login', '--no-browser');

  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('has no identity provider') });
});
