import type { TestProject } from 'vitest/node';
import { citusWorkers } from './citus.js';
import { findPostgres, runSql, startCluster } from './cluster.js';
import { findPgBouncer, startPgBouncer } from './pgbouncer.js';

export interface Server {
  /** For a role that may create databases. */
  adminUrl: string;
  /** How hubs reach them. */
  hubUrl: string;
  citusWorkers?: string[] | undefined;
}

declare module 'vitest' {
  interface ProvidedContext {
    /** Undefined where the tests run on the embedded database. */
    server: Server | undefined;
  }
}

const KINDS = ['postgres', 'pgbouncer', 'embedded'];

/** `SPINE_TEST_DATABASE` may be `postgres`, to fail without a server, `pgbouncer`, to pool it, or `embedded`, to use none. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const { SPINE_TEST_DATABASE: wanted, SPINE_TEST_DATABASE_URL: givenUrl } = process.env;
  if (wanted && !KINDS.includes(wanted)) throw new Error(`SPINE_TEST_DATABASE must be one of ${KINDS.join(', ')}.`);
  const pgBouncer = wanted === 'pgbouncer' ? findPgBouncer() : undefined;
  if (wanted === 'pgbouncer' && !pgBouncer)
    throw new Error('SPINE_TEST_DATABASE is pgbouncer, which is not installed.');

  const running: { stop(): Promise<void> }[] = [];
  const server = wanted === 'embedded' ? undefined : givenUrl ? await given(givenUrl) : await throwaway(running);
  if (!server) {
    if (wanted && wanted !== 'embedded')
      throw new Error(`SPINE_TEST_DATABASE is ${wanted}, and no PostgreSQL 15 or later was found.`);
    console.log(
      'Testing on the embedded database. That skips the tests marked "needs PostgreSQL": ' +
        'those with several hubs, several connections or a fault in the database.',
    );
  } else if (pgBouncer) {
    const pooler = await startPgBouncer(pgBouncer, server.hubUrl);
    running.unshift(pooler);
    server.hubUrl = pooler.url;
    console.log('Hubs reach it through PgBouncer, in transaction mode.');
  }
  project.provide('server', server);
  return async () => {
    for (const each of running) await each.stop();
  };
}

async function given(url: string): Promise<Server> {
  const workers = await citusWorkers(url);
  const kind = workers ? `Citus coordinator, with ${workers.length} workers,` : 'PostgreSQL server';
  console.log(`Testing on the ${kind} of SPINE_TEST_DATABASE_URL.`);
  return { adminUrl: url, hubUrl: url, citusWorkers: workers };
}

async function throwaway(running: { stop(): Promise<void> }[]): Promise<Server | undefined> {
  const binaries = findPostgres();
  if (!binaries) return undefined;
  // No test crashes the machine, so none can tell that fsync is off.
  const cluster = await startCluster(binaries, { fsync: 'off', max_connections: '300' });
  running.push(cluster);
  // Every hub runs as a role with no privilege but to own its database, as on a managed server.
  await runSql(cluster.url, 'CREATE ROLE spine LOGIN');
  console.log(`Testing on a throwaway PostgreSQL cluster from ${binaries}.`);
  return { adminUrl: cluster.url, hubUrl: Object.assign(new URL(cluster.url), { username: 'spine' }).href };
}
