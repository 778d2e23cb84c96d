import { causeOf, SpineError } from '#protocol';
import type { Statement } from './query.js';

export interface StatementResult {
  /** The command tag. It is how a COMMIT that was answered with ROLLBACK shows. */
  command: string | undefined;
  fields: readonly { name: string }[];
  rows: unknown[][];
}

export interface TransactionOptions {
  /** Lets each statement take as long as it needs. Otherwise a long silence is taken for a lost connection. */
  unhurried?: boolean;
  /**
   * For a short transaction whose statements come again and again. Its first ones travel with its BEGIN, and the server
   * keeps them all prepared where that is safe.
   */
  routine?: boolean;
}

export interface Connection {
  /** Opens a READ COMMITTED transaction. */
  begin(options: TransactionOptions): Promise<void>;
  /** Statements run in the order of the calls, whether or not the caller waits. A failure may fail all that are unanswered. */
  execute(text: string, parameters?: readonly unknown[]): Promise<StatementResult>;
  /**
   * Runs `last` and then COMMIT, and returns what COMMIT was answered with. Call it once all else is answered. A failure
   * that leaves the outcome unknown is a `DatabaseUnavailable` that says so.
   */
  commit(last: readonly Statement<unknown>[]): Promise<StatementResult>;
  release(options: { broken: boolean }): void;
}

/** What differs between a PostgreSQL server and the embedded one. Both give `bigint` as a number, `bytea` as a Buffer. */
export interface Engine {
  /** Where the database is, for people. It holds no password. */
  readonly location: string;
  connect(): Promise<Connection>;
  /** Absent where no other hub can share the database. A notification may be lost. */
  listen?(channel: string, onPayload: (payload: string) => void): void;
  close(): Promise<void>;
}

/** A failure that says nothing about the statement, so the same one may succeed later. */
export class DatabaseUnavailable extends SpineError {
  constructor(
    cause: unknown,
    readonly mayHaveCommitted = false,
  ) {
    super('UNAVAILABLE', 'The hub cannot use its database right now. Send the same request again.', {}, { cause });
  }

  /** The database's own words, for the operator. Callers get only the message. */
  get reason(): string {
    return causeOf(this.cause);
  }
}
