import type { TestProject } from 'vitest/node';
import { findPostgres, startCluster } from './cluster.js';

declare module 'vitest' {
  interface ProvidedContext {
    /** A server on which tests may create databases. Undefined where they run on the embedded one. */
    postgresUrl: string | undefined;
  }
}

/** `SPINE_TEST_DATABASE` may be `postgres`, to fail without a server, or `embedded`, to use none. */
export default async function setup(project: TestProject): Promise<(() => Promise<void>) | undefined> {
  const { SPINE_TEST_DATABASE: wanted, SPINE_TEST_DATABASE_URL: givenUrl } = process.env;
  if (wanted && wanted !== 'postgres' && wanted !== 'embedded') {
    throw new Error('SPINE_TEST_DATABASE must be postgres or embedded.');
  }
  if (wanted !== 'embedded' && givenUrl) {
    console.log('Testing on the PostgreSQL server of SPINE_TEST_DATABASE_URL.');
    project.provide('postgresUrl', givenUrl);
    return undefined;
  }

  const binaries = wanted === 'embedded' ? undefined : findPostgres();
  if (!binaries) {
    if (wanted === 'postgres')
      throw new Error('SPINE_TEST_DATABASE is postgres, and no PostgreSQL 15 or later was found.');
    console.log(
      'Testing on the embedded database. That skips the tests marked "needs PostgreSQL": ' +
        'those with several hubs, several connections or a fault in the database.',
    );
    project.provide('postgresUrl', undefined);
    return undefined;
  }

  // No test crashes the machine, so none can tell that fsync is off.
  const cluster = await startCluster(binaries, { fsync: 'off', max_connections: '300' });
  console.log(`Testing on a throwaway PostgreSQL cluster from ${binaries}.`);
  project.provide('postgresUrl', cluster.url);
  return () => cluster.stop();
}
