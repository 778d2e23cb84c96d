// How long each screen of the console takes in a real browser, on a large installation.
import Table from 'cli-table3';
import type { Browser, Page } from 'playwright-core';
import { type Client, connect } from 'shared-spine/sdk';
import { launchChromium } from '../../test/harness/chromium.js';
import { runSql } from '../../test/harness/cluster.js';
import { spawnHub } from '../hub-process.js';
import type { Leftovers } from '../leftovers.js';
import type { Server } from '../server.js';
import { summarise, type Summary } from '../statistics.js';
import { buildEstate, type Estate, RUN_KEY, SIZE } from './estate.js';

export const CONSOLE_KEY = 'console';

/** Nothing on the screen is still loading. */
const COMPLETE = 'body:has(h1):not(:has(.loading))';

interface Visit {
  name: string;
  path: string;
  /** Selects what the viewer came for. */
  usable: string;
}

export interface ConsoleRun {
  events: number;
  screens: { name: string; usableMs: Summary; completeMs: Summary }[];
}

export async function measureConsole(
  server: Server,
  events: number,
  rounds: number,
  leftovers: Leftovers,
): Promise<ConsoleRun> {
  const browser = await leftovers.add(launchChromium, (launched) => launched.close());
  const databaseUrl = await server.createDatabase(leftovers);
  const { url, adminKeyPath } = await spawnHub(databaseUrl, leftovers);
  console.error(`Writing ${events} events…`);
  const estate = await buildEstate(url, adminKeyPath, events);
  // As autovacuum would have by now, on an installation that took months to grow.
  await runSql(databaseUrl, 'VACUUM ANALYZE');
  return timeScreens(browser, url, connect({ url, key: adminKeyPath }), estate, rounds);
}

export async function timeScreens(
  browser: Browser,
  url: string,
  admin: Client,
  estate: Estate,
  rounds: number,
): Promise<ConsoleRun> {
  const door = await browser.newPage();
  await door.goto((await admin.signInLink()).url);
  await door.getByRole('button').click();
  await door.locator('nav').first().waitFor();
  const storageState = await door.context().storageState();
  await door.close();

  const screens: ConsoleRun['screens'] = [];
  for (const { name, path, usable } of await visitsTo(admin, estate)) {
    const [usableMs, completeMs]: [number[], number[]] = [[], []];
    for (let round = 0; round < rounds; round++) {
      // It has the session, and an empty cache.
      const page = await browser.newPage({ storageState, viewport: { width: 1366, height: 800 } });
      const startMs = performance.now();
      await page.goto(url + path, { waitUntil: 'commit' });
      usableMs.push((await timeOf(page, usable)) - startMs);
      completeMs.push((await timeOf(page, COMPLETE)) - startMs);
      const [fault] = await page.getByRole('alert').allInnerTexts();
      if (fault !== undefined) throw new Error(`The screen "${name}" failed: ${fault}`);
      await page.close();
    }
    screens.push({ name, usableMs: summarise(usableMs), completeMs: summarise(completeMs) });
  }
  return { events: estate.events, screens };
}

/** When the first frame that has it is about to be drawn. Playwright's own waits look only twice a second. */
async function timeOf(page: Page, selector: string): Promise<number> {
  await page.evaluate(`new Promise((resolve, reject) => {
    const look = () => (document.querySelector(${JSON.stringify(`${selector}, [role=alert]`)}) ? resolve() : requestAnimationFrame(look));
    setTimeout(() => reject(new Error('The screen was not there after a minute.')), 60000);
    look();
  })`);
  return performance.now();
}

async function visitsTo(admin: Client, { events, run }: Estate): Promise<Visit[]> {
  const { inbox, asOf } = await admin.request<{ inbox: { id: string }[]; asOf: { at: string } }>(
    'query ($middle: Position) { inbox(kinds: [APPROVAL], first: 1) { id } asOf(position: $middle) { at } }',
    { middle: String(Math.floor(events / 2)) },
  );
  const [row, node] = ['tbody tr', '.graph .node'];
  const visits: Record<string, [path: string, usable: string]> = {
    Inbox: ['/inbox', row],
    'Dead letters': ['/inbox?show=DEAD_LETTER', row],
    'An approval': [`/inbox?item=${inbox[0]?.id}`, '.chain li'],
    'Near budget': ['/inbox?show=budget', '.empty'],
    Map: ['/map', node],
    "An agent's dependents": ['/map?agent=agent-100&depth=3', `.panel ${row}`],
    'Map by team': ['/map?fold=team', node],
    'Map of the past': [`/map?at=${asOf.at}`, node],
    Runs: ['/runs', row],
    'Runs by key': [`/runs?key=${RUN_KEY}`, row],
    'The long run': [`/runs/${run.first}`, `body:has(.panel .code) ${node}`],
    'Its last message': [`/runs/${run.last}`, `body:has(.panel .code) ${node}`],
    Contracts: ['/contracts', row],
    'A contract': ['/contracts/work.step-2', `body:has(.code) ${row}`],
    Agents: ['/agents', row],
    'An agent': ['/agents/agent-100', '[aria-label=Access]'],
    Log: ['/log', row],
    'Log of one agent': ['/log?agent=agent-100', row],
    'Log of a rare type': ['/log?type=rule.registered', row],
    'An event': ['/log/5', '.panel .code'],
    Explorer: ['/explorer', '.members li'],
  };
  return Object.entries(visits).map(([name, [path, usable]]) => ({ name, path, usable }));
}

export function formatConsole({ events, screens }: ConsoleRun): string {
  const table = new Table({
    head: ['Screen', 'Usable, ms', 'Complete, ms'],
    style: { head: [], border: [], compact: true },
  });
  const cell = ({ median, min, max }: Summary): string => `${median.toFixed(0)} (${min.toFixed(0)}–${max.toFixed(0)})`;
  for (const { name, usableMs, completeMs } of screens) table.push([name, cell(usableMs), cell(completeMs)]);
  return `${events} events, ${SIZE.agents} agents, and a run of ${SIZE.runMessages} messages\n${table.toString()}`;
}
