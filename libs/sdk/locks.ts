import { AsyncLocalStorage } from 'node:async_hooks';
import { quote, SpineError } from '#protocol';
import type { Attempt } from './attempt.js';
import { dataOf } from './result.js';
import { unlessAborted } from './signals.js';
import { persisting } from './task-watch.js';

const WAIT_MS = 50_000;

const LOCK = `mutation Lock($lease: ID!, $names: [String!]!, $waitMs: Int!) {
  lock(lease: $lease, names: $names, waitMs: $waitMs)
}`;
const UNLOCK = `mutation Unlock($lease: ID!, $names: [String!]!) { unlock(lease: $lease, names: $names) }`;

/** One call of `ctx.lock`. */
interface Section {
  names: readonly string[];
  /** The calls under way inside it. */
  inner: Set<Section>;
}

const enclosing = new AsyncLocalStorage<Section>();

/** One attempt's locks. To the hub they all belong to the lease, so calls within a handler are kept apart here. */
export class Locks {
  private readonly users = new Map<string, Section>();
  private readonly queued: (() => void)[] = [];

  constructor(private readonly attempt: Attempt) {}

  /** The ack would free the locks, so it waits for `work` even if the handler does not. */
  hold<T>(names: string | readonly string[], work: (token: number) => T | Promise<T>): Promise<T> {
    return this.attempt.finishing(this.run({ names: [names].flat(), inner: new Set() }, work));
  }

  private async run<T>(section: Section, work: (token: number) => T | Promise<T>): Promise<T> {
    const { attempt } = this;
    const { names } = section;
    attempt.requireOpen('a lock can no longer be taken');
    const outer = enclosing.getStore();
    outer?.inner.add(section);
    try {
      while (this.obstaclesTo(section).length > 0) {
        this.requireNoCycle(section);
        await unlessAborted(new Promise<void>((resolve) => this.queued.push(resolve)), attempt.ended);
      }
      for (const name of names) this.users.set(name, section);
      const token = (await this.ask(names, 0)) ?? (await attempt.waiting(this.waitFor(names)));
      attempt.ended.throwIfAborted();

      let result: T;
      try {
        result = await enclosing.run(section, work, token);
      } catch (error) {
        // If this fails too, the lease is gone, and the first error says more.
        await this.unlock(names).catch(() => {});
        throw error;
      }
      await this.unlock(names);
      return result;
    } finally {
      outer?.inner.delete(section);
      for (const name of names) if (this.users.get(name) === section) this.users.delete(name);
      for (const wake of this.queued.splice(0)) wake();
    }
  }

  private obstaclesTo(section: Section): Section[] {
    return section.names.flatMap((name) => this.users.get(name) ?? []).filter((user) => user !== section);
  }

  private requireNoCycle(section: Section): void {
    const awaited = new Set(this.obstaclesTo(section));
    for (const other of awaited) for (const next of [...other.inner, ...this.obstaclesTo(other)]) awaited.add(next);
    if (!awaited.has(section)) return;
    const taken = section.names.filter((name) => this.users.has(name)).map((name) => quote(name));
    const { connection, message } = this.attempt;
    throw new SpineError(
      'DEADLOCK',
      `This handler holds ${taken.join(', ')} in a call of \`lock\` that cannot end before this one does.`,
      { cycle: [{ agent: connection.name, message: message.id, waitsFor: 'lock' }] },
    );
  }

  private async waitFor(names: readonly string[]): Promise<number> {
    for (;;) {
      const token = await this.ask(names, WAIT_MS);
      if (token !== undefined) return token;
    }
  }

  private async ask(names: readonly string[], waitMs: number): Promise<number | undefined> {
    const { lock } = await this.call<{ lock: string | null }>(LOCK, { names, waitMs });
    return lock === null ? undefined : Number(lock);
  }

  /** Once the attempt is over, the end of its lease does this. */
  private async unlock(names: readonly string[]): Promise<void> {
    if (!this.attempt.ended.aborted) await this.call(UNLOCK, { names });
  }

  private call<Data>(query: string, variables: object): Promise<Data> {
    const { connection, lease, ended: signal } = this.attempt;
    return persisting({ connection, signal, isPatient: true }, async () =>
      dataOf(await connection.send<Data>(query, { lease: lease.id, ...variables }, signal)),
    );
  }
}
