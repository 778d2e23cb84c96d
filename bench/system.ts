import type pg from 'pg';
import type { Leftovers } from './leftovers.js';
import type { Payload } from './payload.js';

/** Something that carries messages from senders to one handler. To add one, list it in main.ts. */
export interface System<Opened extends Queue = Queue> {
  name: string;
  /** Sets it up on an empty database, and resolves once its handler is taking messages. */
  open(setup: Setup): Promise<Opened>;
}

export interface Setup {
  databaseUrl: string;
  /** How many separate identities send. A system that has no identities may hand out one sender many times. */
  senders: number;
  handle: (payload: Payload) => void;
  /** Fails the benchmark, since a figure that was taken through errors and retries means nothing. */
  fail: (error: Error) => void;
  /** Where it leaves the processes and folders that it makes. */
  leftovers: Leftovers;
}

export interface Queue {
  senders: Sender[];
  /** Whether a message lacks a committed ack. It is asked once all have been handled, and on the clock. */
  hasUnacked(database: pg.Client): Promise<boolean>;
  close(): Promise<void>;
}

/** Both calls resolve once the messages are committed. */
export interface Sender {
  send(payload: Payload): Promise<unknown>;
  sendBatch(payloads: Payload[]): Promise<unknown>;
}

/** `hasUnacked`, for a system where `sql` returns a row while there are any. */
export function whileRowIn(sql: string): Queue['hasUnacked'] {
  return async (database) => (await database.query(sql)).rows.length > 0;
}
