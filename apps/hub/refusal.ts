import { randomUUID } from 'node:crypto';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import type { Logger } from 'pino';
import { limitExceeded, SpineError } from '#protocol';

const MAX_MESSAGE_LENGTH = 1000;

/** Gives every error the protocol's shape, on every transport. A fault of the hub's own is logged, and not shown. */
export function formatRefusal(error: unknown, logger: Logger): GraphQLFormattedError {
  const { code, message, retryable, details } = refusalBehind(error, logger);
  const { locations, path } = error instanceof GraphQLError ? error : {};
  return { message, locations, path, extensions: { code, retryable, details } };
}

export function refusalBehind(error: unknown, logger: Logger): SpineError {
  let cause = error;
  while (cause instanceof GraphQLError && cause.originalError) cause = cause.originalError;
  if (cause instanceof SpineError) return cause;

  // GraphQL's own errors have a path only once it has begun to execute. Before that, the request is at fault.
  if (cause instanceof GraphQLError && error instanceof GraphQLError && !error.path) {
    if (/more tha[nt] \d+ tokens/.test(error.message)) return limitExceeded('queryTokens');
    return new SpineError('BAD_REQUEST', abridge(error.message));
  }
  // The parser and the validator recurse, and a document can be too deep for them well within the limit on tokens.
  if (cause instanceof RangeError && cause.message.includes('call stack') && !(error as GraphQLError).path) {
    return new SpineError('BAD_REQUEST', 'The request is nested too deeply.');
  }
  const reference = randomUUID();
  logger.error({ err: cause, reference }, 'A request failed');
  return new SpineError('INTERNAL', `The hub failed. Its log has the cause, under the reference ${reference}.`);
}

/** GraphQL quotes a wrong variable whole, and says what is wrong with it at the end. */
function abridge(message: string): string {
  const half = MAX_MESSAGE_LENGTH / 2;
  return message.length > MAX_MESSAGE_LENGTH ? `${message.slice(0, half)}…${message.slice(-half)}` : message;
}
