import { randomBytes } from 'node:crypto';
import { findPostgres, runSql, startCluster } from '../test/harness/cluster.js';
import type { Leftovers } from './leftovers.js';

const SETTINGS = `SELECT current_setting('server_version') AS version, current_setting('fsync') AS fsync,
  current_setting('synchronous_commit') AS "synchronousCommit"`;

/** Every system's pools are open at once, and together they pass PostgreSQL's default. */
const MAX_CONNECTIONS = 200;

/** The one PostgreSQL that every system runs on. */
export interface Server {
  version: string;
  /** Returns the URL of a new, empty database. */
  createDatabase(leftovers: Leftovers): Promise<string>;
}

/** Uses the server at `givenUrl`, whose own database it leaves untouched, or else starts a throwaway cluster. */
export async function openServer(givenUrl: string | undefined, leftovers: Leftovers): Promise<Server> {
  if (givenUrl && !(/^postgres(ql)?:\/\//.test(givenUrl) && URL.canParse(givenUrl))) {
    throw new Error('SPINE_BENCH_DATABASE_URL must be a URL such as postgres://user:password@host:5432/database.');
  }
  const url = givenUrl || (await startThrowaway(leftovers));
  const [{ version, fsync, synchronousCommit }] = (await runSql(url, SETTINGS)).rows;
  if (fsync !== 'on' || synchronousCommit === 'off') {
    throw new Error(`Commits must be durable, and fsync is ${fsync} with synchronous_commit ${synchronousCommit}.`);
  }

  return {
    version,
    createDatabase: async (scope) => {
      const name = `spine_bench_${randomBytes(6).toString('hex')}`;
      await scope.add(
        () => runSql(url, `CREATE DATABASE ${name}`),
        () =>
          dropDatabase(url, name).catch((error: unknown) => {
            // Ctrl-C reaches a throwaway cluster too, and its databases go with its folder.
            if (givenUrl) throw error;
          }),
      );
      return Object.assign(new URL(url), { pathname: `/${name}` }).href;
    },
  };
}

async function startThrowaway(leftovers: Leftovers): Promise<string> {
  const binaries = findPostgres();
  if (!binaries) throw new Error('Install PostgreSQL 15 or later, or point SPINE_BENCH_DATABASE_URL at a server.');
  const { url } = await leftovers.add(
    () => startCluster(binaries, { max_connections: String(MAX_CONNECTIONS) }),
    (cluster) => cluster.stop(),
  );
  return url;
}

/**
 * A pool that has ended may still be closing its connections, and throws if one is cut. A plain drop gives them five
 * seconds, so force is left for the clients of a run that failed.
 */
async function dropDatabase(url: string, name: string): Promise<void> {
  await runSql(url, `DROP DATABASE ${name}`).catch(() => runSql(url, `DROP DATABASE ${name} WITH (FORCE)`));
}
