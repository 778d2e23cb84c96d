import pg from 'pg';
import { runSql, withDatabase } from './cluster.js';

/** The URL of each worker, where `url` is that of a Citus coordinator. They take the same role and password. */
export async function citusWorkers(url: string): Promise<string[] | undefined> {
  if ((await runSql(url, `SELECT FROM pg_extension WHERE extname = 'citus'`)).rowCount === 0) return undefined;
  const { rows } = await runSql(
    url,
    `SELECT node_name || ':' || node_port AS host FROM citus_get_active_worker_nodes()`,
  );
  return rows.map(({ host }) => Object.assign(new URL(url), { host }).href);
}

/** Citus knows its nodes for each database, so a new one has to be told of them. */
export async function joinCitus(coordinator: string, workers: readonly string[], name: string): Promise<void> {
  await Promise.all(
    [coordinator, ...workers].map((node) => runSql(withDatabase(node, name), 'CREATE EXTENSION citus')),
  );
  const call = (fn: string, { hostname, port }: URL) =>
    runSql(withDatabase(coordinator, name), `SELECT ${fn}('${hostname}', ${port || 5432})`);
  // Adding a node rewrites its roles, which all databases share, so only one may at a time.
  const turn = new pg.Client(coordinator);
  await turn.connect();
  try {
    await turn.query('SELECT pg_advisory_lock(1)');
    await call('citus_set_coordinator_host', new URL(coordinator));
    for (const worker of workers) await call('citus_add_node', new URL(worker));
  } finally {
    await turn.end();
  }
}
