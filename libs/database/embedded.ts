import { setImmediate as yieldToIo } from 'node:timers/promises';
import { PGlite, type PGliteOptions, types } from '@electric-sql/pglite';
import { lockFolder, openDurably } from './embedded-folder.js';
import { type Connection, DatabaseUnavailable, type Engine } from './engine.js';

const TRANSACTIONS_BETWEEN_UPKEEP = 2000;

const OPTIONS: PGliteOptions = {
  parsers: { [types.INT8]: Number, [types.BYTEA]: (hex) => Buffer.from(hex.slice(2), 'hex') },
};

/** PostgreSQL inside this process. It has one connection, which callers take in turn. */
export class EmbeddedEngine implements Engine {
  private lastTurn: Promise<void> = Promise.resolve();
  private transactions = 0;

  private constructor(
    private readonly pglite: PGlite,
    readonly location: string,
    private readonly unlock?: () => void,
  ) {}

  static async inFolder(folder: string): Promise<EmbeddedEngine> {
    const unlock = lockFolder(folder);
    try {
      return new EmbeddedEngine(await openDurably(folder, OPTIONS), `the embedded database in ${folder}`, unlock);
    } catch (error) {
      unlock();
      throw error;
    }
  }

  static async inMemory(): Promise<EmbeddedEngine> {
    return new EmbeddedEngine(await PGlite.create(OPTIONS), 'an embedded database in memory');
  }

  async connect(): Promise<Connection> {
    const release = await this.takeTurn();
    try {
      if (this.pglite.closed) throw new DatabaseUnavailable(new Error('the database is closed'));
      if (this.transactions >= TRANSACTIONS_BETWEEN_UPKEEP) await this.upkeep();
    } catch (error) {
      release();
      throw error;
    }
    const execute: Connection['execute'] = async (text, parameters = []) => {
      const { command, fields, rows } = await this.pglite.query<unknown[]>(text, [...parameters], { rowMode: 'array' });
      return { command, fields, rows };
    };
    return {
      begin: async () => {
        this.transactions++;
        await this.pglite.query('BEGIN');
      },
      execute,
      commit: async (last) => {
        for (const { sql, parameters } of last) await execute(sql, parameters);
        return execute('COMMIT');
      },
      release,
    };
  }

  async close(): Promise<void> {
    const release = await this.takeTurn();
    try {
      await this.pglite.close();
    } finally {
      this.unlock?.();
      release();
    }
  }

  private async takeTurn(): Promise<() => void> {
    const previous = this.lastTurn;
    let release = (): void => {};
    this.lastTurn = new Promise((resolve) => (release = resolve));
    await previous;
    // PGlite answers without ever reaching the event loop, so a busy caller would starve sockets and timers.
    await yieldToIo();
    return release;
  }

  /** A server has background processes for these. Without them, dead rows and the write-ahead log grow for ever. */
  private async upkeep(): Promise<void> {
    this.transactions = 0;
    await this.pglite.query('VACUUM (ANALYZE)');
    await this.pglite.query('CHECKPOINT');
  }
}
