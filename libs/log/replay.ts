// The past of some projections: their own `evolve`, run in memory over the events that concern them. Nothing is written.
import { sql } from 'kysely';
import type { Database } from '#database';
import { Model } from './model.js';
import { load } from './need.js';
import { decode, evolve } from './rebuild.js';
import { Registry } from './registry.js';
import type { EventRow } from './stored.js';
import type { AnyTable, Table } from './table.js';
import { type View, WorkingSet } from './view.js';

/** It starts empty, as the log did. So a row that no event has put is absent, and is not looked for. */
class PastRows extends WorkingSet {
  override get<Row extends object, K extends keyof Row & string>(
    table: Table<Row, K>,
    key: Pick<Row, K>,
  ): Row | undefined {
    return this.peek(table, key);
  }

  /** An event may touch a row whose own events are left out, such as a waiter in another run. That one is loaded. */
  override require<Row extends object, K extends keyof Row & string>(table: Table<Row, K>, key: Pick<Row, K>): Row {
    return super.get(table, key) ?? super.require(table, key);
  }

  override ensure(): void {}
}

export class Replay {
  private readonly model: Model;
  private readonly rows: PastRows;
  private readonly types: readonly string[];

  /** It runs the projections that keep any of `tables`. */
  constructor(
    private readonly store: { database: Database; model: Model },
    private readonly namespace: string,
    tables: readonly AnyTable[],
  ) {
    const { events, projections: all } = store.model;
    const projections = all.filter((projection) => projection.tables.some((table) => tables.includes(table)));
    this.model = new Model([{ events: [...events.values()], projections }]);
    this.types = [...new Set(projections.flatMap(({ reactions }) => reactions.map(({ to }) => to.type)))];
    this.rows = new PastRows(new Registry(namespace, 0));
  }

  get view(): View {
    return this.rows;
  }

  /** Takes events in the order of the log. */
  async play(events: readonly Pick<EventRow, 'position' | 'entry'>[]): Promise<void> {
    const { model, namespace, rows } = this;
    for (const { position, entry } of events) {
      const [type, event] = decode(model, entry, position, namespace);
      for (let missing; (missing = evolve(model, rows, type, event));)
        await load(this.store.database, namespace, missing, rows);
    }
  }

  /** Plays the events up to `position` that concern no message, and returns the registry that they leave. */
  async registryAt(position: number): Promise<Registry> {
    await this.play(await eventsOfTypes(this.store.database, this.namespace, this.types, position));
    const tables = this.model.registryTables.map((table) => {
      const rows: [string, object][] = this.rows.rows(table).map((row: object) => [table.idOf(row), row]);
      // In the order of their keys, as the database gives them.
      return [table, new Map(rows.sort(([a], [b]) => (a < b ? -1 : 1)))] as const;
    });
    return new Registry(this.namespace, position, new Map(tables));
  }
}

/** The events of these types that concern no message, up to a position. However much traffic lies between, none is read. */
export function eventsOfTypes(
  database: Database,
  namespace: string,
  types: readonly string[],
  until: number,
): Promise<Pick<EventRow, 'position' | 'entry'>[]> {
  // The bound stays outside, where it cannot draw the planner to the primary key.
  return database.rows(sql<Pick<EventRow, 'position' | 'entry'>>`
    SELECT e.position, e.entry FROM unnest(${types}::text[]) AS asked(type), LATERAL (
      SELECT position, entry FROM events
      WHERE namespace = ${namespace} AND type = asked.type AND message IS NULL AND type <> 'seal.recorded' OFFSET 0) e
    WHERE e.position <= ${until} ORDER BY e.position`);
}
