// One attempt, as Standard Webhooks 1.0 has it.
import { createHmac } from 'node:crypto';
import { addAbortListener } from 'node:events';
import { Client } from 'undici';
import { type Endpoint, SECRET_PREFIX } from './endpoints.js';

export interface Request {
  id: string;
  body: Buffer;
}

export interface Failure {
  /** A code such as HTTP_503 or ECONNREFUSED. It goes into the log, so it never quotes the URL or the answer. */
  error: string;
  retryAfterMs?: number | undefined;
}

/** Resolves with undefined once the receiver has answered 2xx. A redirect is a failure, and is not followed. */
export async function send(
  { url, secret }: Endpoint,
  { id, body }: Request,
  { nowMs, timeoutMs, signal }: { nowMs: number; timeoutMs: number; signal: AbortSignal },
): Promise<Failure | undefined> {
  const timestamp = String(Math.floor(nowMs / 1000));
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.`).update(body).digest('base64');
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'spine',
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${signature}`,
  };

  // A connection of its own, because destroying it ends a request at any stage, where a signal waits for the connect.
  const { origin, pathname, search } = new URL(url);
  const client = new Client(origin);
  const cutOff = (): void => void client.destroy(Object.assign(new Error('No answer came.'), { code: 'TIMEOUT' }));
  const timer = setTimeout(cutOff, timeoutMs);
  using _stopping = addAbortListener(signal, cutOff);
  try {
    const response = await client.request({ method: 'POST', path: pathname + search, headers, body });
    // The status says all. The body is never read, so one without an end costs nothing.
    response.body.on('error', () => {}).destroy();
    if (response.statusCode >= 200 && response.statusCode < 300) return undefined;
    return {
      error: `HTTP_${response.statusCode}`,
      retryAfterMs: parseRetryAfter(response.headers['retry-after'], nowMs),
    };
  } catch (error) {
    const { code } = error as { code?: unknown };
    return { error: typeof code === 'string' && /^[A-Z0-9_]{1,64}$/.test(code) ? code : 'REQUEST_FAILED' };
  } finally {
    clearTimeout(timer);
    await client.destroy();
  }
}

/** The header is a number of seconds, or a date. */
function parseRetryAfter(header: string | string[] | undefined, nowMs: number): number | undefined {
  if (typeof header !== 'string') return undefined;
  const waitMs = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - nowMs;
  return waitMs > 0 ? waitMs : undefined;
}
