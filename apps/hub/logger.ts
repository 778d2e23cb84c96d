import { fileURLToPath } from 'node:url';
import { type Logger, pino, stdTimeFunctions } from 'pino';
import type { Limit } from '#protocol';

const ROOT = new URL('../../', import.meta.url);
const OWN_FOLDERS = ['apps/', 'libs/']
  .map((name) => new URL(name, ROOT))
  .flatMap((url) => [url.href, fileURLToPath(url)]);

/** The members in which Node and PostgreSQL name what failed. `detail`, `where` and the rest quote values. */
const NAMING_MEMBERS = ['code', 'syscall', 'routine', 'table', 'column', 'constraint'];
const MAX_CAUSES = 4;
const WARN_EVERY_MS = 60_000;

/** Lines of JSON on stderr. Give it an error as `err`, with a message of your own: that is the only safe way in. */
export function createLogger(level: string): Logger {
  return pino(
    {
      level,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: (error: unknown) => describeError(error) },
    },
    process.stderr,
  );
}

/** Tells of each limit that turns callers away, at most once a minute, so that a flood cannot fill the log. */
export function overloadWarner(logger: Logger): (limit: Limit) => void {
  const quietUntilMs = new Map<Limit, number>();
  return (limit) => {
    if (performance.now() < (quietUntilMs.get(limit) ?? 0)) return;
    quietUntilMs.set(limit, performance.now() + WARN_EVERY_MS);
    logger.warn({ limit }, 'Callers are being turned away at a limit');
  };
}

/** Sends to the log what Node would print as plain text. For a process that runs nothing but a hub. */
export function logProcessFaults(logger: Logger): void {
  process.removeAllListeners('warning').on('warning', (err) => logger.warn({ err, warning: err.name }, 'Node warns'));
  process.removeAllListeners('uncaughtException').on('uncaughtException', (err) => {
    logger.fatal({ err }, 'The hub has crashed');
    process.exit(1);
  });
}

/**
 * What failed and where, and nothing that it was working on. PostgreSQL, V8 and most libraries quote values in their
 * messages, in no form that a filter could rely on. So a message is kept only where the hub wrote it.
 */
function describeError(error: unknown, depth = 0): Record<string, unknown> {
  if (!(error instanceof Error)) return { type: typeof error };
  const stack = framesOf(error);
  const isOwn = error.constructor === Error && OWN_FOLDERS.some((folder) => stack[0]?.includes(folder));
  const names = NAMING_MEMBERS.map((member): [string, unknown] => [member, Reflect.get(error, member)]);
  return {
    type: error.constructor.name,
    // One that wraps another may repeat its words.
    message: isOwn && error.cause === undefined ? error.message : undefined,
    ...Object.fromEntries(names.filter(([, name]) => typeof name === 'string' && /^\w{1,64}$/.test(name))),
    stack,
    cause: error.cause !== undefined && depth < MAX_CAUSES ? describeError(error.cause, depth + 1) : undefined,
  };
}

/** A stack begins with the message, whose lines may be made to look like frames. */
function framesOf({ stack = '', message }: Error): string[] {
  const start = stack.indexOf(message);
  if (start === -1) return [];
  const [, ...lines] = stack.slice(start + message.length).split('\n');
  return lines.flatMap((line) => /^ {4}at (.+)$/.exec(line)?.[1] ?? []);
}

/** What a provider injects to get the hub's logger. */
export const LOGGER = Symbol('logger');
