import type { Need, Source } from './need.js';
import type { Table } from './table.js';
import type { View } from './view.js';

/** The rows of a table that have one value in one column. */
export interface Lookup<Row, Value> {
  need(value: Value): Need;
  rows(view: View, value: Value): Row[];
}

/** Declare it once, beside its table. An index of the database must lead with this column, after the namespace. */
export function lookup<Row extends object, Key extends keyof Row & string, Column extends keyof Row & string>(
  table: Table<Row, Key>,
  column: Column,
): Lookup<Row, Row[Column]> {
  const source: Source<Row[Column], Row> = {
    table,
    select: (namespace, values) => table.selectWhere(namespace, column, values),
  };
  return {
    need: (value) => ({ source, request: value }),
    rows: (view, value) => {
      view.ensure({ source, request: value });
      return view.rows(table).filter((row) => row[column] === value);
    },
  };
}
