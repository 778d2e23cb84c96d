import type { Database, Session, Transaction } from '#database';
import { readHead } from './head.js';
import type { AnyTable, Table } from './table.js';

type Tables = ReadonlyMap<AnyTable, ReadonlyMap<string, object>>;

/** Every registry table of one namespace, as of one position. It never changes; a new one replaces it. */
export class Registry {
  constructor(
    readonly namespace: string,
    /** The position of the last event that changed it. 0 where the namespace does not exist. */
    readonly position: number,
    private readonly tables: Tables = new Map(),
  ) {}

  static async read(
    session: Session,
    namespace: string,
    position: number,
    tables: readonly AnyTable[],
  ): Promise<Registry> {
    return new Registry(namespace, position, await readTables(session, namespace, tables));
  }

  get<Row extends object, K extends keyof Row & string>(table: Table<Row, K>, key: Pick<Row, K>): Row | undefined {
    return this.rowsById(table).get(table.idOf(key)) as Row | undefined;
  }

  rows<Row extends object, K extends keyof Row & string>(table: Table<Row, K>): Row[] {
    return [...this.rowsById(table).values()] as Row[];
  }

  rowsById(table: AnyTable): ReadonlyMap<string, object> {
    return this.tables.get(table) ?? new Map();
  }
}

/** Computes an index of the registry once for each of its versions. */
export function perRegistry<T extends object>(derive: (registry: Registry) => T): (registry: Registry) => T {
  const derived = new WeakMap<Registry, T>();
  return (registry) => {
    let value = derived.get(registry);
    if (!value) derived.set(registry, (value = derive(registry)));
    return value;
  };
}

/** This hub's copy of each namespace's registry. The head row says when a copy is stale. */
export class RegistryCache {
  private readonly copies = new Map<string, Registry>();
  private readonly loading = new Map<string, Promise<Registry>>();

  constructor(
    private readonly database: Database,
    private readonly tables: readonly AnyTable[],
  ) {}

  /** The copy at hand, which may trail another hub's change. */
  async cached(namespace: string): Promise<Registry> {
    return this.copies.get(namespace) ?? this.current(namespace);
  }

  /** A copy that holds every change committed before this call. */
  async current(namespace: string): Promise<Registry> {
    const head = await readHead(this.database, namespace);
    return head ? this.atLeast(namespace, head.registryPosition) : new Registry(namespace, 0);
  }

  /** A copy that holds the change at `position`, which is known to be committed. */
  async atLeast(namespace: string, position: number): Promise<Registry> {
    const copy = this.copies.get(namespace);
    if (copy && copy.position >= position) return copy;
    // A load that is under way may have begun before that change. The one after it cannot have.
    const loaded = await this.reload(namespace);
    return loaded.position >= position ? loaded : this.reload(namespace);
  }

  reload(namespace: string): Promise<Registry> {
    let loading = this.loading.get(namespace);
    if (!loading) {
      loading = this.readConsistently(namespace).finally(() => this.loading.delete(namespace));
      this.loading.set(namespace, loading);
    }
    return loading;
  }

  private async readConsistently(namespace: string): Promise<Registry> {
    for (;;) {
      const registry = await this.database.transaction((transaction) => this.read(transaction, namespace), {
        routine: true,
      });
      if (!registry) continue;
      this.copies.set(namespace, registry);
      return registry;
    }
  }

  /** Its statements share a round trip, but not a snapshot. So the tables belong together only if the head stood still. */
  private async read(transaction: Transaction, namespace: string): Promise<Registry | undefined> {
    transaction.discard();
    const lastChange = async (): Promise<number> => (await readHead(transaction, namespace))?.registryPosition ?? 0;
    const [before, tables, after] = await Promise.all([
      lastChange(),
      readTables(transaction, namespace, this.tables),
      lastChange(),
    ]);
    return before === after ? new Registry(namespace, after, tables) : undefined;
  }
}

async function readTables(session: Session, namespace: string, tables: readonly AnyTable[]): Promise<Tables> {
  const loaded = await Promise.all(
    tables.map(async (table) => {
      const rows: object[] = await session.rows(table.selectAll(namespace));
      return [table, new Map(rows.map((row) => [table.idOf(row), row]))] as const;
    }),
  );
  return new Map(loaded);
}
