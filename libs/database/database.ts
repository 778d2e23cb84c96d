import { type Connection, DatabaseUnavailable, type Engine, type TransactionOptions } from './engine.js';
import { camelCase, compile, type Query } from './query.js';

/** Somewhere to run a query: the database as a whole, or one transaction. */
export interface Session {
  rows<Row>(query: Query<Row>): Promise<Row[]>;
}

export interface Transaction extends Session {
  /** Ends the transaction with ROLLBACK once its work returns. With nothing to keep, that saves a flush to disk. */
  discard(): void;
  /** Names the last statements. They run once the work returns, and share a round trip with the COMMIT. */
  endWith(last: readonly Query<unknown>[]): void;
}

export class Database implements Session {
  constructor(readonly engine: Engine) {}

  rows<Row>(query: Query<Row>): Promise<Row[]> {
    return this.withConnection((connection) => run(connection, query));
  }

  /**
   * Returns what `work` returns, and only once it is committed. Inside `work`, use only the transaction: the embedded
   * database has no second connection to give.
   */
  transaction<T>(work: (transaction: Transaction) => Promise<T>, options: TransactionOptions = {}): Promise<T> {
    return this.withConnection(async (connection) => {
      let open = true;
      let last: readonly Query<unknown>[] | undefined = [];
      let firstFault: unknown;
      // The statements that follow a failed one fail too, and only the first says why, or whether to try again.
      const failWithFirst = (error: unknown): never => {
        throw (firstFault ??= error);
      };
      const begun = connection.begin(options).catch(failWithFirst);
      let answered = begun.catch(ignore);
      const transaction: Transaction = {
        rows: (query) => {
          // A straggler from work that has failed must not run on a connection that is someone else's by now.
          if (!open) return Promise.reject(new Error('The transaction has ended.'));
          const rows = run(connection, query).catch(failWithFirst);
          answered = Promise.all([answered, rows.catch(ignore)]).then(ignore);
          return rows;
        },
        discard: () => (last = undefined),
        endWith: (queries) => (last = queries),
      };
      const working = async (): Promise<T> => {
        if (!options.routine) await begun;
        return work(transaction);
      };
      try {
        const [result] = await Promise.all([working(), begun]).finally(() => {
          open = false;
          // A ROLLBACK or a COMMIT behind a statement that fails would be skipped.
          return answered;
        });
        await (last ? commit(connection, last) : connection.execute('ROLLBACK'));
        return result;
      } catch (error) {
        // Such a connection is about to be closed, and a failed ROLLBACK would hide that it may have committed.
        const isInDoubt = error instanceof DatabaseUnavailable && error.mayHaveCommitted;
        if (!isInDoubt) await connection.execute('ROLLBACK');
        throw error;
      }
    });
  }

  close(): Promise<void> {
    return this.engine.close();
  }

  private async withConnection<T>(use: (connection: Connection) => Promise<T>): Promise<T> {
    const connection = await this.engine.connect();
    let broken = false;
    try {
      return await use(connection);
    } catch (error) {
      broken = error instanceof DatabaseUnavailable;
      throw error;
    } finally {
      connection.release({ broken });
    }
  }
}

function ignore(): void {}

async function commit(connection: Connection, last: readonly Query<unknown>[]): Promise<void> {
  const { command } = await connection.commit(last.map(compile));
  if (command !== 'COMMIT') {
    throw new Error(
      `COMMIT was answered with ${command}: a statement in the transaction failed, and nothing was kept.`,
    );
  }
}

async function run<Row>(connection: Connection, query: Query<Row>): Promise<Row[]> {
  const { sql, parameters } = compile(query);
  const { fields, rows } = await connection.execute(sql, parameters);
  if (rows.length === 0) return [];
  const names = fields.map(({ name }) => camelCase(name));
  // V8 would turn an object that gains this many properties one by one into a hash table. A copy keeps its shape.
  const blank = Object.fromEntries(names.map((name) => [name, null]));
  return rows.map((values) => {
    const row: Record<string, unknown> = { ...blank };
    names.forEach((name, index) => (row[name] = values[index]));
    return row as Row;
  });
}
