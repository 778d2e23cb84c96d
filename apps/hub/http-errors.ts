import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { Logger } from 'pino';
import { OAuthError } from '#identity';
import { causeOf, type ErrorCode, limitExceeded, SpineError } from '#protocol';
import { type Route, takesToken } from './http-gate.js';
import { formatRefusal } from './refusal.js';

const STATUS: Partial<Record<ErrorCode, number>> = {
  BAD_REQUEST: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  LIMIT_EXCEEDED: 413,
  UNAVAILABLE: 503,
};

const OAUTH_ERRORS: Partial<Record<number, string>> = { 500: 'server_error', 503: 'temporarily_unavailable' };

interface Request {
  url: string;
  routeOptions: Route;
}

interface Reply {
  status(code: number): { send(body: unknown): void };
}

/** Answers what fails outside GraphQL, such as an oversized or unreadable request, in the same shape as the rest. */
@Catch()
export class HttpErrors implements ExceptionFilter {
  constructor(private readonly logger: Logger) {}

  catch(error: unknown, host: ArgumentsHost): void {
    // Nest passes a resolver's errors through here too. They are formatted with the rest of their result.
    if (host.getType() !== 'http') throw error;
    const request = host.switchToHttp().getRequest<Request>();
    const reply = host.switchToHttp().getResponse<Reply>();

    if (error instanceof OAuthError) {
      reply.status(error.error === 'invalid_client' ? 401 : 400).send(oauthBody(error.error, error.message));
      return;
    }
    const refusal = asProtocolError(error, request);
    const status = refusal instanceof SpineError ? statusOf(refusal) : 500;
    const formatted = formatRefusal(refusal, this.logger);
    // An OAuth library looks for `error`, whatever went wrong.
    const isOAuth = request.url.startsWith('/oauth/');
    const oauth = isOAuth ? oauthBody(OAUTH_ERRORS[status] ?? 'invalid_request', formatted.message) : {};
    reply.status(status).send({ ...oauth, errors: [formatted] });
  }
}

export function statusOf({ code }: SpineError): number {
  return STATUS[code] ?? 400;
}

function oauthBody(error: string, message: string): Record<string, string> {
  // RFC 6749 allows a description only printable ASCII, without the quotation mark and the backslash.
  return { error, error_description: message.replaceAll('"', "'").replace(/[^ -[\]-~]/g, '?') };
}

function asProtocolError(error: unknown, { routeOptions }: Request): unknown {
  const status =
    error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number } | null)?.statusCode;
  if (status === undefined || status >= 500) return error;
  if (status === 413) return limitExceeded(takesToken(routeOptions) ? 'requestBytes' : 'unauthenticatedBytes');
  if (status === 404) return new SpineError('NOT_FOUND', 'This hub has no such route. GraphQL is at POST /graphql.');
  return new SpineError('BAD_REQUEST', `The request cannot be read: ${causeOf(error)}.`);
}
