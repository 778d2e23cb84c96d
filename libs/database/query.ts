import {
  CamelCasePlugin,
  type Compilable,
  type CompiledQuery,
  DummyDriver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type RawBuilder,
} from 'kysely';

export interface Statement<Row> extends Pick<CompiledQuery<Row>, 'sql' | 'parameters'> {
  /** Never set. It is how the compiler knows what the statement returns. */
  readonly '~row'?: Row;
}

export type Query<Row> = Compilable<Row> | RawBuilder<Row> | CompiledQuery<Row> | Statement<Row>;

// Kysely only builds and compiles here. Its own connection handling sends one statement at a time, and does not notice
// a COMMIT that was answered with ROLLBACK.
const compiler = new Kysely<unknown>({
  dialect: {
    createAdapter: () => new PostgresAdapter(),
    createDriver: () => new DummyDriver(),
    createIntrospector: (db) => new PostgresIntrospector(db),
    createQueryCompiler: () => new PostgresQueryCompiler(),
  },
  plugins: [new CamelCasePlugin()],
});

/** A builder of queries over the given tables, with camelCase names. Run what it builds with `Session.rows`. */
export function queriesOver<Tables>(): Kysely<Tables> {
  return compiler as Kysely<Tables>;
}

/** For what runs in every commit. Building a query and compiling it takes longer than the server does to run it. */
export function statement<Row>(sql: string, parameters: readonly unknown[] = []): Statement<Row> {
  return { sql, parameters };
}

/** Hides an array's length from the planner, which would otherwise plan a prepared statement anew for each short one. */
export function ofAnyLength(array: string): string {
  return `(SELECT ${array})`;
}

export function compile<Row>(query: Query<Row>): Statement<Row> {
  return 'compile' in query ? query.compile(compiler) : query;
}

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

const camelCased = new Map<string, string>();

/** For the names of columns, of which there are few. */
export function camelCase(name: string): string {
  let camel = camelCased.get(name);
  if (!camel) camelCased.set(name, (camel = name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase())));
  return camel;
}
