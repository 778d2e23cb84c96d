import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { type ApolloServerPlugin, HeaderMap } from '@apollo/server';
import { ApolloDriver, type ApolloDriverConfig } from '@nestjs/apollo';
import { GraphQLError, OperationTypeNode } from 'graphql';
import type { Logger } from 'pino';
import type { AccessTokens, Call } from '#identity';
import { asRefusal, LIMITS, SpineError } from '#protocol';
import type { Calls } from './calls.js';
import { typeDefs } from './capabilities.js';
import { readDocument } from './documents.js';
import { formatRefusal } from './refusal.js';
import { scalars } from './scalars.js';

export const GRAPHQL_PATH = '/graphql';

/** Nest refuses them too, but with an error that does not pass through `formatError`. */
const refuseSubscriptions: ApolloServerPlugin = {
  requestDidStart: async () => ({
    didResolveOperation: async ({ operation }) => {
      if (operation?.operation !== OperationTypeNode.SUBSCRIPTION) return;
      const refusal = new SpineError('BAD_REQUEST', `A subscription needs a WebSocket. Open one at ${GRAPHQL_PATH}.`);
      throw new GraphQLError(refusal.message, { originalError: refusal, extensions: { http: { status: 400 } } });
    },
  }),
};

interface Request {
  method: string;
  headers: IncomingHttpHeaders;
  body?: { query?: unknown } | null;
  query?: { query?: unknown };
}

/** Apollo has no step between parsing and validation that may refuse. Any other fault is left for it to report. */
function requireWithinLimits({ method, body, query: search }: Request): void {
  const query = (method === 'POST' ? body : search)?.query;
  try {
    if (typeof query === 'string') readDocument(query);
  } catch (error) {
    if (!(error instanceof SpineError)) return;
    throw new GraphQLError(error.message, { originalError: error, extensions: { http: { status: 400 } } });
  }
}

/** Each default that depends on NODE_ENV, loads from elsewhere or reports to elsewhere is set here. */
export function graphqlOverHttp(tokens: AccessTokens, calls: Calls, logger: Logger): ApolloDriverConfig {
  return {
    driver: ApolloDriver,
    path: GRAPHQL_PATH,
    typeDefs,
    resolvers: scalars,
    graphiql: false,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    persistedQueries: false,
    autoTransformHttpErrors: false,
    parseOptions: { maxTokens: LIMITS.queryTokens.max },
    logger,
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      refuseSubscriptions,
    ],
    formatError: (_, error) => formatRefusal(error, logger),
    context: async (request: Request, reply: { raw: ServerResponse }): Promise<Call> => {
      const caller = await tokens.authenticate(request.headers.authorization).catch((error: unknown) => {
        const http = { status: 401, headers: new HeaderMap([['www-authenticate', 'Bearer']]) };
        throw new GraphQLError('Unauthenticated', { originalError: asRefusal(error), extensions: { http } });
      });
      requireWithinLimits(request);
      const call = calls.open(caller);
      if (reply.raw.closed) call.end();
      else reply.raw.once('close', call.end);
      return call;
    },
  };
}
