import { setTimeout as sleep } from 'node:timers/promises';
import { createClient, MessageType, stringifyMessage } from 'graphql-ws';
import WebSocket from 'ws';
import { SpineError } from '#protocol';
import { type Connection, isRetryable, retryDelayMs } from './connection.js';
import type { AccessToken } from './credentials.js';
import { unreachable } from './http.js';
import { dataOf, refusalOf, type Result } from './result.js';

const PING_INTERVAL_MS = 10_000;
/** How long the hub may take to answer a ping, or to accept a connection. */
const ANSWER_TIMEOUT_MS = 10_000;

export interface Subscription<Data> {
  query: string;
  /** Called for each new socket, so that it can carry on from where the last one ended. */
  variables(): Record<string, unknown>;
  /** While the promise that this returns is pending, the socket is not read. */
  onData(data: Data): void | Promise<void>;
  /** Told of the first failure of each outage. The subscription carries on by itself. */
  onInterrupted?(error: SpineError): void;
}

/**
 * Keeps a subscription open across token renewals and outages, until `signal` aborts. By the time it resolves, all that
 * the hub sent has been passed to `onData`. It rejects only with a refusal that asking again would not change.
 */
export async function keepSubscribed<Data>(
  connection: Connection,
  subscription: Subscription<Data>,
  signal: AbortSignal,
): Promise<void> {
  let failures = 0;
  const onData = (data: Data): void | Promise<void> => {
    failures = 0;
    return subscription.onData(data);
  };
  while (!signal.aborted) {
    let token: AccessToken | undefined;
    try {
      token = await connection.credentials.token();
      if (!signal.aborted) await subscribeOnce(connection.url, token, { ...subscription, onData }, signal);
      failures = 0;
    } catch (error) {
      // A refused token may only be stale. If the key itself is at fault, asking for the next token says so.
      if (token && error instanceof SpineError && error.code === 'UNAUTHENTICATED')
        connection.credentials.forget(token);
      else if (!isRetryable(error)) throw error;
      else if (failures === 0) subscription.onInterrupted?.(error);
      await sleep(retryDelayMs(failures++), undefined, { signal }).catch(() => {});
    }
  }
}

/** One socket, until its token is due for renewal or `signal` aborts. */
async function subscribeOnce<Data>(
  url: string,
  token: AccessToken,
  subscription: Subscription<Data>,
  signal: AbortSignal,
): Promise<void> {
  let socket: WebSocket | undefined;
  let unhandled = 0;
  let pongTimer: NodeJS.Timeout | undefined;
  let settle: { resolve(): void; reject(error: unknown): void } | undefined;
  const ended = new Promise<void>((resolve, reject) => (settle = { resolve, reject }));
  const cutOff = (cause: unknown): void => settle?.reject(unreachable(url, describeClose(cause)));
  const awaitPong = (): void => {
    // A socket that we have paused is silent through no fault of the hub's.
    pongTimer ??= setTimeout(
      () => (unhandled > 0 ? pongTimer?.refresh() : cutOff('it has stopped answering')),
      ANSWER_TIMEOUT_MS,
    );
  };

  const client = createClient({
    url: `${url.replace(/^http/i, 'ws')}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: { authorization: `Bearer ${token.value}` },
    lazy: false,
    retryAttempts: 0,
    keepAlive: PING_INTERVAL_MS,
    onNonLazyError: cutOff,
    on: {
      opened: (opened) => (socket = opened as WebSocket),
      closed: cutOff,
      ping: (received) => (received ? undefined : awaitPong()),
      // Read here and not from the sink, which the client mutes as soon as we end the subscription.
      message: (message) => {
        clearTimeout(pongTimer);
        pongTimer = undefined;
        if (message.type === MessageType.Next) void receive(message.payload as Result<Data>);
        if (message.type === MessageType.Error && message.payload[0]) settle?.reject(refusalOf(message.payload[0]));
        if (message.type === MessageType.Pong && message.payload?.last) settle?.resolve();
      },
    },
  });
  awaitPong();

  async function receive(result: Result<Data>): Promise<void> {
    if (!settle) return;
    try {
      const busy = subscription.onData(dataOf(result));
      if (!busy) return;
      unhandled++;
      socket?.pause();
      await busy;
      if (--unhandled === 0) socket?.resume();
    } catch (error) {
      settle?.reject(error);
    }
  }

  const request = { query: subscription.query, variables: subscription.variables() };
  const unsubscribe = client.subscribe(request, { next: () => {}, error: () => {}, complete: () => {} });
  // The hub answers this ping only after the last result, so no lease is left on the wire with nobody to hand it back.
  const leave = (): void => {
    unsubscribe();
    if (socket?.readyState !== WebSocket.OPEN) return settle?.resolve();
    // The client sends its `complete` from a promise, and the ping has to follow it.
    setImmediate(() => socket?.send(stringifyMessage({ type: MessageType.Ping, payload: { last: true } })));
    awaitPong();
  };
  const renewal = setTimeout(leave, token.renewAtMs - performance.now());
  signal.addEventListener('abort', leave);

  try {
    await ended;
  } finally {
    // The next socket carries on from here, so nothing more may come from this one.
    settle = undefined;
    clearTimeout(renewal);
    signal.removeEventListener('abort', leave);
    Promise.resolve(client.dispose()).catch(() => {});
    socket?.terminate();
    clearTimeout(pongTimer);
  }
}

function describeClose(cause: unknown): unknown {
  if (typeof cause !== 'object' || cause === null || cause instanceof Error) return cause;
  const { error, code, reason } = cause as { error?: Error; code?: number; reason?: string };
  return error ?? `the connection closed (${reason || code})`;
}
