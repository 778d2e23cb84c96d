import { addAbortListener } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { causeOf } from '#protocol';
import { type Connection, DatabaseUnavailable, type Engine, type StatementResult } from './engine.js';
import { Skipped } from './postgres-flight.js';
import { pipelineOf, PostgresServer, serverUrls } from './postgres-server.js';

export interface PostgresSource {
  url: string;
  /** How long a statement may go unanswered. A hub that freezes keeps its locks for half as long. */
  timeoutMs?: number | undefined;
}

const DEFAULT_TIMEOUT_MS = 30_000;
const WATCHES_PER_TIMEOUT = 30;
const RELISTEN_DELAY_MS = 1000;

// SQLSTATEs for a lost connection, a conflict, a lack of resources, a shutdown, a lock timeout, an idle
// timeout, a server that has become a standby, and failed I/O, as when Citus loses a worker during an insert.
const TRANSIENT_STATE = /^(08|40|53|57|55P03|25P03|25006|58030)/;

// No timeout of the server's ends a session whose client froze while sending a statement or reading a result. A role
// may end its own sessions.
const END_FROZEN_SESSIONS = `
  SELECT pg_terminate_backend(pid) FROM pg_stat_activity
  WHERE datname = current_database() AND usename = current_user AND application_name = current_setting('application_name')
    AND state <> 'idle' AND wait_event IN ('ClientRead', 'ClientWrite')
    AND state_change < clock_timestamp() - $1 * interval '1 ms'`;

/** A connection that is in use. */
interface Loan {
  server: PostgresServer;
  client: pg.PoolClient;
  unhurried: boolean;
  unanswered: number;
  silentSinceMs: number;
}

export class PostgresEngine implements Engine {
  readonly location: string;
  /** The one that was last found to be the primary comes first. */
  private servers: readonly PostgresServer[];
  private readonly timeoutMs: number;
  private readonly freezeMs: number;
  private readonly loans = new Set<Loan>();
  private readonly watchdog: NodeJS.Timeout;
  private readonly closing = new AbortController();

  constructor({ url, timeoutMs = DEFAULT_TIMEOUT_MS }: PostgresSource) {
    this.servers = serverUrls(url).map((each) => new PostgresServer(each));
    this.location = `PostgreSQL at ${this.servers.map(({ address }) => address).join()}/${this.servers[0]?.database}`;
    this.timeoutMs = timeoutMs;
    this.freezeMs = Math.ceil(timeoutMs / 2);
    this.watchdog = setInterval(() => this.watch(), timeoutMs / WATCHES_PER_TIMEOUT).unref();
  }

  async connect(): Promise<Connection> {
    const faults: string[] = [];
    const { servers } = this;
    for (const server of servers) {
      try {
        const client = await server.pool.connect();
        if (faults.length > 0) this.servers = [server, ...servers.filter((other) => other !== server)];
        return this.lend({ server, client, unhurried: false, unanswered: 0, silentSinceMs: 0 });
      } catch (error) {
        faults.push(servers.length > 1 ? `${server.address}: ${causeOf(error)}` : causeOf(error));
      }
    }
    throw new DatabaseUnavailable(new Error(faults.join('; ')));
  }

  listen(channel: string, onPayload: (payload: string) => void): void {
    void this.keepListening(channel, onPayload);
  }

  async close(): Promise<void> {
    this.closing.abort();
    clearInterval(this.watchdog);
    await Promise.all(this.servers.map((server) => server.close()));
  }

  private lend(loan: Loan): Connection {
    const answered = (): void => {
      loan.unanswered--;
      loan.silentSinceMs = performance.now();
    };
    const pipeline = pipelineOf(loan.client);
    let isRoutine = false;
    const watched = (answer: Promise<StatementResult>): Promise<StatementResult> => {
      if (loan.unanswered++ === 0) loan.silentSinceMs = performance.now();
      return answer.finally(answered);
    };
    const execute: Connection['execute'] = async (text, parameters = []) =>
      watched(pipeline.execute(text, parameters, isRoutine)).catch(classify);
    this.loans.add(loan);
    return {
      begin: async ({ unhurried = false, routine = false }) => {
        isRoutine = routine;
        await Promise.all([
          routine && pipeline.refresh()?.catch(classify),
          // Stated, because each statement after the head's lock must see what committed before it.
          execute('BEGIN ISOLATION LEVEL READ COMMITTED'),
          // This frees that lock when the hub that holds it freezes between two statements.
          execute(`SET LOCAL idle_in_transaction_session_timeout = ${this.freezeMs}`),
        ]);
        loan.unhurried = unhurried;
      },
      execute,
      commit: async (last) => watched(pipeline.commit(last, isRoutine)).catch(classifyAtCommit),
      release: ({ broken }) => {
        this.loans.delete(loan);
        loan.client.release(broken);
      },
    };
  }

  /** A long wait may be for a lock that a frozen hub holds. A longer one means that the server, or the way to it, is gone. */
  private watch(): void {
    let blockedAt: PostgresServer | undefined;
    for (const { server, client, unhurried, unanswered, silentSinceMs } of this.loans) {
      const silentMs = unanswered > 0 && !unhurried ? performance.now() - silentSinceMs : 0;
      if (silentMs > this.timeoutMs) server.abandon(client, `it gave no answer for ${this.timeoutMs / 1000} seconds`);
      else if (silentMs > this.freezeMs) blockedAt = server;
    }
    // If this fails, so will the statement that waits, and that is reported.
    blockedAt?.aside((client) => client.query(END_FROZEN_SESSIONS, [this.freezeMs])).catch(ignore);
  }

  private async keepListening(channel: string, onPayload: (payload: string) => void): Promise<void> {
    const { signal } = this.closing;
    const listen = async (client: pg.Client): Promise<void> => {
      let end = ignore;
      const ended = new Promise<void>((resolve) => (end = () => resolve()));
      using _onClose = addAbortListener(signal, end);
      client.on('error', end).on('end', end);
      client.on('notification', ({ payload }) => onPayload(payload ?? ''));
      await client.query(`LISTEN ${pg.escapeIdentifier(channel)}`);
      await ended;
    };
    while (!signal.aborted) {
      // Hubs poll as well, and the poll reports an outage.
      await this.servers[0]?.aside(listen).catch(ignore);
      await sleep(RELISTEN_DELAY_MS, undefined, { signal }).catch(ignore);
    }
  }
}

function ignore(): void {}

function classify(failure: unknown, mayHaveCommitted = false): never {
  const error = failure instanceof Skipped ? failure.cause : failure;
  const answered = error instanceof pg.DatabaseError;
  throw answered && !TRANSIENT_STATE.test(error.code ?? '') ? error : new DatabaseUnavailable(error, mayHaveCommitted);
}

function classifyAtCommit(failure: unknown): never {
  classify(failure, !(failure instanceof Skipped));
}
