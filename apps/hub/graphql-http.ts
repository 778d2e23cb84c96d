import type { IncomingMessage } from 'node:http';
import { AbstractGraphQLDriver, type GqlModuleOptions } from '@nestjs/graphql';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import { execute, type ExecutionResult, type GraphQLSchema, locatedError, OperationTypeNode } from 'graphql';
import type { Logger } from 'pino';
import { z } from 'zod';
import type { Call } from '#identity';
import { issuesOf, refusalWithIssues, SpineError } from '#protocol';
import { typeDefs } from './capabilities.js';
import { readOperation } from './documents.js';
import { GRAPHQL_PATH, type HttpGate } from './http-gate.js';
import { formatRefusal } from './refusal.js';
import { scalars } from './scalars.js';

const requestSchema = z.object({
  query: z.string(),
  operationName: z.string().nullish(),
  variables: z
    .custom<Record<string, unknown>>((value) => typeof value === 'object' && !Array.isArray(value), 'must be an object')
    .nullish(),
});

interface Request {
  method: string;
  raw: IncomingMessage;
  body: unknown;
  query: unknown;
}

interface Options extends GqlModuleOptions {
  gate: HttpGate;
  logger: Logger;
}

export function graphqlOverHttp(gate: HttpGate, logger: Logger): Options {
  return { driver: HttpDriver, path: GRAPHQL_PATH, typeDefs, resolvers: scalars, gate, logger };
}

/** Limits, authorisation and errors are the same on every transport, so a GraphQL server would only add its own cost. */
class HttpDriver extends AbstractGraphQLDriver<Options> {
  async start({ schema, gate, logger }: Options): Promise<void> {
    if (!schema) throw new Error('Nest has built no schema.');
    (this.httpAdapterHost.httpAdapter as FastifyAdapter).getInstance().route({
      url: GRAPHQL_PATH,
      method: ['GET', 'POST'],
      handler: async (request, reply) => {
        const { data, errors } = await run(schema, request, gate.callOf(request.raw)).catch(asResult);
        // Only an operation that has begun to execute has data, even if that is null.
        reply.status(data === undefined ? 400 : 200);
        return { errors: errors?.map((error) => formatRefusal(error, logger)), data };
      },
    });
  }

  async stop(): Promise<void> {}
}

async function run(
  schema: GraphQLSchema,
  { method, body, query: search }: Request,
  call: Call,
): Promise<ExecutionResult> {
  const request = requestSchema.safeParse(method === 'POST' ? body : withParsedVariables(search));
  if (!request.success) throw refusalWithIssues('BAD_REQUEST', 'The request is not GraphQL', issuesOf(request.error));
  const { query, operationName, variables } = request.data;

  const read = readOperation(schema, query, operationName);
  if ('errors' in read) return read;
  if (read.type === OperationTypeNode.SUBSCRIPTION) {
    throw new SpineError('BAD_REQUEST', `A subscription needs a WebSocket. Open one at ${GRAPHQL_PATH}.`);
  }
  if (read.type === OperationTypeNode.MUTATION && method !== 'POST') {
    throw new SpineError('BAD_REQUEST', 'A mutation needs a POST.');
  }
  return execute({ schema, document: read.document, operationName, variableValues: variables, contextValue: call });
}

/** In a URL they are JSON text. Where that is broken it stays text, and is refused as such. */
function withParsedVariables(search: unknown): unknown {
  const { variables, ...rest } = search as { variables?: string };
  try {
    return { ...rest, variables: JSON.parse(variables ?? 'null') as unknown };
  } catch {
    return search;
  }
}

function asResult(error: unknown): ExecutionResult {
  return { errors: [locatedError(error, undefined)] };
}
