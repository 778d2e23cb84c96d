import type { Query } from '#database';
import { type Need, NotLoaded, type Source } from './need.js';
import type { Registry } from './registry.js';
import type { AnyTable, Table } from './table.js';

/** The state that a decision sees: what was loaded for its batch, evolved by every event so far. */
export interface View {
  /** Undefined means that there is no such row. If no need named it, the step starts again once it is loaded. */
  get<Row extends object, K extends keyof Row & string>(table: Table<Row, K>, key: Pick<Row, K>): Row | undefined;
  /** Like `get`, but never loads. For a row that a scan would have found. */
  peek<Row extends object, K extends keyof Row & string>(table: Table<Row, K>, key: Pick<Row, K>): Row | undefined;
  /** For a row that an earlier event guarantees. */
  require<Row extends object, K extends keyof Row & string>(table: Table<Row, K>, key: Pick<Row, K>): Row;
  /** The rows in view. That is all of them only for a registry table. */
  rows<Row extends object, K extends keyof Row & string>(table: Table<Row, K>): Row[];
  /** Returns only if what these scans find is in view. Otherwise the step starts again once it is loaded. */
  ensure(...scans: Need[]): void;
}

/** The view as a projection has it. Rows are replaced, never changed in place. */
export interface WritableView extends View {
  put<Row extends object, K extends keyof Row & string>(table: Table<Row, K>, row: Row): void;
  delete<Row extends object, K extends keyof Row & string>(table: Table<Row, K>, key: Pick<Row, K>): void;
}

/** A row, null for one that this transaction deleted, or undefined for one that is not stored. */
type Known = object | null | undefined;

interface Change {
  table: AnyTable;
  id: string;
  /** The new row, or the key of a deleted one. */
  row: object;
  deleted: boolean;
  wasKnown: boolean;
  before: Known;
}

/** The rows of one transaction, with a journal of changes that can be cut back or flushed. */
export class WorkingSet implements WritableView {
  private readonly tables = new Map<AnyTable, Map<string, Known>>();
  private readonly scanned = new Map<Source<unknown, object>, Set<string>>();
  private readonly journal: Change[] = [];

  constructor(private readonly registry: Registry) {}

  get<Row extends object, K extends keyof Row & string>(table: Table<Row, K>, key: Pick<Row, K>): Row | undefined {
    const rows = this.rowsById(table);
    const id = table.idOf(key);
    const row = rows.get(id);
    if (row === undefined && !rows.has(id) && table.definition.kind !== 'registry') {
      throw new NotLoaded([table.row(key)]);
    }
    return (row ?? undefined) as Row | undefined;
  }

  peek<Row extends object, K extends keyof Row & string>(table: Table<Row, K>, key: Pick<Row, K>): Row | undefined {
    return (this.rowsById(table).get(table.idOf(key)) ?? undefined) as Row | undefined;
  }

  require<Row extends object, K extends keyof Row & string>(table: Table<Row, K>, key: Pick<Row, K>): Row {
    const row = this.get(table, key);
    if (!row) throw new Error(`${table.name} lacks the row ${JSON.stringify(table.idOf(key))}. Run \`spine rebuild\`.`);
    return row;
  }

  rows<Row extends object, K extends keyof Row & string>(table: Table<Row, K>): Row[] {
    return [...this.rowsById(table).values()].filter((row) => row != null) as Row[];
  }

  ensure(...scans: Need[]): void {
    const missing = scans.filter(({ source, request }) => !this.scanned.get(source)?.has(JSON.stringify(request)));
    if (missing.length > 0) throw new NotLoaded(missing);
  }

  put<Row extends object, K extends keyof Row & string>(table: Table<Row, K>, row: Row): void {
    this.change(table, row, false);
  }

  delete<Row extends object, K extends keyof Row & string>(table: Table<Row, K>, key: Pick<Row, K>): void {
    this.change(table, key, true);
  }

  /** Notes that a need is about to be loaded, so that a row counts as absent if none comes. False if it is known already. */
  expect({ source, request }: Need): boolean {
    const { table } = source;
    if (source !== table) {
      this.scanned.set(source, (this.scanned.get(source) ?? new Set<string>()).add(JSON.stringify(request)));
      return true;
    }
    const rows = this.rowsById(table);
    const id = table.idOf(request as object);
    if (rows.has(id) || table.definition.kind === 'registry') return false;
    rows.set(id, undefined);
    return true;
  }

  /** Nothing has been flushed yet, so a row that is in view already is newer than the stored one. */
  fill(table: AnyTable, loaded: readonly object[]): void {
    const rows = this.rowsById(table);
    for (const row of loaded) {
      const id = table.idOf(row);
      if (rows.get(id) === undefined) rows.set(id, row);
    }
  }

  /** The number of changes so far: a point to `undo` back to. */
  get changes(): number {
    return this.journal.length;
  }

  /** Whether a registry table has changed since `changes` had this value. */
  changedRegistry(since = 0): boolean {
    return this.journal.slice(since).some(({ table }) => table.definition.kind === 'registry');
  }

  undo(changes: number): void {
    for (const { table, id, wasKnown, before } of this.journal.splice(changes).reverse()) {
      if (wasKnown) this.rowsById(table).set(id, before);
      else this.rowsById(table).delete(id);
    }
  }

  /** What writes the last state of each changed row, and the topics to wake once that is committed. */
  writes(namespace: string): { statements: Query<never>[]; topics: Set<string> } {
    const latest = new Map<AnyTable, Map<string, Change>>();
    for (const change of this.journal) {
      let changes = latest.get(change.table);
      if (!changes) latest.set(change.table, (changes = new Map<string, Change>()));
      changes.set(change.id, change);
    }

    const topics = new Set<string>();
    const statements: Query<never>[] = [];
    for (const [table, changes] of latest) {
      const written: object[] = [];
      const deleted: object[] = [];
      for (const change of changes.values()) {
        (change.deleted ? deleted : written).push(change.row);
        const last = change.deleted ? change.before : change.row;
        for (const topic of (last && table.definition.topics?.(last, this.registry)) ?? []) topics.add(topic);
      }
      if (written.length > 0) statements.push(table.write(namespace, written));
      if (deleted.length > 0) statements.push(table.delete(namespace, deleted));
    }
    return { statements, topics };
  }

  private change(table: AnyTable, row: object, deleted: boolean): void {
    const rows = this.rowsById(table);
    const id = table.idOf(row);
    const before = rows.get(id);
    this.journal.push({ table, id, row, deleted, wasKnown: before !== undefined || rows.has(id), before });
    rows.set(id, deleted ? null : row);
  }

  private rowsById(table: AnyTable): Map<string, Known> {
    let rows = this.tables.get(table);
    if (!rows) {
      rows = new Map(table.definition.kind === 'registry' ? this.registry.rowsById(table) : undefined);
      this.tables.set(table, rows);
    }
    return rows;
  }
}
