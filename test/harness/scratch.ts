import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { inject, test } from 'vitest';
import { distribute, openDatabase } from '#database';
import { joinCitus } from './citus.js';
import { runSql, withDatabase } from './cluster.js';

export const server = inject('server');
export const postgresUrl = server?.adminUrl;

const cleanups: (() => unknown)[] = [];

export async function cleanUp(): Promise<void> {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}

/** Runs when the test file ends, last in first out. */
export function atEnd(cleanup: () => unknown): void {
  cleanups.push(cleanup);
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'spine-test-'));
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * The URL of a database with no log, as a hub reaches it. Undefined where the tests run on the embedded one. On Citus
 * it has its tables, and they are distributed.
 */
export async function scratchDatabase(): Promise<string | undefined> {
  const url = await bareDatabase();
  if (url && server?.citusWorkers) {
    const database = await openDatabase({ url });
    await distribute(database, 4).finally(() => database.close());
  }
  return url;
}

/** The same with no tables. */
export async function bareDatabase(): Promise<string | undefined> {
  if (!server) return undefined;
  const { adminUrl, hubUrl, citusWorkers = [] } = server;
  const name = `spine_test_${randomBytes(6).toString('hex')}`;
  const owner = pg.escapeIdentifier(new pg.Client(hubUrl).user ?? '');
  for (const node of [...citusWorkers, adminUrl]) {
    await runSql(node, `CREATE DATABASE ${name} OWNER ${owner}`);
    atEnd(() => runSql(node, `DROP DATABASE ${name} WITH (FORCE)`));
  }
  if (server.citusWorkers) await joinCitus(adminUrl, citusWorkers, name);
  return withDatabase(hubUrl, name);
}

/** The way past any pooler to a scratch database, for the role that made it. */
export function asAdmin(url: string): string {
  return withDatabase(postgresUrl!, new URL(url).pathname.slice(1));
}

/** A test that the embedded database cannot run. Its name says so, for the list of what was skipped. */
export function testOnPostgres(name: string, run: () => Promise<void>): void {
  // oxlint-disable-next-line vitest/expect-expect, vitest/valid-title -- the assertions are in `run`
  test.skipIf(!postgresUrl)(`${name} (needs PostgreSQL)`, run);
}
