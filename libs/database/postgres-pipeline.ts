import type pg from 'pg';
import type { StatementResult } from './engine.js';
import { Flight, type ServerStatement } from './postgres-flight.js';
import { encode, type WireValue } from './postgres-values.js';
import type { Statement } from './query.js';

/** A kept plan suits the size that its tables had, and the server replaces it only after an ANALYZE. */
const KEEP_PLANS_MS = 3000;
/** A write has a text for each set of columns that vary in it, and each takes the server's memory. */
const MAX_PREPARED = 200;

/**
 * The statements of one connection, in order. Those that are given in one turn of the event loop share a `Flight`.
 * When one fails, so do all that are unanswered.
 */
export class Pipeline {
  private boarding: Flight | undefined;
  /** The first is with the server. The others wait, since they may rest on its BEGIN or on what it prepares. */
  private readonly flights: Flight[] = [];
  private readonly prepared = new Map<string, ServerStatement>();
  private plannedSinceMs = performance.now();
  /** How many the server may have, those in doubt included. */
  private kept = 0;
  private names = 0;

  /** `mayPrepare` is false where a later transaction might not find what this one leaves in the session. */
  constructor(
    private readonly client: pg.ClientBase,
    private readonly mayPrepare: boolean,
  ) {}

  /** A `routine` statement will come again, so the server is asked to keep it. */
  execute(text: string, parameters: readonly unknown[], routine: boolean): Promise<StatementResult> {
    return this.send(text, parameters.map(encode), routine);
  }

  /** Only the COMMIT's answer is given. If another statement fails, it is `Skipped`. */
  commit(last: readonly Statement<unknown>[], routine: boolean): Promise<StatementResult> {
    // All are encoded first, so that none is under way if one cannot be.
    const encoded = last.map(({ sql, parameters }) => ({ sql, values: parameters.map(encode) }));
    for (const { sql, values } of encoded) this.send(sql, values, routine).catch(() => {});
    return this.send('COMMIT', [], routine);
  }

  /** Makes the server forget what it has kept too much of or for too long. Call it only as a transaction begins. */
  refresh(): Promise<unknown> | undefined {
    if (this.kept > MAX_PREPARED) {
      this.prepared.clear();
      this.kept = 0;
      return this.execute('DEALLOCATE ALL', [], false);
    }
    if (this.kept === 0 || performance.now() - this.plannedSinceMs < KEEP_PLANS_MS) return undefined;
    this.plannedSinceMs = performance.now();
    return this.execute('DISCARD PLANS', [], false);
  }

  private send(text: string, values: WireValue[], routine: boolean): Promise<StatementResult> {
    this.boarding ??= this.open();
    return this.boarding.add(routine && this.mayPrepare ? this.keep(text) : { text, name: '' }, values);
  }

  private keep(text: string): ServerStatement {
    let statement = this.prepared.get(text);
    if (!statement) {
      this.prepared.set(text, (statement = { text, name: `s${++this.names}` }));
      this.kept++;
    }
    return statement;
  }

  private open(): Flight {
    const flight = new Flight((error) => this.landed(error));
    process.nextTick(() => {
      if (this.boarding === flight) this.boarding = undefined;
      flight.close();
    });
    if (this.flights.push(flight) === 1) this.client.query(flight);
    return flight;
  }

  private landed(error: Error | undefined): void {
    if (this.flights.shift() === this.boarding) this.boarding = undefined;
    // The server may have skipped some that count as prepared, or a migration may have changed what one returns.
    if (error) this.prepared.clear();
    const [next] = this.flights;
    if (next && error) next.handleError(error);
    else if (next) this.client.query(next);
  }
}
