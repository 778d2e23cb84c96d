import { LRUCache } from 'lru-cache';
import { type Query, snakeCase, statement, ofAnyLength } from '#database';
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
  private readonly selectText: string;
  /** By which columns vary. */
  private readonly writeTexts = new LRUCache<string, string>({ max: 64 });
  private readonly lastKey: Partial<Pick<Row, KeyColumn>> = {};
  private lastId = '';

  constructor(readonly definition: TableDefinition<Row, KeyColumn>) {
    this.name = definition.name;
    this.columns = Object.keys(definition.columns) as (keyof Row & string)[];
    // LIMIT keeps the planner to one index probe per key, even before the table has statistics.
    this.selectText =
      `SELECT ${this.selection('found')} FROM ${this.unnest(definition.key, ofAnyLength)}, LATERAL (` +
      `SELECT * FROM ${this.name} stored WHERE ${this.matches(definition.key)} LIMIT 1) found`;
  }

  /** Asks for one row, present or not. `next` asks for what can only be named once that row is known. */
  row(key: Pick<Row, KeyColumn>, next?: (row: Row) => readonly Need[]): Need {
    if (!next) return { source: this, request: key, next };
    const afterLoad = (view: View): readonly Need[] => {
      const row = view.get(this, key);
      return row ? next(row) : [];
    };
    return { source: this, request: key, next: afterLoad };
  }

  /** A new string must be hashed to be looked up. So a key of one column is its own id, and the last of any other is kept. */
  idOf(key: Pick<Row, KeyColumn>): string {
    const columns = this.definition.key;
    if (columns.length === 1) return String(key[columns[0] as KeyColumn]);
    let isLast = true;
    for (const column of columns) isLast &&= key[column] === this.lastKey[column];
    if (isLast) return this.lastId;
    this.lastId = '';
    for (const column of columns) this.lastId += `${String((this.lastKey[column] = key[column]))}\0`;
    return this.lastId;
  }

  /** The column list of a query that returns whole rows. */
  selection(alias: string): string {
    return this.columns.map((column) => `${alias}.${identifier(column)}`).join(', ');
  }

  select(namespace: string, keys: readonly Pick<Row, KeyColumn>[]): Query<Row> {
    return statement(this.selectText, [namespace, ...this.arrays(this.definition.key, keys)]);
  }

  selectWhere(namespace: string, column: keyof Row & string, values: readonly unknown[]): Query<Row> {
    return statement(
      `SELECT ${this.selection('found')} FROM ${this.unnest([column])}, LATERAL (` +
        `SELECT * FROM ${this.name} stored WHERE ${this.matches([column])} OFFSET 0) found`,
      [namespace, [...new Set(values)]],
    );
  }

  selectAll(namespace: string): Query<Row> {
    const order = this.definition.key.map(identifier).join(', ');
    return statement(
      `SELECT ${this.selection('stored')} FROM ${this.name} stored WHERE namespace = $1 ORDER BY ${order}`,
      [namespace],
    );
  }

  write(namespace: string, rows: readonly Row[]): Query<never> {
    // Most columns are the same all through a batch, and one value is cheaper than an array to write and to parse.
    const varying: (keyof Row & string)[] = [];
    const constant: (keyof Row & string)[] = [];
    const arrays: unknown[][] = [];
    const values: unknown[] = [];
    for (const name of this.columns) {
      const column = this.column(name, rows);
      const [first] = column;
      const isConstant = name !== this.definition.key[0] && rows.length > 0 && column.every((value) => value === first);
      (isConstant ? constant : varying).push(name);
      if (isConstant) values.push(first);
      else arrays.push(column);
    }
    const shape = varying.join();
    let text = this.writeTexts.get(shape);
    if (!text) this.writeTexts.set(shape, (text = this.writeText(varying, constant)));
    return statement(text, [namespace, ...arrays, ...values]);
  }

  delete(namespace: string, keys: readonly Pick<Row, KeyColumn>[]): Query<never> {
    return statement(
      `DELETE FROM ${this.name} stored USING ${this.unnest(this.definition.key)} WHERE ${this.matches(this.definition.key)}`,
      [namespace, ...this.arrays(this.definition.key, keys)],
    );
  }

  deleteAll(namespace: string): Query<never> {
    return statement(`DELETE FROM ${this.name} WHERE namespace = $1`, [namespace]);
  }

  private writeText(varying: readonly (keyof Row & string)[], constant: readonly (keyof Row & string)[]): string {
    const { key, kind, columns, fixed = [] } = this.definition;
    const selected = [
      ...varying.map((name) => `given.${identifier(name)}${columns[name] === 'json' ? '::json' : ''}`),
      ...constant.map((name, index) => {
        const type = columns[name] === 'json' ? 'text::json' : columns[name];
        return `$${varying.length + index + 2}::${type}`;
      }),
    ];
    const names = [...varying, ...constant].map(identifier);
    const updates = this.columns
      .filter((name) => !key.includes(name as KeyColumn) && !fixed.includes(name))
      .map((name) => `${identifier(name)} = excluded.${identifier(name)}`);
    const onConflict = ` ON CONFLICT (namespace, ${key.map(identifier).join(', ')}) DO UPDATE SET ${updates.join(', ')}`;
    return (
      `INSERT INTO ${this.name} (namespace, ${names.join(', ')}) SELECT $1, ${selected.join(', ')} ` +
      `FROM ${this.unnest(varying)}${kind === 'insert-only' ? '' : onConflict}`
    );
  }

  private matches(columns: readonly (keyof Row & string)[]): string {
    const equal = columns.map((name) => `stored.${identifier(name)} = given.${identifier(name)}`);
    return ['stored.namespace = $1', ...equal].join(' AND ');
  }

  private unnest(columns: readonly (keyof Row & string)[], wrap = (array: string) => array): string {
    const arrays = columns.map((name, index) => {
      const type = this.definition.columns[name];
      return wrap(`$${index + 2}::${type === 'json' ? 'text' : type}[]`);
    });
    return `unnest(${arrays.join(', ')}) AS given(${columns.map(identifier).join(', ')})`;
  }

  private arrays(columns: readonly (keyof Row & string)[], rows: readonly object[]): unknown[][] {
    return columns.map((name) => this.column(name, rows));
  }

  private column(name: keyof Row & string, rows: readonly object[]): unknown[] {
    const values = rows.map((row) => (row as Row)[name]);
    const isJson = this.definition.columns[name] === 'json';
    return isJson ? values.map((value) => (value === null ? null : JSON.stringify(value))) : values;
  }
}

const identifiers = new Map<string, string>();

function identifier(column: string): string {
  let quoted = identifiers.get(column);
  if (!quoted) identifiers.set(column, (quoted = `"${snakeCase(column)}"`));
  return quoted;
}
