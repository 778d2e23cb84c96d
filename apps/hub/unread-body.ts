// What becomes of a request's body when the answer comes before its end.
import type { IncomingMessage } from 'node:http';
import { finished } from 'node:stream/promises';

const DISCARD_FOR_MS = 10_000;
const LINGER_MS = 2000;

/** Undefined where it comes in chunks. */
export function declaredBytes({ headers }: IncomingMessage): number | undefined {
  return headers['transfer-encoding'] ? undefined : Number(headers['content-length'] ?? 0);
}

/** Many clients read nothing until they have sent all. Hanging up on one shows it a broken pipe, which it would retry. */
export async function discardUnread(request: IncomingMessage): Promise<void> {
  if (request.complete) return;
  await finished(request.resume(), { signal: AbortSignal.timeout(DISCARD_FOR_MS) }).catch(() => {});
}

/** Reads no further. The answer must say `connection: close`. */
export function leaveUnread(request: IncomingMessage): void {
  const { socket } = request;
  // Node would read to its end a body that nobody has begun.
  request.on('data', () => request.pause());
  // Closing with bytes unread sends a reset, which can overtake the answer. So the client gets a moment to read it.
  socket.destroySoon = () => {
    const timer = setTimeout(() => socket.destroy(), LINGER_MS);
    socket.once('close', () => clearTimeout(timer)).end();
  };
}
