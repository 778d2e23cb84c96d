import type pg from 'pg';
import type { StatementResult } from './engine.js';
import { parserOf, type WireValue } from './postgres-values.js';

/** Past this, what is written leaves at once, so that the server works on it while the next statement is being built. */
const SEND_AT_BYTES = 16 * 1024;

export interface Statement {
  /** Undefined where the server has it under `name` already. */
  text: string | undefined;
  /** Empty where the server is not to keep it. */
  name: string;
  values: WireValue[];
}

interface Passenger extends Statement {
  result: StatementResult;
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
  private parsers: ((text: string) => unknown)[] = [];

  /** `land` is called once, before any statement has its answer, and with the error if they have failed. */
  constructor(private readonly land: (error?: Error) => void) {}

  add({ text, name, values }: Statement): Promise<StatementResult> {
    return new Promise((resolve, reject) => {
      const passenger = { text, name, values, resolve, reject, result: { command: undefined, fields: [], rows: [] } };
      this.passengers.push(passenger);
      if (this.connection) write(this.connection, passenger);
    });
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
    for (const passenger of this.passengers) write(connection, passenger);
    if (this.isClosed) this.close();
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    this.current.fields = fields;
    this.parsers = fields.map(parserOf);
  }

  handleDataRow({ fields }: { fields: (string | null)[] }): void {
    this.current.rows.push(fields.map((text, index) => (text === null ? null : this.parsers[index]?.(text))));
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
    for (const passenger of this.passengers) passenger.resolve(passenger.result);
  }

  handleError(error: Error): void {
    this.land(error);
    for (const passenger of this.passengers) passenger.reject(error);
  }

  private get current(): StatementResult {
    const passenger = this.passengers[this.answered];
    if (!passenger) throw new Error('The server has answered more statements than it was sent.');
    return passenger.result;
  }
}

function write(connection: pg.Connection, { text, name, values }: Statement): void {
  if (text !== undefined) connection.parse({ name, text, types: [] }, true);
  connection.bind({ statement: name, values }, true);
  connection.describe({ type: 'P' }, true);
  connection.execute(null, true);
  if (connection.stream.writableLength < SEND_AT_BYTES) return;
  connection.stream.uncork();
  connection.stream.cork();
}
