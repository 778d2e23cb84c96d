import { addAbortListener } from 'node:events';
import { Agent, type Dispatcher } from 'undici';
import { causeOf, requireWithin, SpineError } from '#protocol';

/** Longer than a hub's longest wait, so that only a connection that has gone silent runs into it. */
const SILENCE_TIMEOUT_MS = 65_000;

// undici's own interface, since `fetch` costs several times as much for each request. Idle sockets hold no process open.
const dispatcher = new Agent({ headersTimeout: SILENCE_TIMEOUT_MS, bodyTimeout: SILENCE_TIMEOUT_MS });

interface Post {
  headers: Record<string, string>;
  body: string;
}

/** One request whose answer is a JSON object. Whatever keeps the hub itself from answering is UNAVAILABLE. */
export async function exchange(
  url: string,
  signal: AbortSignal,
  post?: Post,
): Promise<{ status: number; json: object }> {
  if (post) requireWithin('requestBytes', Buffer.byteLength(post.body));
  const { status, text } = await request(url, signal, post).catch((error: unknown) => {
    throw unreachable(url, error);
  });
  const json = parseObject(text);
  if (json) return { status, json };
  throw new NotAHub(url, status);
}

/** Collects the answer itself, since a stream for it would cost as much as the rest of the request. */
async function request(url: string, signal: AbortSignal, post?: Post): Promise<{ status: number; text: string }> {
  signal.throwIfAborted();
  const { origin, pathname, search } = new URL(url);
  let underWay: Dispatcher.DispatchController | undefined;
  using _onAbort = addAbortListener(signal, () => underWay?.abort(signal.reason as Error));
  return await new Promise((resolve, reject) => {
    let status = 0;
    const chunks: Buffer[] = [];
    dispatcher.dispatch(
      { origin, path: pathname + search, method: post ? 'POST' : 'GET', ...post },
      {
        onRequestStart: (controller) =>
          signal.aborted ? controller.abort(signal.reason as Error) : (underWay = controller),
        onResponseStart: (_, statusCode) => (status = statusCode),
        onResponseData: (_, chunk) => chunks.push(chunk),
        onResponseEnd: () => resolve({ status, text: Buffer.concat(chunks).toString() }),
        onResponseError: (_, error) => reject(error),
      },
    );
  });
}

export function unreachable(url: string, cause: unknown): SpineError {
  return new SpineError(
    'UNAVAILABLE',
    `Cannot reach the hub at ${new URL(url).origin}: ${causeOf(cause)}.`,
    {},
    { cause },
  );
}

/** A proxy in front of a hub that is restarting answers 5xx or 429 in its own words. Anything else is a wrong address. */
export class NotAHub extends SpineError {
  constructor(url: string, status: number) {
    const code = status >= 500 || status === 429 ? 'UNAVAILABLE' : 'BAD_REQUEST';
    super(code, `${url} answered HTTP ${status}, and not as a Spine hub does. Check SPINE_URL.`);
  }
}

/** Whether another hub might do better. */
export function isHubsFault(error: unknown): boolean {
  return error instanceof NotAHub || (error instanceof SpineError && error.code === 'UNAVAILABLE');
}

function parseObject(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}
