import { exchange } from './http.js';
import { linkedTo } from './signals.js';

const DEFAULT_URL = 'http://127.0.0.1:4700';
/** How long a call waits before its hub is asked for a sign of life, and how long the hub then has to give one. */
const PATIENCE_MS = 3000;

/** The addresses of the hubs that share one database. One is in use until it fails, and then the next. */
export class Hubs {
  private readonly urls: readonly string[];
  private index = 0;
  private readonly probes = new Map<string, { sinceMs: number; isSilent: Promise<boolean> }>();

  /** `given` is one URL or several, as a list or with commas between them. */
  constructor(given: string | readonly string[] = process.env.SPINE_URL || DEFAULT_URL) {
    const listed = [given].flat().join(',').split(',');
    this.urls = listed
      .map((url) => url.trim())
      .map((url) => {
        if (/^https?:\/\//i.test(url) && URL.canParse(url)) return url.replace(/(\/graphql)?\/*$/, '');
        throw new Error(`The hub's URL must be like ${DEFAULT_URL}, not ${JSON.stringify(url)}. Check SPINE_URL.`);
      });
  }

  get count(): number {
    return this.urls.length;
  }

  get current(): string {
    return this.urls[this.index] ?? DEFAULT_URL;
  }

  /** Many calls fail together, and only the first of them moves on. */
  leave(url: string): void {
    if (url === this.current) this.index = (this.index + 1) % this.urls.length;
  }

  /**
   * Makes a call to the hub at `url`, and gives it up if that hub freezes while there is another. A short timeout would
   * not do, since long polls and some commands are slow on a healthy hub.
   */
  async watching<T>(url: string, signal: AbortSignal, call: (signal: AbortSignal) => Promise<T>): Promise<T> {
    if (this.count === 1) return call(signal);
    using watched = linkedTo(signal);
    const look = async (): Promise<void> => {
      if (await this.isSilent(url)) watched.abort(new Error('it has stopped answering'));
    };
    const timer = setInterval(() => void look(), PATIENCE_MS);
    return await call(watched.signal).finally(() => clearInterval(timer));
  }

  /** One probe serves all the calls that wait on a hub. */
  private isSilent(url: string): Promise<boolean> {
    const recent = this.probes.get(url);
    if (recent && performance.now() - recent.sinceMs < PATIENCE_MS) return recent.isSilent;
    const limit = AbortSignal.timeout(PATIENCE_MS);
    // A refused probe says nothing: a hub that drains takes no new connection, and still answers its calls.
    const isSilent = exchange(`${url}/healthz`, limit).then(
      () => false,
      () => limit.aborted,
    );
    this.probes.set(url, { sinceMs: performance.now(), isSilent });
    return isSilent;
  }
}

/** The first of the hubs, for what is not worth failing over. */
export function hubUrl(given?: string | readonly string[]): string {
  return new Hubs(given).current;
}
