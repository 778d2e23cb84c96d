import type { IncomingMessage } from 'node:http';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { ApolloServerPlugin } from '@apollo/server';
import { ApolloDriver, type ApolloDriverConfig } from '@nestjs/apollo';
import { GraphQLError, OperationTypeNode } from 'graphql';
import type { Logger } from 'pino';
import type { Call } from '#identity';
import { LIMITS, SpineError } from '#protocol';
import { typeDefs } from './capabilities.js';
import { readDocument } from './documents.js';
import { GRAPHQL_PATH, type HttpGate } from './http-gate.js';
import { apolloLogger } from './logger.js';
import { formatRefusal } from './refusal.js';
import { scalars } from './scalars.js';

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
  raw: IncomingMessage;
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
export function graphqlOverHttp(gate: HttpGate, logger: Logger): ApolloDriverConfig {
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
    stopOnTerminationSignals: false,
    logger: apolloLogger(logger),
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      refuseSubscriptions,
    ],
    formatError: (_, error) => formatRefusal(error, logger),
    context: async (request: Request): Promise<Call> => {
      requireWithinLimits(request);
      return gate.callOf(request.raw);
    },
  };
}
