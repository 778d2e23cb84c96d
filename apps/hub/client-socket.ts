import type { Duplex } from 'node:stream';
import { CloseCode } from 'graphql-ws';
import type { WebSocket } from 'ws';
import type { Caller } from '#identity';
import { LIMITS, outcomeOf, SpineError } from '#protocol';
import type { Calls, OpenCall } from './calls.js';
import type { Release } from './capacity.js';
import type { Strangers } from './strangers.js';

/** How long a socket without a valid token stays open, so that its operations can be told why they are refused. */
const LINGER_MS = 5000;
/** How long a client gets to read why it is turned away. ws would wait half a minute for its answer. */
const CLOSE_GRACE_MS = 2000;
const PING_INTERVAL_MS = 12_000;
const TOO_BIG = 1009;
const TRY_AGAIN_LATER = 1013;

interface Operation {
  call: OpenCall;
  /** Resolves once the operation has sent all that it ever will. */
  finished: Promise<void>;
  finish(): void;
}

/** One client's WebSocket, and all that it holds on this hub until it closes. */
export class ClientSocket {
  /** The size of the frame that is being handled. */
  frameBytes = 0;
  private readonly operations = new Map<string, Operation>();
  private closeTimer: NodeJS.Timeout;
  private releasePlace: Release | undefined;
  private unauthenticatedBytes = 0;

  constructor(
    private readonly webSocket: WebSocket,
    private readonly connection: Duplex,
    private readonly calls: Calls,
    private readonly strangers: Strangers,
  ) {
    this.closeTimer = this.closeIn(LINGER_MS);
    const pings = this.keepPinging();
    connection.prependListener('data', this.countUnauthenticated);
    webSocket.once('close', () => {
      clearTimeout(this.closeTimer);
      clearInterval(pings);
      this.releasePlace?.();
      for (const operation of this.operations.values()) operation.finish();
    });
  }

  /** The client has shown a token that is valid for `forMs`. */
  admit(caller: Caller, forMs: number): void {
    if (!this.isOpen) return;
    const place = outcomeOf(() => this.calls.capacity.take('callsInFlight', caller));
    if (place instanceof SpineError) return this.dismiss(TRY_AGAIN_LATER, 'Past the limit callsInFlight');
    this.releasePlace = place;
    this.strangers.recognise(this.connection);
    this.connection.off('data', this.countUnauthenticated);
    clearTimeout(this.closeTimer);
    this.closeTimer = this.closeIn(forMs + LINGER_MS);
  }

  /** Opens the call of an operation, or refuses it if the hub is full. */
  begin(id: string, caller: Caller, bytes: number): OpenCall {
    if (!this.isOpen) throw new SpineError('UNAVAILABLE', 'The socket is closing.');
    // A client may reuse an id as soon as it has ended the operation that had it.
    this.finish(id);
    const call = this.calls.open(caller);
    let resolve = (): void => {};
    const finished = new Promise<void>((settle) => (resolve = settle));
    const finish = (): void => {
      this.operations.delete(id);
      call.end();
      resolve();
    };
    this.operations.set(id, { call, finished, finish });
    try {
      call.atEnd(this.calls.capacity.take('bytesInFlight', caller, bytes));
    } catch (error) {
      finish();
      throw error;
    }
    return call;
  }

  finish(id: string): void {
    this.operations.get(id)?.finish();
  }

  async endedOperationsFinished(): Promise<void> {
    const ending = [...this.operations.values()].filter(({ call }) => call.signal.aborted);
    await Promise.all(ending.map(({ finished }) => finished));
  }

  /** Resolves once the system has taken the frame, so a client that reads nothing holds up its own streams. */
  send(frame: string): Promise<void> {
    // A write that fails closes the socket, and that ends its operations.
    return new Promise((resolve) => (this.isOpen ? this.webSocket.send(frame, () => resolve()) : resolve()));
  }

  private get isOpen(): boolean {
    return this.webSocket.readyState === this.webSocket.OPEN;
  }

  /** Counted as they come, since ws would collect a whole frame first. */
  private readonly countUnauthenticated = ({ length }: Buffer): void => {
    this.unauthenticatedBytes += length;
    if (this.unauthenticatedBytes <= LIMITS.unauthenticatedBytes.max) return;
    this.dismiss(TOO_BIG, 'Past the limit unauthenticatedBytes');
    this.webSocket.pause();
  };

  private closeIn(delayMs: number): NodeJS.Timeout {
    return setTimeout(() => this.dismiss(CloseCode.Forbidden, 'No valid token'), delayMs);
  }

  private dismiss(code: number, reason: string): void {
    this.webSocket.close(code, reason);
    clearTimeout(this.closeTimer);
    this.closeTimer = setTimeout(() => this.webSocket.terminate(), CLOSE_GRACE_MS);
  }

  private keepPinging(): NodeJS.Timeout {
    let hasAnswered = true;
    this.webSocket.on('pong', () => (hasAnswered = true));
    return setInterval(() => {
      if (!hasAnswered) return this.webSocket.terminate();
      hasAnswered = false;
      this.webSocket.ping();
    }, PING_INTERVAL_MS);
  }
}
