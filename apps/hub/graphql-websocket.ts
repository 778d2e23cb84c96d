import {
  execute,
  type ExecutionArgs,
  type ExecutionResult,
  GraphQLError,
  type GraphQLSchema,
  locatedError,
  subscribe,
} from 'graphql';
import { makeServer, type Server } from 'graphql-ws';
import type { Logger } from 'pino';
import { type AccessTokens, tokenExpired } from '#identity';
import { asRefusal, SpineError } from '#protocol';
import { hubStopping, type OpenCall } from './calls.js';
import type { ClientSocket } from './client-socket.js';
import { readOperation } from './documents.js';
import { formatRefusal } from './refusal.js';

/** The protocol `graphql-transport-ws`, for any number of sockets. */
export function graphqlOverWebSocket(
  schema: GraphQLSchema,
  tokens: AccessTokens,
  logger: Logger,
): Server<ClientSocket> {
  const lifeLeftMs = ({ expiresAtMs }: { expiresAtMs: number }): number => expiresAtMs - tokens.settings.nowMs();

  return makeServer<Record<string, unknown>, ClientSocket>({
    onConnect: async ({ connectionParams, extra: socket }) => {
      const caller = await tokens.authenticate(connectionParams?.authorization).catch(asRefusal);
      if (!(caller instanceof SpineError)) socket.admit(caller, lifeLeftMs(caller));
    },
    onSubscribe: async ({ connectionParams, extra: socket }, id, { query, variables, operationName }) => {
      // Read now, since other frames arrive during the wait.
      const { frameBytes } = socket;
      try {
        const caller = await tokens.authenticate(connectionParams?.authorization);
        // graphql-ws would refuse a wrong `operationName` too, but would not tell us of its end if the client had left.
        const read = readOperation(schema, query, operationName);
        if ('errors' in read) return read.errors;
        const call = socket.begin(id, caller, frameBytes);
        return { schema, document: read.document, variableValues: variables, operationName, contextValue: call };
      } catch (error) {
        return [locatedError(error, undefined)];
      }
    },
    execute: (args: ExecutionArgs) => asStream(execute(args), args.contextValue as OpenCall),
    subscribe: async (args: ExecutionArgs) => {
      const call = args.contextValue as OpenCall;
      const result = await subscribe(args).catch(refuseEmptySelection);
      return Symbol.asyncIterator in result ? boundToCall(result, call, lifeLeftMs(call.caller)) : result;
    },
    // A client that ends a subscription and then pings knows, at the pong, that no more leases are on their way to it.
    onPing: ({ extra: socket }) => socket.endedOperationsFinished(),
    onNext: (_context, _id, _payload, _args, { data, errors }) => ({
      data,
      errors: errors?.map((error) => formatRefusal(error, logger)),
    }),
    onError: ({ extra: socket }, id, _payload, errors) => {
      socket.finish(id);
      return errors.map((error) => formatRefusal(error, logger));
    },
    onComplete: ({ extra: socket }, id) => socket.finish(id),
  });
}

/** graphql-js reports every other fault in its result, and trips over a subscription whose one field is skipped. */
function refuseEmptySelection(error: unknown): ExecutionResult {
  if (!(error instanceof TypeError)) throw error;
  return {
    errors: [new GraphQLError('A subscription must select one field, and @skip or @include has left it none.')],
  };
}

/** graphql-ws tells only a stream that its client has left, and a long poll must hear it, or it claims for nobody. */
function asStream(
  result: ExecutionResult | Promise<ExecutionResult>,
  call: OpenCall,
): AsyncGenerator<ExecutionResult, void, void> {
  const stream = (async function* () {
    yield await result;
  })();
  const leave = stream.return.bind(stream);
  stream.return = () => {
    call.end();
    return leave();
  };
  return stream;
}

/**
 * Ends a stream with an error when its token expires or the hub stops, and ends the call when the client leaves.
 * A generator that is waiting would not see `return` until its next result, which may never come.
 */
function boundToCall(
  stream: AsyncGenerator<ExecutionResult, void, void>,
  call: OpenCall,
  lifeLeftMs: number,
): AsyncGenerator<ExecutionResult, void, void> {
  let reason: SpineError | undefined = hubStopping();
  const endWith = (why: SpineError | undefined): void => {
    reason = why;
    call.end();
  };
  const expiry = setTimeout(() => endWith(tokenExpired()), lifeLeftMs);
  call.signal.addEventListener('abort', () => clearTimeout(expiry));
  if (call.signal.aborted) clearTimeout(expiry);

  const bound: AsyncGenerator<ExecutionResult, void, void> = {
    ...stream,
    [Symbol.asyncIterator]: () => bound,
    next: async () => {
      const result = await stream.next();
      // A stream that ends while its call is open has simply completed.
      if (result.done && call.signal.aborted && reason)
        throw new GraphQLError(reason.message, { originalError: reason });
      return result;
    },
    return: () => {
      endWith(undefined);
      return stream.return();
    },
  };
  return bound;
}
