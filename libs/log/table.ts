import { CompiledQuery } from 'kysely';
import { type Query, snakeCase } from '#database';
import type { Need, Source } from './need.js';
import type { Registry } from './registry.js';
import type { View } from './view.js';

type ColumnType = 'text' | 'bigint' | 'integer' | 'boolean' | 'bytea' | 'json';

export interface TableDefinition<Row, KeyColumn extends keyof Row> {
  name: string;
  /** Every column but `namespace`, which leads each key and which the store fills in. */
  columns: { [Column in keyof Row]-?: ColumnType };
  key: readonly KeyColumn[];
  /**
   * `registry`: small and seldom changed, so each hub caches it whole. `insert-only`: a row never changes.
   * `mutable`: loaded as commands need it.
   */
  kind: 'registry' | 'insert-only' | 'mutable';
  /** Columns that no event records. A rebuild resets them. */
  soft?: readonly (keyof Row & string)[];
  /** Columns that keep the value with which their row was first stored, so that it need not be loaded to be replaced. */
  fixed?: readonly (keyof Row & string)[];
  /** Whom to wake once this row, or its deletion, is committed. */
  topics?(row: Row, registry: Registry): readonly string[];
}

// oxlint-disable-next-line typescript/no-explicit-any -- a list of tables has rows of many types
export type AnyTable = Table<any, any>;

/** A table of one namespace's rows, with the one statement each that loads, writes and deletes any number of them. */
export class Table<Row extends object, KeyColumn extends keyof Row & string> implements Source<
  Pick<Row, KeyColumn>,
  Row
> {
  readonly table: AnyTable = this;
  readonly name: string;
  private readonly columns: readonly (keyof Row & string)[];

  constructor(readonly definition: TableDefinition<Row, KeyColumn>) {
    this.name = definition.name;
    this.columns = Object.keys(definition.columns) as (keyof Row & string)[];
  }

  /** Asks for one row, present or not. `next` asks for what can only be named once that row is known. */
  row(key: Pick<Row, KeyColumn>, next?: (row: Row) => readonly Need[]): Need {
    const afterLoad = (view: View): readonly Need[] => {
      const row = view.get(this, key);
      return row && next ? next(row) : [];
    };
    return { source: this, request: key, next: next && afterLoad };
  }

  idOf(key: Pick<Row, KeyColumn>): string {
    let id = '';
    for (const column of this.definition.key) id += `${String(key[column])}\0`;
    return id;
  }

  /** The column list of a query that returns whole rows. */
  selection(alias: string): string {
    return this.columns.map((column) => `${alias}.${identifier(column)}`).join(', ');
  }

  select(namespace: string, keys: readonly Pick<Row, KeyColumn>[]): Query<Row> {
    // LIMIT keeps the planner to one index probe per key, even before the table has statistics.
    return this.statement(
      `SELECT ${this.selection('found')} FROM ${this.unnest(this.definition.key)}, LATERAL (` +
        `SELECT * FROM ${this.name} stored WHERE ${this.matches(this.definition.key)} LIMIT 1) found`,
      [namespace, ...this.arrays(this.definition.key, keys)],
    );
  }

  selectWhere(namespace: string, column: keyof Row & string, values: readonly unknown[]): Query<Row> {
    return this.statement(
      `SELECT ${this.selection('found')} FROM ${this.unnest([column])}, LATERAL (` +
        `SELECT * FROM ${this.name} stored WHERE ${this.matches([column])} OFFSET 0) found`,
      [namespace, [...new Set(values)]],
    );
  }

  selectAll(namespace: string): Query<Row> {
    const order = this.definition.key.map(identifier).join(', ');
    return this.statement(
      `SELECT ${this.selection('stored')} FROM ${this.name} stored WHERE namespace = $1 ORDER BY ${order}`,
      [namespace],
    );
  }

  write(namespace: string, rows: readonly Row[]): Query<never> {
    const { key, kind, columns, fixed = [] } = this.definition;
    // Most columns are the same all through a batch, and one value is cheaper than an array to write and to parse.
    const arrays = this.arrays(this.columns, rows);
    const isSame = (values: unknown[]): boolean => values.length > 0 && values.every((value) => value === values[0]);
    const parts = this.columns.map((name, index) => ({ name, values: arrays[index] ?? [] }));
    const varying = parts.filter(({ name, values }) => name === key[0] || !isSame(values));
    const constant = parts.filter((part) => !varying.includes(part));

    const selected = [
      ...varying.map(({ name }) => `given.${identifier(name)}${columns[name] === 'json' ? '::json' : ''}`),
      ...constant.map(({ name }, index) => {
        const type = columns[name] === 'json' ? 'text::json' : columns[name];
        return `$${varying.length + index + 2}::${type}`;
      }),
    ];
    const names = [...varying, ...constant].map(({ name }) => identifier(name));
    const updates = this.columns
      .filter((name) => !key.includes(name as KeyColumn) && !fixed.includes(name))
      .map((name) => `${identifier(name)} = excluded.${identifier(name)}`);
    const onConflict = ` ON CONFLICT (namespace, ${key.map(identifier).join(', ')}) DO UPDATE SET ${updates.join(', ')}`;
    return this.statement(
      `INSERT INTO ${this.name} (namespace, ${names.join(', ')}) SELECT $1, ${selected.join(', ')} ` +
        `FROM ${this.unnest(varying.map(({ name }) => name))}${kind === 'insert-only' ? '' : onConflict}`,
      [namespace, ...varying.map(({ values }) => values), ...constant.map(({ values }) => values[0])],
    );
  }

  delete(namespace: string, keys: readonly Pick<Row, KeyColumn>[]): Query<never> {
    return this.statement(
      `DELETE FROM ${this.name} stored USING ${this.unnest(this.definition.key)} WHERE ${this.matches(this.definition.key)}`,
      [namespace, ...this.arrays(this.definition.key, keys)],
    );
  }

  deleteAll(namespace: string): Query<never> {
    return this.statement(`DELETE FROM ${this.name} WHERE namespace = $1`, [namespace]);
  }

  private statement<Result>(text: string, parameters: unknown[]): Query<Result> {
    return CompiledQuery.raw(text, parameters);
  }

  private matches(columns: readonly (keyof Row & string)[]): string {
    const equal = columns.map((name) => `stored.${identifier(name)} = given.${identifier(name)}`);
    return ['stored.namespace = $1', ...equal].join(' AND ');
  }

  private unnest(columns: readonly (keyof Row & string)[]): string {
    const arrays = columns.map((name, index) => {
      const type = this.definition.columns[name];
      return `$${index + 2}::${type === 'json' ? 'text' : type}[]`;
    });
    return `unnest(${arrays.join(', ')}) AS given(${columns.map(identifier).join(', ')})`;
  }

  private arrays(columns: readonly (keyof Row & string)[], rows: readonly object[]): unknown[][] {
    return columns.map((name) => {
      const values = rows.map((row) => (row as Row)[name]);
      const isJson = this.definition.columns[name] === 'json';
      return isJson ? values.map((value) => (value === null ? null : JSON.stringify(value))) : values;
    });
  }
}

const identifiers = new Map<string, string>();

function identifier(column: string): string {
  let quoted = identifiers.get(column);
  if (!quoted) identifiers.set(column, (quoted = `"${snakeCase(column)}"`));
  return quoted;
}
