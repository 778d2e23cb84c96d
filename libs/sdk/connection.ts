import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type KeyFile, parseClientId, parseDuration, SpineError } from '#protocol';
import { Credentials } from './credentials.js';
import { exchange, isHubsFault, NotAHub } from './http.js';
import { Hubs } from './hubs.js';
import { dataOf, refusalOf, type Result } from './result.js';
import { linkedTo } from './signals.js';

const FIRST_RETRY_MS = 50;
const LONGEST_RETRY_MS = 3000;

export interface ConnectOptions {
  /** The hub's address, or those of several to fail over between. By default `SPINE_URL`, or else http://127.0.0.1:4700. */
  url?: string | readonly string[] | undefined;
  /** The path of a key file, or its content. By default `SPINE_KEY`. */
  key?: string | KeyFile | undefined;
  /** A person's session, from `signIn`. It is used in place of a key. */
  session?: string | undefined;
  /** Narrows the tokens, as in `send:claims.extracted read:claims.raw`. */
  scope?: string | undefined;
  /** How long a call that is safe to repeat is retried while the hub is unavailable or a quota is used up. By default `30s`. */
  retryFor?: string | undefined;
}

interface Route {
  path: string;
  headers?: Record<string, string>;
  /** The member that an answer has, and a refusal lacks. */
  answeredIf: string;
}

const GRAPHQL: Route = { path: '/graphql', answeredIf: 'data' };

/** One principal's authenticated way to a hub. It holds nothing open. */
export class Connection {
  readonly hubs: Hubs;
  readonly credentials: Credentials;
  /** The principal's name, without its namespace. Empty for a person, who has no key to tell it. */
  readonly name: string;
  readonly retryForMs: number;
  private readonly closing = new AbortController();
  private knownOrigin: string | undefined;

  constructor({ url, session, key = process.env.SPINE_KEY, scope, retryFor = '30s' }: ConnectOptions) {
    this.hubs = new Hubs(url);
    const proof = session ? { session } : key;
    if (!proof) throw new Error("There is no key to connect with. Set SPINE_KEY to a key file's path.");
    const retryForMs = parseDuration(retryFor);
    if (retryForMs === undefined)
      throw new Error(`\`retryFor\` must be a duration such as 30s, not ${JSON.stringify(retryFor)}.`);

    this.credentials = new Credentials(this.hubs, proof, scope, this.closed);
    this.name = session ? '' : (parseClientId(this.credentials.key.clientId)?.name ?? '');
    this.retryForMs = retryForMs;
    // Every call under way listens.
    setMaxListeners(0, this.closed);
  }

  get url(): string {
    return this.hubs.current;
  }

  get closed(): AbortSignal {
    return this.closing.signal;
  }

  /** Ends the calls under way with UNAVAILABLE, and all later ones. */
  close(): void {
    this.closing.abort(new Error('the agent has stopped'));
  }

  /** Sends one operation. An error for the whole call is thrown; errors inside the data are left in the result. */
  send<Data>(query: string, variables?: object, signal?: AbortSignal): Promise<Result<Data>> {
    return this.post<Result<Data>>(GRAPHQL, { query, variables }, signal);
  }

  /** Posts JSON under a token, and throws the hub's refusal of the whole request. */
  async post<Answer>(route: Route, request: object, signal?: AbortSignal): Promise<Answer> {
    using either = signal && linkedTo(signal, this.closed);
    const body = JSON.stringify(request);
    for (let isFirstTry = true; ; isFirstTry = false) {
      const token = await this.credentials.token();
      const { url } = this;
      const endpoint = url + route.path;
      const headers = { 'content-type': 'application/json', authorization: `Bearer ${token.value}`, ...route.headers };
      const { status, json } = await this.hubs
        .watching(url, either?.signal ?? this.closed, (watched) => exchange(endpoint, watched, { headers, body }))
        .catch((error: unknown) => {
          // The caller's own abort is no outage, and must not be retried.
          signal?.throwIfAborted();
          throw this.failed(url, error);
        });
      if (Reflect.get(json, route.answeredIf) != null) return json as Answer;
      const result = json as Result<unknown>;
      if (!result.errors?.[0]?.extensions?.code) throw this.failed(url, new NotAHub(endpoint, status));

      const refusal = this.failed(url, refusalOf(result.errors[0]));
      if (refusal.code !== 'UNAUTHENTICATED' || !isFirstTry) throw refusal;
      // Nothing was done, so any operation may be sent again. If the key itself is at fault, asking for a token says so.
      this.credentials.forget(token);
    }
  }

  /** Returns the error. If it is the hub's fault, the next call goes to another. */
  failed<Fault>(url: string, error: Fault): Fault {
    if (isHubsFault(error)) this.hubs.leave(url);
    return error;
  }

  /** For reads, and for writes that the hub makes safe to repeat. */
  query<Data>(query: string, variables?: object): Promise<Data> {
    return this.retrying(async () => dataOf(await this.send<Data>(query, variables)));
  }

  /** Repeats `attempt` while it fails with a retryable error, until `retryFor` has passed since `sinceMs`. */
  async retrying<T>(attempt: () => Promise<T>, sinceMs = performance.now()): Promise<T> {
    for (let failures = 0; ; failures++) {
      try {
        return await attempt();
      } catch (error) {
        const leftMs = sinceMs + this.retryForMs - performance.now();
        if (!isRetryable(error) || leftMs <= 0 || this.closed.aborted) throw error;
        await sleep(Math.min(retryDelayMs(failures), leftMs), undefined, { signal: this.closed }).catch(() => {});
      }
    }
  }

  /** The audience of this namespace's seals. It never changes. */
  async origin(): Promise<string> {
    this.knownOrigin ??= (
      await this.query<{ namespace: { origin: string } }>('{ namespace { origin } }')
    ).namespace.origin;
    return this.knownOrigin;
  }
}

export function isRetryable(error: unknown): error is SpineError {
  return error instanceof SpineError && error.retryable;
}

/** Wider than for one call: this address has been a hub, so a stranger's answer there is a proxy's, and will pass. */
export function isOutage(error: unknown): error is SpineError {
  return error instanceof NotAHub || (error instanceof SpineError && error.code === 'INTERNAL') || isRetryable(error);
}

/** Doubles, with jitter, so that a hub that comes back is not met by all its clients at once. */
export function retryDelayMs(failures: number): number {
  return (Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS) * (1 + Math.random())) / 2;
}
