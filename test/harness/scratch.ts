import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inject, test } from 'vitest';
import { runSql } from './cluster.js';

export const postgresUrl = inject('postgresUrl');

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

/** The URL of an empty database. Undefined where the tests run on the embedded one. */
export async function scratchDatabase(): Promise<string | undefined> {
  if (!postgresUrl) return undefined;
  const name = `spine_test_${randomBytes(6).toString('hex')}`;
  await runSql(postgresUrl, `CREATE DATABASE ${name}`);
  atEnd(() => runSql(postgresUrl, `DROP DATABASE ${name} WITH (FORCE)`));
  const url = new URL(postgresUrl);
  url.pathname = name;
  return url.href;
}

/** A test that the embedded database cannot run. Its name says so, for the list of what was skipped. */
export function testOnPostgres(name: string, run: () => Promise<void>): void {
  // oxlint-disable-next-line vitest/expect-expect, vitest/valid-title -- the assertions are in `run`
  test.skipIf(!postgresUrl)(`${name} (needs PostgreSQL)`, run);
}
