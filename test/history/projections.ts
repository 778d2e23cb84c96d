import type { Database } from '#database';
import { model } from '#hub';

/** The rows of every projection, by table, without the columns that no event records. */
export async function projectionsIn(database: Database, namespace: string): Promise<Record<string, object[]>> {
  const tables = model.tables.map(async (table) => {
    const rows: Record<string, unknown>[] = await database.rows(table.selectAll(namespace));
    for (const row of rows) for (const column of table.definition.soft ?? []) delete row[column];
    return [table.name, rows] as const;
  });
  return Object.fromEntries(await Promise.all(tables));
}
