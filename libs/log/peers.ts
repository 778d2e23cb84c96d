import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Database, statement } from '#database';
import { EVERYTHING, type Wakeups } from './wakeups.js';

const CHANNEL = 'spine';
/** PostgreSQL refuses a payload of 8000 bytes. */
const MAX_TOPICS_LENGTH = 7000;
/** A hub that has heard of no other speaks only this often, which is enough to be found. */
const CALL_OUT_MS = 1000;

/** Passes wake-ups between hubs through NOTIFY. It is only a hint: a lost one costs the time until the next poll. */
export class Peers {
  private readonly self = randomUUID();
  private readonly unsent = new Map<string, Set<string>>();
  private readonly heard = new Set<string>();
  private quietUntilMs = 0;
  private sending = false;

  constructor(
    private readonly database: Database,
    wakeups: Wakeups,
  ) {
    database.engine.listen?.(CHANNEL, (payload) => {
      const [hub = '', namespace = '', ...topics] = payload.split(' ');
      if (hub === this.self) return;
      wakeups.wake(namespace, topics);
      if (this.heard.has(hub)) return;
      this.heard.add(hub);
      // This hub may only ever read, and the other must still learn of it.
      this.tell(namespace, []);
    });
  }

  tell(namespace: string, topics: Iterable<string>): void {
    if (this.heard.size === 0 && performance.now() < this.quietUntilMs) return;
    this.quietUntilMs = performance.now() + CALL_OUT_MS;
    this.unsent.set(namespace, new Set([...(this.unsent.get(namespace) ?? []), ...topics]));
    if (!this.sending) void this.send();
  }

  private async send(): Promise<void> {
    this.sending = true;
    // This hub's own callers get their answers first.
    await nextTurn();
    // Iterating a Map also visits what is added meanwhile, so commits that land during a send share the next one.
    for (const [namespace, topics] of this.unsent) {
      this.unsent.delete(namespace);
      const list = [...topics].join(' ');
      const payload = `${this.self} ${namespace} ${list.length > MAX_TOPICS_LENGTH ? EVERYTHING : list}`;
      await this.database.rows(statement('SELECT pg_notify($1, $2)', [CHANNEL, payload])).catch(() => {});
    }
    this.sending = false;
  }
}
