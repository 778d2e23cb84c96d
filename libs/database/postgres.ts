import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { type Connection, DatabaseUnavailable, type Engine, type StatementResult } from './engine.js';

const CONNECT_TIMEOUT_MS = 5000;
const RELISTEN_DELAY_MS = 1000;

// The isolation level is stated, because each statement after the head's lock must see what committed before it.
// The timeout frees that lock when the hub that holds it freezes.
const BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '15s'";

// SQLSTATEs for a lost connection, a conflict, a lack of resources, a shutdown, a lock timeout, an idle
// timeout, and a server that has become a standby.
const TRANSIENT_STATE = /^(08|40|53|57|55P03|25P03|25006)/;

const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

export class PostgresEngine implements Engine {
  readonly location: string;
  private readonly config: pg.ClientConfig;
  private readonly pool: pg.Pool;
  private readonly closing = new AbortController();
  private listening: Promise<void> | undefined;

  constructor(url: string) {
    this.config = {
      connectionString: url,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      fallback_application_name: 'spine',
      keepAlive: true,
      pipeline: true,
      types,
    };
    const { host, port, database } = new pg.Client(this.config);
    this.location = `PostgreSQL at ${host}:${port}/${database}`;
    this.pool = new pg.Pool(this.config);
    // A broken connection fails its next statement, which is where it is handled. Without these listeners it would
    // end the process, and the pool's own covers idle clients only.
    this.pool.on('error', ignore);
    this.pool.on('connect', (client) => {
      client.on('error', ignore);
      // A recursive query's estimates are high enough to have it compiled, which takes far longer than running it.
      client.query('SET jit = off').catch(ignore);
    });
  }

  async connect(): Promise<Connection> {
    const client = await this.pool.connect().catch((error: unknown) => {
      throw new DatabaseUnavailable(error);
    });
    return {
      begin: () => client.query(BEGIN).then(ignore, classify),
      execute: (text, parameters = []): Promise<StatementResult> =>
        client.query({ text, values: parameters.map(encode), rowMode: 'array' }).catch(classify),
      release: ({ broken }) => client.release(broken),
    };
  }

  listen(channel: string, onPayload: (payload: string) => void): void {
    this.listening = this.keepListening(channel, onPayload);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([this.pool.end(), this.listening]);
  }

  private async keepListening(channel: string, onPayload: (payload: string) => void): Promise<void> {
    const { signal } = this.closing;
    while (!signal.aborted) {
      const client = new pg.Client(this.config);
      const end = (): void => void client.end().catch(ignore);
      const ended = new Promise<void>((resolve) => client.on('error', () => resolve()).on('end', resolve));
      client.on('notification', ({ payload }) => onPayload(payload ?? ''));
      try {
        await client.connect();
        await client.query(`LISTEN ${pg.escapeIdentifier(channel)}`);
        signal.addEventListener('abort', end);
        if (!signal.aborted) await ended;
      } catch {
        // Hubs poll as well, and the poll reports an outage.
      } finally {
        signal.removeEventListener('abort', end);
        end();
      }
      await sleep(RELISTEN_DELAY_MS, undefined, { signal }).catch(ignore);
    }
  }
}

function ignore(): void {}

function classify(error: unknown): never {
  const answered = error instanceof pg.DatabaseError;
  throw answered && !TRANSIENT_STATE.test(error.code ?? '') ? error : new DatabaseUnavailable(error);
}

/** Writes the arrays that pg writes slowly: it would quote and escape each number, and double each body in hex. */
function encode(parameter: unknown): unknown {
  if (!Array.isArray(parameter) || parameter.length === 0) return parameter;
  if (parameter.every((item) => typeof item === 'number')) return `{${parameter.join()}}`;
  if (!parameter.every((item) => Buffer.isBuffer(item))) return parameter;

  // The binary form: one dimension, no nulls, the element type, the length, and a lower bound of 1.
  const header = [1, 0, pg.types.builtins.BYTEA, parameter.length, 1];
  const encoded = Buffer.allocUnsafe(parameter.reduce((bytes, item) => bytes + 4 + item.length, header.length * 4));
  let offset = header.reduce((at, word) => encoded.writeInt32BE(word, at), 0);
  for (const item of parameter) {
    offset = encoded.writeInt32BE(item.length, offset);
    offset += item.copy(encoded, offset);
  }
  return encoded;
}
