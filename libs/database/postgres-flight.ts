import pg from 'pg';
import type { StatementResult } from './engine.js';
import { parserOf, type WireValue } from './postgres-values.js';

/** Past this, what is written leaves at once, so that the server works on it while the next statement is being built. */
const SEND_AT_BYTES = 16 * 1024;

/** A statement as one session knows it. Its first flight parses and describes it, and later ones only run it. */
export interface ServerStatement {
  readonly text: string;
  /** Empty where the server is not to keep it. */
  readonly name: string;
  isSent?: true;
  fields?: pg.FieldDef[];
  parsers?: ((text: string) => unknown)[];
}

/** The server has not run a statement, since an earlier one failed with `cause`. */
export class Skipped extends Error {}

interface Passenger {
  statement: ServerStatement;
  values: WireValue[];
  command: string | undefined;
  rows: unknown[][];
  resolve(result: StatementResult): void;
  reject(error: unknown): void;
}

/**
 * Statements that share a round trip. pg's own pipeline ends each with a Sync, which costs both sides a system call and
 * a wake-up. Here one Sync follows them all, so the server answers once, and skips all that come after a failure.
 * They succeed or fail together, so there may be several only inside a transaction.
 */
export class Flight implements pg.Submittable {
  private readonly passengers: Passenger[] = [];
  private connection: pg.Connection | undefined;
  private isClosed = false;
  private answered = 0;

  /** `land` is called once, before any statement has its answer, and with the error if they have failed. */
  constructor(private readonly land: (error?: Error) => void) {}

  add(statement: ServerStatement, values: WireValue[]): Promise<StatementResult> {
    if (this.connection) write(this.connection, statement, values);
    return new Promise((resolve, reject) =>
      this.passengers.push({ statement, values, command: undefined, rows: [], resolve, reject }),
    );
  }

  /** No statement may be added after this. */
  close(): void {
    this.isClosed = true;
    this.connection?.sync();
    this.connection?.stream.uncork();
  }

  // The rest is called by pg.

  submit(connection: pg.Connection): void {
    this.connection = connection;
    connection.stream.cork();
    for (const { statement, values } of this.passengers) write(connection, statement, values);
    if (this.isClosed) this.close();
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    Object.assign(this.current.statement, { fields, parsers: fields.map(parserOf) });
  }

  handleDataRow({ fields }: { fields: (string | null)[] }): void {
    const { statement, rows } = this.current;
    rows.push(fields.map((text, index) => (text === null ? null : statement.parsers?.[index]?.(text))));
  }

  handleCommandComplete({ text }: { text: string }): void {
    [this.current.command] = text.split(' ');
    this.answered++;
  }

  handleEmptyQuery(): void {
    this.answered++;
  }

  /** Not before now, since a statement outside a transaction commits at the Sync. */
  handleReadyForQuery(): void {
    this.land();
    for (const passenger of this.passengers) {
      const { command, statement, rows } = passenger;
      passenger.resolve({ command, fields: statement.fields ?? [], rows });
    }
  }

  handleError(error: Error): void {
    this.land(error);
    // The server answers in order. A pooler that has lost it speaks in class 08, and cannot know how far it came.
    const isInOrder = error instanceof pg.DatabaseError && !error.code?.startsWith('08');
    const later = isInOrder ? new Skipped('An earlier statement failed.', { cause: error }) : error;
    this.passengers.forEach((passenger, index) => passenger.reject(index > this.answered ? later : error));
  }

  private get current(): Passenger {
    const passenger = this.passengers[this.answered];
    if (!passenger) throw new Error('The server has answered more statements than it was sent.');
    return passenger;
  }
}

function write(connection: pg.Connection, statement: ServerStatement, values: WireValue[]): void {
  const { text, name, isSent } = statement;
  statement.isSent = true;
  if (!isSent) connection.parse({ name, text, types: [] }, true);
  connection.bind({ statement: name, values }, true);
  // The server refuses to run a kept statement whose columns have changed.
  if (!isSent) connection.describe({ type: 'P' }, true);
  connection.execute(null, true);
  if (connection.stream.writableLength < SEND_AT_BYTES) return;
  connection.stream.uncork();
  connection.stream.cork();
}
