import axe from 'axe-core';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { connect, type KeyFile } from '#sdk';
import { chromiumPath, launchChromium } from '../harness/chromium.js';
import { atEnd } from '../harness/scratch.js';
import type { RawClient } from '../protocol/raw-client.js';

/** Its name says what it needs, for the list of what was skipped. */
export function testInChromium(name: string, run: () => Promise<void>, timeoutMs?: number): void {
  // oxlint-disable-next-line vitest/expect-expect, vitest/valid-title -- the assertions are in `run`
  test.skipIf(!chromiumPath)(`${name} (needs Chromium)`, run, timeoutMs);
}

let launched: Promise<Browser> | undefined;

function browser(): Promise<Browser> {
  if (!launched) {
    atEnd(async () => {
      const last = launched;
      launched = undefined;
      await (await last)?.close();
    });
  }
  return (launched ??= launchChromium());
}

/**
 * A tab of a browser with no cookies. Its test fails if a script throws, an alert opens, the security policy blocks
 * anything, or anything is asked of a host that is not in `origins`.
 */
export async function newTab(origins: string[], options: BrowserContextOptions = {}): Promise<Page> {
  const context = await (
    await browser()
  ).newContext({ baseURL: origins[0], viewport: { width: 1366, height: 800 }, timezoneId: 'UTC', ...options });
  context.setDefaultTimeout(45_000);
  const faults: string[] = [];
  context.on('weberror', (error) => faults.push(String(error.error())));
  context.on('dialog', (dialog) => faults.push(`alert: ${dialog.message()}`));
  context.on('request', (request) => origins.includes(new URL(request.url()).origin) || faults.push(request.url()));
  context.on('console', (message) => {
    // The browser logs each refusal by the hub, which the console then shows.
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      faults.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return context.newPage();
}

export async function linkFor({ url, key }: Pick<RawClient, 'url' | 'key'>): Promise<string> {
  return (await connect({ url, key: key as KeyFile }).signInLink()).url;
}

/** Signed in as an operator, by a one-time link, and then at `path`. */
export async function tabOf(operator: RawClient, path: string, options?: BrowserContextOptions): Promise<Page> {
  const page = await newTab([operator.url], options);
  const form = { code: new URL(await linkFor(operator)).hash.slice(1) };
  await page.request.post('/auth/link', { form, headers: { origin: operator.url }, maxRedirects: 0 });
  await page.goto(path);
  return page;
}

/** Its text, with each run of white space as one space, once an assertion on it holds. */
export function textOf(locator: Locator) {
  return expect.poll(async () => (await locator.allInnerTexts()).join(' ').replace(/\s+/g, ' '), {
    timeout: 45_000,
    interval: 100,
  });
}

export function rowsOf(within: Page | Locator, table: string): Locator {
  return within.getByRole('group', { name: table, exact: true }).locator('tbody tr');
}

export function panelOf(page: Page): Locator {
  return page.locator('.panel');
}

/** Presses a button, gives a reason where one is asked for, and confirms. */
export async function act(page: Page, label: string, reason?: string): Promise<void> {
  await page.getByRole('button', { name: label, exact: true }).click();
  const dialog = page.getByRole('dialog');
  if (reason !== undefined) await dialog.getByLabel('Reason').fill(reason);
  await dialog.getByRole('button', { name: label, exact: true }).click();
  await dialog.waitFor({ state: 'hidden' });
}

/**
 * Until the result is called, the page's operations of this name are refused with `code` or, without one, held back.
 */
export async function intercept(page: Page, operation: string, code?: string): Promise<() => void> {
  let isOver = false;
  let release = (): void => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const named = new RegExp(`"(query|mutation) ${operation}\\b`);
  await page.route('**/graphql', async (route) => {
    if (isOver || !named.test(route.request().postData() ?? '')) return route.fallback();
    if (code) return route.fulfill({ json: { errors: [{ message: `It is ${code}.`, extensions: { code } }] } });
    await released;
    return route.fallback();
  });
  return () => {
    isOver = true;
    release();
  };
}

/** As coming back to the tab does, which spares the wait for the next refresh. */
export async function refresh(page: Page): Promise<void> {
  await page.evaluate(`document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))`);
}

/** Once the screen is there, and nothing on it is loading. */
export async function settled(page: Page): Promise<void> {
  await page.locator('body:has(h1):not(:has(.loading))').waitFor();
}

/** What axe finds, of any impact. It is run from outside the page, so the security policy stays on. */
export async function violationsOn(page: Page, rules?: string[]): Promise<string[]> {
  if (!(await page.evaluate('Boolean(window.axe)'))) await page.evaluate(axe.source);
  const options = JSON.stringify({ resultTypes: ['violations'], preload: false, runOnly: rules });
  const { violations } = await page.evaluate<any>(`axe.run(${options})`);
  return violations.flatMap(({ id, impact, nodes }: any) =>
    nodes.map((node: any) => `${impact} ${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`),
  );
}
