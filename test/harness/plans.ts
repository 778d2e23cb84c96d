import { sql } from 'kysely';
import type { Database } from '#database';
import { model } from '#hub';
import { interceptStatements } from './statements.js';

// Each of these is written only inside a transaction, which a savepoint needs.
const TABLES = ['events', 'bodies', ...model.tables.map(({ name }) => name)];
const LOOKS_UP = new RegExp(`(?:\\bFROM|\\bJOIN|\\bUPDATE|\\bUSING|,)\\s+"?(?:${TABLES.join('|')})\\b(?!\\.)`, 'i');
const PLAIN_INSERT = /^\s*INSERT\b(?![^]*\b(?:WHERE|JOIN)\b)/i;
const WRITES = /\b(?:INSERT|UPDATE|DELETE)\b/i;

/** One step of a plan that goes through a table. */
export interface Scan {
  table: string;
  /** The index, or else the kind of step. */
  by: string;
  /** Those that it returned and those that it threw away, in all its loops. */
  rows: number;
  /** Its condition leaves out a column of the index and names a later one. EXPLAIN does not count the entries passed. */
  skipsColumn: boolean;
  statement: string;
}

/** Takes the planner's statistics now, and keeps autovacuum from renewing them in the middle of a test. */
export async function freezeStatistics(database: Database): Promise<void> {
  for (const table of TABLES) await database.rows(sql`ALTER TABLE ${sql.table(table)} SET (autovacuum_enabled = off)`);
  await database.rows(sql`ANALYZE`);
}

/**
 * How the database finds the rows of every statement that is sent while `work` runs, whoever sends it. Each is first
 * run under EXPLAIN on its own connection, so that it sees what the real one will, and a write is then taken back.
 */
export async function scansDuring(database: Database, work: () => Promise<unknown>): Promise<Scan[]> {
  const scans: Scan[] = [];
  const indexes = await columnsByIndex(database);
  using _ = interceptStatements(database, async (execute, text, parameters) => {
    if (!LOOKS_UP.test(text) || PLAIN_INSERT.test(text)) return execute(text, parameters);
    const writes = WRITES.test(text);
    // All are sent before any is answered, or a later statement of the transaction could come between them.
    const [, explained, , result] = await Promise.all([
      writes && execute('SAVEPOINT rehearsal'),
      execute(`EXPLAIN (ANALYZE, TIMING OFF, FORMAT JSON) ${text}`, parameters),
      writes && execute('ROLLBACK TO rehearsal'),
      execute(text, parameters),
    ]);
    scans.push(...scansIn(explained.rows, text, indexes));
    return result;
  });
  await work();
  return scans;
}

async function columnsByIndex(database: Database): Promise<Map<string, string[]>> {
  const rows = await database.rows(sql<{ name: string; columns: string[] }>`
    SELECT indexrelid::regclass::text AS name,
      (SELECT json_agg(pg_get_indexdef(indexrelid, n, true) ORDER BY n) FROM generate_series(1, indnkeyatts) n) AS columns
    FROM pg_index WHERE indrelid::regclass::text = ANY(${TABLES}::text[])`);
  return new Map(rows.map(({ name, columns }) => [name, columns]));
}

/** It looks under every member, since Citus nests its workers' plans in the coordinator's. */
function scansIn(node: any, statement: string, indexes: Map<string, string[]>): Scan[] {
  if (typeof node !== 'object' || node === null) return [];
  const below = Object.values(node).flatMap((member) => scansIn(member, statement, indexes));
  if (!node['Relation Name'] || !node['Node Type'].endsWith('Scan')) return below;

  const dropped = (node['Rows Removed by Filter'] ?? 0) + (node['Rows Removed by Index Recheck'] ?? 0);
  // A bitmap scan has its index in the step below.
  const probe = node['Node Type'] === 'Bitmap Heap Scan' ? node.Plans.at(-1) : node;
  const by = unsharded(probe['Index Name'] ?? node['Node Type']);
  const named = (indexes.get(by) ?? []).map((column) => (probe['Index Cond'] ?? '').includes(`(${column} `));
  const scan = {
    table: unsharded(node['Relation Name']),
    by,
    rows: (node['Actual Rows'] + dropped) * node['Actual Loops'],
    skipsColumn: node['Actual Loops'] > 0 && named.some((isNamed, n) => !isNamed && named.includes(true, n)),
    statement,
  };
  return [scan, ...below];
}

function unsharded(name: string): string {
  return name.replace(/_\d+$/, '');
}
