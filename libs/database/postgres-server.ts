import { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { Pipeline } from './postgres-pipeline.js';

const CONNECT_TIMEOUT_MS = 5000;
const KEEPALIVE_AFTER_MS = 10_000;
/** How long the connections get to end in good order. */
const CLOSE_GRACE_MS = 2000;

// A recursive query's estimates are high enough to have it compiled, which takes far longer than running it.
const SET_UP = `
  SELECT pg_is_in_recovery() AS standby, pg_backend_pid() AS pid,
    EXISTS (SELECT FROM pg_extension WHERE extname = 'citus') AS citus, set_config('jit', 'off', false)`;

const pipelines = new WeakMap<pg.ClientBase, Pipeline>();

export function pipelineOf(client: pg.PoolClient): Pipeline {
  const pipeline = pipelines.get(client);
  if (!pipeline) throw new Error('A connection has left the pool without being set up.');
  return pipeline;
}

/** One URL for each server that `url` lists, as libpq allows: `postgres://user@a:5432,b:5432/spine`. */
export function serverUrls(url: string): string[] {
  const [, before = '', hosts = '', after = url] = /^([^/]*\/\/(?:[^/?#]*@)?)([^/?#]*)(.*)$/s.exec(url) ?? [];
  return hosts.split(',').map((host) => before + host + after);
}

/** The connections to one address. Each is to a primary: a standby's log trails, and would be taken for a rollback. */
export class PostgresServer {
  readonly address: string;
  readonly database: string | undefined;
  readonly pool: pg.Pool;
  private readonly config: pg.ClientConfig;
  private readonly sockets = new Set<Socket>();
  private readonly idle = new Set<pg.PoolClient>();

  constructor(url: string) {
    this.config = {
      connectionString: url,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      fallback_application_name: 'spine',
      keepAlive: true,
      keepAliveInitialDelayMillis: KEEPALIVE_AFTER_MS,
      stream: () => this.newSocket(),
    };
    const { host, port, database } = new pg.Client(url);
    this.address = `${host}:${port}`;
    this.database = database;
    // oxlint-disable-next-line typescript/no-misused-promises -- the pool awaits the hook, whatever its type says
    this.pool = new pg.Pool({ ...this.config, onConnect: setUp }).on('error', ignore);
    this.pool.on('release', (_, client) => this.idle.add(client));
    this.pool.on('acquire', (client) => this.idle.delete(client)).on('remove', (client) => this.idle.delete(client));
  }

  /** Gives up a silent connection. The idle ones go with it, or each would cost its next user the same wait. */
  abandon(silent: pg.PoolClient, why: string): void {
    for (const client of [silent, ...this.idle]) cutOff(client, why);
  }

  /** Runs `use` on a connection outside the pool, which may be used up. */
  async aside(use: (client: pg.Client) => Promise<unknown>): Promise<void> {
    const client = new pg.Client(this.config).on('error', ignore);
    try {
      await client.connect();
      await use(client);
    } finally {
      client.end().catch(ignore);
    }
  }

  /** Ends in a bounded time, also where the server has gone silent. */
  async close(): Promise<void> {
    await Promise.race([this.pool.end(), sleep(CLOSE_GRACE_MS, undefined, { ref: false })]);
    for (const socket of this.sockets) socket.destroy();
  }

  private newSocket(): Socket {
    const socket = new Socket();
    this.sockets.add(socket);
    return socket.on('close', () => this.sockets.delete(socket));
  }
}

async function setUp(client: pg.ClientBase): Promise<void> {
  // A broken connection fails its next statement, which is where it is handled. Without a listener it would end the
  // process, and the pool's own covers idle clients only.
  client.on('error', ignore);
  const limit = setTimeout(() => cutOff(client, 'it has stopped answering'), CONNECT_TIMEOUT_MS);
  const { rows } = await client
    .query<{ standby: boolean; pid: number; citus: boolean }>(SET_UP)
    .finally(() => clearTimeout(limit));
  const [session] = rows;
  if (session?.standby) throw new Error('it is a standby, and Spine needs the primary');
  // A pooler greets its client with a process id of its own making, and may give each transaction another session.
  const isDirect = session?.pid === Reflect.get(client, 'processID');
  pipelines.set(client, new Pipeline(client, isDirect && session?.citus === false));
}

/** Fails all that waits on a connection. `end` would wait for the answers. */
function cutOff(client: pg.ClientBase, why: string): void {
  (client as pg.Client).connection.stream.destroy(new Error(why));
}

function ignore(): void {}
