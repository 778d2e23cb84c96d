import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { contract } from '../protocol/scene.js';
import { DIGEST, write } from '../records/library.js';
import { judge } from '../verdicts/exam.js';
import { settled, tabOf, testInChromium, textOf, violationsOn } from './browser.js';
import { busyOffice, office } from './office.js';

const LAPTOP = { width: 1366, height: 800 };
const PHONE = { width: 360, height: 740 };

/** As a link does, without loading the page again. */
async function visit(page: Page, path: string) {
  await page.evaluate(`history.pushState(null, '', '/nowhere')`);
  await page.getByRole('heading', { name: 'Not found' }).waitFor();
  await page.evaluate(`history.pushState(null, '', ${JSON.stringify(path)})`);
  await page.getByRole('heading', { name: 'Not found' }).waitFor({ state: 'hidden' });
  await settled(page);
}

testInChromium(
  'axe finds nothing on any screen, in either theme, and none is wider than a phone',
  async () => {
    const { admin, screens } = await busyOffice();
    const page = await tabOf(admin, '/inbox');
    const found: Record<string, unknown> = {};
    const check = async (name: string) => {
      await page.emulateMedia({ colorScheme: 'light' });
      const light = await violationsOn(page);
      await page.setViewportSize(PHONE);
      await page.emulateMedia({ colorScheme: 'dark' });
      const dark = await violationsOn(page, ['color-contrast', 'scrollable-region-focusable', 'link-in-text-block']);
      const width = await page.evaluate<number>('document.documentElement.scrollWidth');
      await page.setViewportSize(LAPTOP);
      if (light.length + dark.length > 0 || width > PHONE.width) found[name] = { light, dark, width };
    };

    for (const [name, path] of Object.entries(screens)) {
      await visit(page, path);
      await check(name);
    }
    await visit(page, screens.run);
    await page.getByRole('button', { name: 'Retract' }).click();
    await settled(page);
    await check('dialog');

    expect(found).toEqual({});
    // It would have found a fault.
    await page.keyboard.press('Escape');
    await page.evaluate(`document.querySelector('main').append(document.createElement('button'))`);
    expect(await violationsOn(page, ['button-name'])).toEqual([expect.stringMatching(/^critical button-name/)]);
  },
  400_000,
);

testInChromium('a chosen theme overrides that of the system, and is remembered', async () => {
  const page = await tabOf((await office()).admin, '/inbox', { colorScheme: 'light' });
  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  await settled(page);
  const light = await background();

  await page.getByLabel('Theme').selectOption('dark');
  await page.reload();
  await settled(page);

  expect([light, await background()]).toEqual(['rgb(246, 247, 249)', 'rgb(16, 19, 25)']);
});

testInChromium('markup is shown as text, wherever an agent or a person can put it', async () => {
  const MARKUP = `<img src=x onerror=alert(1)><script>alert(2)</script><a href='javascript:alert(3)' id=planted>x</a>&amp;`;
  const { admin, intake, scorer, decider, fail } = await office();
  const dead = await fail(MARKUP, MARKUP, { [MARKUP]: MARKUP });
  const source = await decider.mutate('reportRead', {
    uri: `javascript:alert(4)//${encodeURI(MARKUP)}`,
    digest: DIGEST,
  });
  const body = `{"payload":{"amountCents":900000,"note":${JSON.stringify(MARKUP)},"payee":"a\u202egpj.exe","rate":1.10}}`;
  const held = await decider.send({ contract: 'claims.decided@1', body, sources: [source] });
  await judge(admin, held, { outcome: 'FAIL', reason: MARKUP });
  await write(scorer, MARKUP, MARKUP, { kind: 'CANONICAL', confidence: 1, purpose: MARKUP, sources: [dead] });
  await admin.apply({
    contracts: [1, 2].map((version) =>
      contract(`loud@${version}`, { schema: { type: 'object', description: MARKUP + version } }),
    ),
  });
  await admin.mutate('pause', { agent: intake.name, reason: MARKUP });
  const paused = await admin.position();
  const items = (await admin.ask('{ inbox { id } }')).map(({ id }: any) => `/inbox?item=${id}`);
  const page = await tabOf(admin, '/inbox');
  const main = page.getByRole('main');

  expect(items).toHaveLength(3);
  const typed = encodeURIComponent(MARKUP);
  const paths = [
    ...items,
    '/inbox?show=DEAD_LETTER',
    `/runs?key=${typed}`,
    `/runs/${dead}`,
    '/contracts/loud',
    '/contracts/loud?version=1',
    `/log/${paused}`,
    `/map?agent=${typed}`,
    `/runs/${held}`,
  ];
  for (const path of paths) {
    await visit(page, path);
    expect([path, await main.innerText()]).toEqual([path, expect.stringContaining(MARKUP)]);
    expect(await main.locator('img, script, #planted, [href^=javascript]').count()).toBe(0);
  }
  await textOf(page.getByRole('group', { name: 'Payload' })).toContain('"payee": "a\\u202egpj.exe", "rate": 1.10');
  await visit(page, `/runs/${held}?source=${source}`);
  await textOf(main).toContain('Address javascript:alert(4)');
  expect(await main.locator('[href^=javascript]').count()).toBe(0);
});
