// Ways to look into a hub, and to bring its limits within a test's reach.
import { expect } from 'vitest';
import { type Limit, LIMITS } from '#protocol';
import type { RunningHub } from '../harness/hub.js';
import { interceptStatements } from '../harness/statements.js';

/** For the hubs in this process, until the result is disposed of. */
export function lowered(limit: Limit, max: number): Disposable {
  const stated = { ...LIMITS[limit] };
  Object.assign(LIMITS[limit], { max });
  return { [Symbol.dispose]: () => void Object.assign(LIMITS[limit], stated) };
}

/** Holds back the statements that match, until `resume` or disposal. Others pass only on PostgreSQL. */
export function stalled({ log }: RunningHub, matches: (text: string, parameters: readonly unknown[]) => boolean) {
  let resume!: () => void;
  const resumed = new Promise<void>((resolve) => (resume = resolve));
  const stall = { count: 0, resume, [Symbol.dispose]: () => (resume(), interception[Symbol.dispose]()) };
  const interception = interceptStatements(log.database, async (execute, text, parameters) => {
    if (matches(text, parameters)) await (stall.count++, resumed);
    return execute(text, parameters);
  });
  return stall;
}

/** Scrapes a hub. The result sums the series of one name that have the given labels, and is NaN where none has. */
export async function scrape({
  url,
}: {
  url: string;
}): Promise<(name: string, labels?: Record<string, string>) => number> {
  const response = await fetch(`${url}/metrics`);
  expect([response.status, response.headers.get('content-type')]).toEqual([
    200,
    'text/plain; version=0.0.4; charset=utf-8',
  ]);
  const lines = (await response.text()).split('\n');
  return (name, labels = {}) => {
    const pairs = Object.entries(labels).map(([label, value]) => `${label}="${value}"`);
    const series = lines.filter((line) => line.split(/[{ ]/)[0] === name && pairs.every((pair) => line.includes(pair)));
    return series.length === 0 ? NaN : series.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
  };
}
