/** The topic of every commit that appends an event. */
export const APPENDED = 'appended';
/** Wakes every watcher of a namespace, whatever its topics. */
export const EVERYTHING = '*';
/** A poll has found that the log has grown. Any topic may have been missed, so this too reaches every watcher. */
export const POLLED = 'polled';

/** Timers take a signed 32-bit delay, and fire at once when given more. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Remembers which topics fired, so that nothing is missed between looking for work and going to sleep. */
export class Watch implements Disposable {
  private readonly fired = new Set<string>();
  private onFire: (() => void) | undefined;

  constructor(private readonly unregister: () => void) {}

  fire(topic: string): void {
    this.fired.add(topic);
    this.onFire?.();
  }

  /** Returns once one of `topics` has fired since the last wait ended, or may have, or the time is up, or `signal` aborts. */
  wait(topics: readonly string[], timeoutMs: number, signal: AbortSignal): Promise<void> {
    return this.waitOnlyFor([...topics, POLLED], timeoutMs, signal);
  }

  /** The same, for topics that a sweep fires itself where they may have been missed. */
  waitOnlyFor(topics: readonly string[], timeoutMs: number, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        signal.removeEventListener('abort', finish);
        this.onFire = undefined;
        this.fired.clear();
        resolve();
      };
      const timer = setTimeout(finish, Math.min(Math.max(timeoutMs, 0), LONGEST_TIMER_MS));
      signal.addEventListener('abort', finish);
      this.onFire = () => {
        if (signal.aborted || this.fired.has(EVERYTHING) || topics.some((topic) => this.fired.has(topic))) finish();
      };
      this.onFire();
    });
  }

  [Symbol.dispose](): void {
    this.unregister();
  }
}

/** Tells this hub's waiters that it is worth looking again. A wake-up carries no data, so a spare one is harmless. */
export class Wakeups {
  private readonly watches = new Map<string, Set<Watch>>();

  /** How many watches are open. */
  get size(): number {
    return new Set([...this.watches.values()].flatMap((watches) => [...watches])).size;
  }

  watch(namespace: string, topics: readonly string[]): Watch {
    const channels = [...topics, EVERYTHING, POLLED].map((topic) => `${namespace}/${topic}`);
    const watch = new Watch(() => {
      for (const channel of channels) {
        const watches = this.watches.get(channel);
        watches?.delete(watch);
        if (watches?.size === 0) this.watches.delete(channel);
      }
    });
    for (const channel of channels) this.watches.set(channel, (this.watches.get(channel) ?? new Set()).add(watch));
    return watch;
  }

  wake(namespace: string, topics: Iterable<string>): void {
    for (const topic of topics) for (const watch of this.watches.get(`${namespace}/${topic}`) ?? []) watch.fire(topic);
  }
}
