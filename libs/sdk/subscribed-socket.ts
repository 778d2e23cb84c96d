import { addAbortListener } from 'node:events';
import {
  type Client,
  createClient,
  type Message,
  MessageType,
  stringifyMessage,
  type SubscribePayload,
} from 'graphql-ws/client';
import WebSocket from 'ws';
import type { Connection } from './connection.js';
import type { AccessToken } from './credentials.js';
import { unreachable } from './http.js';
import { dataOf, refusalOf, type Result } from './result.js';

const PING_INTERVAL_MS = 10_000;
/** How long the hub may take to answer a ping, or to accept a connection. */
const ANSWER_TIMEOUT_MS = 10_000;

/** Who ended a subscription that did not fail: the hub completes it, and we leave it. */
type Ending = 'completed' | 'left';

/** One subscription on a socket of its own. It runs once. */
export class SubscribedSocket<Data> {
  private socket: WebSocket | undefined;
  private pongTimer: NodeJS.Timeout | undefined;
  /** The results that `onData` is still busy with. */
  private unhandled = 0;
  /** Undefined once the run is over. */
  private outcome: { resolve(ending: Ending): void; reject(error: unknown): void } | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly token: AccessToken,
    private readonly onData: (data: Data) => void | Promise<void>,
  ) {}

  /** Until the hub completes the subscription, the token is due for renewal, or `signal` aborts. */
  async run(request: SubscribePayload, signal: AbortSignal): Promise<Ending> {
    const ended = new Promise<Ending>((resolve, reject) => (this.outcome = { resolve, reject }));
    const client = this.connect();
    const unsubscribe = client.subscribe(request, { next: () => {}, error: () => {}, complete: () => {} });
    const renewal = setTimeout(() => this.leave(unsubscribe), this.token.renewAtMs - performance.now());
    using _onStop = addAbortListener(signal, () => this.leave(unsubscribe));
    using _onClose = addAbortListener(this.connection.closed, () => this.outcome?.resolve('left'));
    this.awaitPong();

    try {
      return await ended;
    } finally {
      // The next socket carries on from here, so nothing more may come from this one.
      this.outcome = undefined;
      clearTimeout(renewal);
      Promise.resolve(client.dispose()).catch(() => {});
      this.socket?.terminate();
      clearTimeout(this.pongTimer);
    }
  }

  private connect(): Client {
    // The client shows its socket only once it is open, and one that never opens has to be ended too.
    const keep = (socket: WebSocket): WebSocket => (this.socket = socket);
    class KeptSocket extends WebSocket {
      constructor(url: string, protocol: string) {
        super(url, protocol);
        keep(this);
      }
    }
    return createClient({
      url: `${this.connection.url.replace(/^http/i, 'ws')}/graphql`,
      webSocketImpl: KeptSocket,
      connectionParams: { authorization: `Bearer ${this.token.value}` },
      lazy: false,
      retryAttempts: 0,
      keepAlive: PING_INTERVAL_MS,
      onNonLazyError: (cause) => this.cutOff(cause),
      on: {
        closed: (cause) => this.cutOff(cause),
        ping: (received) => (received ? undefined : this.awaitPong()),
        // Read here and not from the sink, which the client mutes as soon as we end the subscription.
        message: (message) => this.read(message),
      },
    });
  }

  private read(message: Message): void {
    clearTimeout(this.pongTimer);
    this.pongTimer = undefined;
    if (message.type === MessageType.Next) void this.receive(message.payload as Result<Data>);
    if (message.type === MessageType.Error && message.payload[0]) this.outcome?.reject(refusalOf(message.payload[0]));
    if (message.type === MessageType.Complete) this.outcome?.resolve('completed');
    if (message.type === MessageType.Pong && message.payload?.last) this.outcome?.resolve('left');
  }

  private async receive(result: Result<Data>): Promise<void> {
    if (!this.outcome) return;
    try {
      const busy = this.onData(dataOf(result));
      if (!busy) return;
      this.unhandled++;
      this.socket?.pause();
      await busy;
      if (--this.unhandled === 0) this.socket?.resume();
    } catch (error) {
      this.outcome?.reject(error);
    }
  }

  /** The hub answers this ping only after the last result, so no lease is left on the wire with nobody to hand it back. */
  private leave(unsubscribe: () => void): void {
    unsubscribe();
    if (this.socket?.readyState !== WebSocket.OPEN) return this.outcome?.resolve('left');
    // The client sends its `complete` from a promise, and the ping has to follow it.
    setImmediate(() => this.socket?.send(stringifyMessage({ type: MessageType.Ping, payload: { last: true } })));
    this.awaitPong();
  }

  private awaitPong(): void {
    // A socket that we have paused is silent through no fault of the hub's.
    this.pongTimer ??= setTimeout(
      () => (this.unhandled > 0 ? this.pongTimer?.refresh() : this.cutOff('it has stopped answering')),
      ANSWER_TIMEOUT_MS,
    );
  }

  private cutOff(cause: unknown): void {
    this.outcome?.reject(unreachable(this.connection.url, describeClose(cause)));
  }
}

function describeClose(cause: unknown): unknown {
  if (typeof cause !== 'object' || cause === null || cause instanceof Error) return cause;
  const { error, code, reason } = cause as { error?: Error; code?: number; reason?: string };
  return error ?? `the connection closed (${reason || code})`;
}
