import { CompiledQuery } from 'kysely';
import type { Database } from '#database';
import { namespacesBoundBy } from './bound-namespaces.js';

type Execute = (text: string, parameters?: readonly unknown[]) => Promise<any>;
export type Intercept = (execute: Execute, text: string, parameters: readonly unknown[]) => Promise<any>;

/** Has the server itself fail a transaction as the victim of a deadlock, which ends it. */
export function deadlock(execute: Execute): Promise<unknown> {
  return execute(`DO $$ BEGIN RAISE EXCEPTION 'planted' USING ERRCODE = 'deadlock_detected'; END $$`);
}

/** Puts `intercept` between a database and its real connections, until the result is disposed of. */
export function interceptStatements(database: Database, intercept: Intercept): Disposable {
  const { engine } = database;
  const connect = engine.connect.bind(engine);
  engine.connect = async () => {
    const connection = await connect();
    const execute: Execute = (text, parameters) =>
      text === 'COMMIT' ? connection.commit([]) : connection.execute(text, parameters);
    return {
      ...connection,
      execute: (text, parameters = []) => intercept(execute, text, parameters),
      // One by one, so that a fault can strike between any two.
      commit: async (last) => {
        for (const { sql, parameters } of last) await intercept(execute, sql, parameters);
        return intercept(execute, 'COMMIT', []);
      },
    };
  };
  return { [Symbol.dispose]: () => (engine.connect = connect) };
}

/** What is sent while `work` runs, except for other namespaces, where the hub may be sweeping what earlier tests left. */
export async function statementsFor(
  database: Database,
  namespace: string,
  work: () => Promise<unknown>,
): Promise<{ text: string; parameters: readonly unknown[] }[]> {
  const sent: { text: string; parameters: readonly unknown[] }[] = [];
  using _recording = interceptStatements(database, (execute, text, parameters) => {
    const isForAnother = namespacesBoundBy(text, parameters)?.some((bound) => bound !== namespace);
    if (!isForAnother) sent.push({ text, parameters });
    return execute(text, parameters);
  });
  await work();
  if (!sent.some(({ parameters }) => parameters.includes(namespace)))
    throw new Error(`No statement named the namespace ${namespace}.`);
  return sent;
}

/**
 * How many rows the database handles for the reads that `work` makes, counted by running each again under EXPLAIN.
 * It stands in for time, which a test cannot assert.
 */
export async function rowsRead(database: Database, namespace: string, work: () => Promise<unknown>): Promise<number> {
  const reads = (await statementsFor(database, namespace, work))
    .filter(({ text }) => /^\s*(SELECT|WITH)\b/i.test(text) && /\bFROM\s+\w/i.test(text) && !/\bheads\b/.test(text))
    .map(({ text, parameters }) => CompiledQuery.raw(`EXPLAIN (ANALYZE, FORMAT JSON) ${text}`, [...parameters]));

  const count = (node: any): number =>
    (node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0) + (node['Rows Removed by Join Filter'] ?? 0)) *
      node['Actual Loops'] +
    (node.Plans ?? []).reduce((sum: number, child: any) => sum + count(child), 0);
  let rows = 0;
  for (const read of reads) rows += count(((await database.rows(read))[0] as any)['QUERY PLAN'][0].Plan);
  return rows;
}
