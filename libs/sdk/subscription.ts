import { setTimeout as sleep } from 'node:timers/promises';
import { SpineError } from '#protocol';
import { type Connection, isOutage, retryDelayMs } from './connection.js';
import type { AccessToken } from './credentials.js';

export interface Subscription<Data> {
  query: string;
  /** Called for each new socket, so that it can carry on from where the last one ended. */
  variables(): Record<string, unknown> | Promise<Record<string, unknown>>;
  /** While the promise that this returns is pending, the socket is not read. */
  onData(data: Data): void | Promise<void>;
  /** The hub has completed the subscription, which is about to be made again. */
  onCompleted?(): void;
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
  // On demand, so that a program which only makes calls starts sooner.
  const { SubscribedSocket } = await import('./subscribed-socket.js');
  let failures = 0;
  const onData = (data: Data): void | Promise<void> => {
    failures = 0;
    return subscription.onData(data);
  };
  while (!signal.aborted) {
    let token: AccessToken | undefined;
    let url = '';
    try {
      const request = { query: subscription.query, variables: await subscription.variables() };
      token = await connection.credentials.token();
      if (signal.aborted) return;
      ({ url } = connection);
      const ending = await new SubscribedSocket(connection, token, onData).run(request, signal);
      if (ending === 'completed') subscription.onCompleted?.();
      failures = 0;
    } catch (error) {
      connection.failed(url, error);
      // A refused token may only be stale. If the key itself is at fault, asking for the next token says so.
      if (token && error instanceof SpineError && error.code === 'UNAUTHENTICATED')
        connection.credentials.forget(token);
      else if (!isOutage(error)) throw error;
      else if (failures === 0 && !signal.aborted) subscription.onInterrupted?.(error);
      await sleep(retryDelayMs(failures++), undefined, { signal }).catch(() => {});
    }
  }
}
