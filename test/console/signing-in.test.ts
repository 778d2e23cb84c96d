import { expect } from 'vitest';
import { runHub, scratchSettings } from '../harness/hub.js';
import { accounts, hubWithProvider } from '../people/provider.js';
import {
  intercept,
  linkFor,
  newTab,
  panelOf,
  refresh,
  rowsOf,
  settled,
  tabOf,
  testInChromium,
  textOf,
  violationsOn,
} from './browser.js';
import { office } from './office.js';
import { proxyUnder } from './proxy.js';

testInChromium('a one-time link signs a browser in once, and signing out ends that', async () => {
  const { admin, url } = await office();
  const link = await linkFor(admin);
  const page = await newTab([url]);
  await page.goto('/map');
  await textOf(page.getByRole('main')).toContain('spine console');
  expect(await page.getByRole('link').count()).toBe(0);
  expect(await violationsOn(page)).toEqual([]);

  await page.goto(link);
  await page.getByRole('button', { name: 'Sign in as admin' }).click();
  await textOf(page.getByRole('main')).toContain('Nothing waits for you');
  await page.getByRole('button', { name: 'Sign out' }).click();
  await textOf(page.getByRole('main')).toContain('spine console');

  await page.goto(link);
  await page.getByRole('button').click();
  await textOf(page.getByRole('heading')).toBe('You are not signed in');
});

testInChromium('a person signs in at the provider, lands where they were going, and is out once retired', async () => {
  const hub = await hubWithProvider();
  const { admin, namespace } = await office(hub);
  await admin.apply({ groups: [{ name: 'architects', roles: ['architect'] }] });
  accounts.set('subject-1', { name: '<i>Account One</i>', groups: ['architects'] });
  const page = await newTab([hub.url, hub.settings.oidc!.issuer], { extraHTTPHeaders: { 'x-subject': 'subject-1' } });

  await page.goto(`/map?agent=scorer&namespace=${namespace}`);
  await page.getByRole('link', { name: 'Sign in with your organisation' }).click();

  await textOf(panelOf(page)).toContain('Without scorer');
  await textOf(page.getByRole('banner')).toContain('<i>Account One</i> architect');
  const [{ name }] = await admin.ask('{ people { name } }');
  await admin.apply({ operators: [{ name, retired: true }] });
  await page.getByRole('link', { name: 'Sign in with your organisation' }).waitFor();
});

testInChromium(
  'it works under a path behind a proxy, outlives its tokens, and keeps what it has while the hub is away',
  async () => {
    const proxy = await proxyUnder('/spine');
    const hub = await runHub(await scratchSettings({ publicUrl: proxy.url, tokenLifetimeS: 3600 }));
    proxy.target = hub.url;
    const { admin, fail } = await office({ ...hub, url: proxy.url });
    await fail('c-1');
    const page = await newTab([new URL(proxy.url).origin]);
    await page.clock.install();
    await page.goto(await linkFor(admin));
    await page.getByRole('button').click();
    await page.getByRole('link', { name: 'Agents' }).click();
    await page.getByRole('link', { name: 'scorer' }).click();
    await page.reload();
    await textOf(page.getByRole('main')).toContain('Team risk');
    expect(page.url()).toBe(`${proxy.url}/agents/scorer`);

    const renewal = page.waitForResponse(`${proxy.url}/auth/token`);
    await page.clock.fastForward('59:00');
    expect((await renewal).status()).toBe(200);

    await page.getByRole('link', { name: 'Inbox' }).click();
    await textOf(rowsOf(page, 'Items')).toContain('Dead letter');
    proxy.target = undefined;
    await textOf(page.getByRole('alert')).toContain('answered with the status 502. This is how things stood at');
    await textOf(rowsOf(page, 'Items')).toContain('Dead letter');
    await page.getByRole('link', { name: 'Contracts' }).click();
    await page.getByRole('button', { name: 'Try again' }).waitFor();
    proxy.target = hub.url;
    await textOf(rowsOf(page, 'Contracts')).toContain('claims.filed');

    await page.getByRole('button', { name: 'Live' }).click();
    proxy.target = undefined;
    await page.getByRole('link', { name: 'Runs' }).click();
    await page.getByRole('button', { name: 'Try again' }).waitFor();
    proxy.target = hub.url;
    await page.getByRole('button', { name: 'Try again' }).click();
    await textOf(rowsOf(page, 'Runs')).toContain('claims.filed');
  },
);

testInChromium(
  'a tab forgets what it has read once its roles change, and warns of a link to another namespace',
  async () => {
    const { admin, auditor, decide } = await office();
    const { decided } = await decide('c-1', 123_456);
    const page = await tabOf(auditor, `/runs/${decided}?namespace=elsewhere`);
    await textOf(page.getByRole('alert')).toContain('This link is for the namespace elsewhere');
    await textOf(panelOf(page)).toContain('123456');

    await intercept(page, 'RunMessage');
    await admin.apply({ operators: [{ name: 'auditor', roles: ['architect'] }] });
    await refresh(page);

    await textOf(page.getByRole('banner')).toContain('auditor architect');
    await textOf(panelOf(page)).toBe('Message Loading…');
  },
);

testInChromium('people are offered only what their roles allow', async () => {
  const cast = await office();
  const { decided } = await cast.decide('c-1', 900_000);
  await cast.fail('c-2');
  const offered = async (name: 'architect' | 'auditor' | 'oncall' | 'desk' | 'risk-lead', path: string) => {
    const page = await tabOf(cast[name], path);
    await settled(page);
    const main = page.getByRole('main');
    const screens = await page.getByRole('navigation', { name: 'Screens' }).getByRole('link').count();
    const seen = {
      screens,
      buttons: (await main.locator('.actions button').allInnerTexts()).join(),
      text: await main.innerText(),
    };
    await page.close();
    return seen;
  };
  const run = `/runs/${decided}`;

  expect(await offered('architect', run)).toEqual({
    screens: 7,
    buttons: '',
    text: expect.stringContaining('Your roles do not let you read it.'),
  });
  expect(await offered('auditor', run)).toEqual({ screens: 7, buttons: '', text: expect.stringContaining('900000') });
  expect((await offered('oncall', run)).buttons).toBe('Pause,Cancel the run,Retract,Cancel from here');
  expect(await offered('desk', '/inbox')).toEqual({
    screens: 2,
    buttons: '',
    text: expect.not.stringContaining('Dead letter'),
  });
  expect((await offered('desk', '/map')).text).toContain('desk may not see the graph');
  expect((await offered('risk-lead', run)).text).toContain('No message that you may see has this id');
  expect(await offered('risk-lead', '/agents/payer')).toMatchObject({
    buttons: '',
    text: expect.stringContaining('for operators of payments'),
  });
});
