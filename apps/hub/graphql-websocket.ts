import type { Server } from 'node:http';
import {
  type DocumentNode,
  execute,
  type ExecutionArgs,
  type ExecutionResult,
  GraphQLError,
  type GraphQLSchema,
  locatedError,
  subscribe,
  validate,
} from 'graphql';
import { useServer } from 'graphql-ws/use/ws';
import type { Logger } from 'pino';
import { WebSocketServer } from 'ws';
import { type AccessTokens, tokenExpired } from '#identity';
import { asRefusal, LIMITS, SpineError } from '#protocol';
import type { Calls, OpenCall } from './calls.js';
import { readDocument } from './documents.js';
import { GRAPHQL_PATH } from './graphql-http.js';
import { formatRefusal } from './refusal.js';

/** How long a socket without a valid token stays open, so that its operations can be told why they are refused. */
const LINGER_MS = 5000;
const FORBIDDEN_CLOSE_CODE = 4403;

interface Operation {
  call: OpenCall;
  /** Resolves once the operation has sent all that it ever will. */
  finished: Promise<void>;
  finish(): void;
}

interface SocketState extends Record<PropertyKey, unknown> {
  operations: Map<string, Operation>;
  closeTimer: NodeJS.Timeout;
}

/** Mounted by hand, because Nest's own mounting leaves the size of a frame at 100 MiB. */
export function graphqlOverWebSocket(
  server: Server,
  schema: GraphQLSchema,
  { tokens, calls, logger }: { tokens: AccessTokens; calls: Calls; logger: Logger },
): { close(): void } {
  const sockets = new WebSocketServer({ noServer: true, path: GRAPHQL_PATH, maxPayload: LIMITS.requestBytes.max });
  server.on('upgrade', (request, socket, head) => {
    sockets.handleUpgrade(request, socket, head, (client) => sockets.emit('connection', client, request));
  });
  const lifeLeftMs = ({ expiresAtMs }: { expiresAtMs: number }): number => expiresAtMs - tokens.settings.nowMs();
  const finish = ({ extra }: { extra: Partial<SocketState> }, id: string): void => extra.operations?.get(id)?.finish();

  useServer<Record<string, unknown>, SocketState>(
    {
      isProd: true,
      onConnect: async ({ connectionParams, extra }) => {
        const caller = await tokens.authenticate(connectionParams?.authorization).catch(asRefusal);
        const openForMs = (caller instanceof SpineError ? 0 : lifeLeftMs(caller)) + LINGER_MS;
        extra.operations = new Map();
        extra.closeTimer = setTimeout(
          () => extra.socket.close(FORBIDDEN_CLOSE_CODE, 'No valid token'),
          openForMs,
        ).unref();
      },
      onClose: ({ extra }) => {
        clearTimeout(extra.closeTimer);
        for (const operation of extra.operations?.values() ?? []) operation.finish();
      },
      onSubscribe: async ({ connectionParams, extra }, id, { query, variables, operationName }) => {
        let document: DocumentNode;
        let call: OpenCall;
        try {
          const caller = await tokens.authenticate(connectionParams?.authorization);
          document = readDocument(query);
          const errors = validate(schema, document);
          if (errors.length > 0) return errors;
          call = calls.open(caller);
        } catch (error) {
          return [locatedError(error, undefined)];
        }
        track(extra.operations, id, call);
        return { schema, document, variableValues: variables, operationName, contextValue: call };
      },
      execute: (args: ExecutionArgs) => asStream(execute(args), args.contextValue as OpenCall),
      subscribe: async (args: ExecutionArgs) => {
        const call = args.contextValue as OpenCall;
        const result = await subscribe(args).catch(refuseEmptySelection);
        return Symbol.asyncIterator in result ? boundToCall(result, call, lifeLeftMs(call.caller)) : result;
      },
      // A client that ends a subscription and then pings knows, at the pong, that no more leases are on their way to it.
      onPing: async ({ extra }) => {
        const ending = [...(extra.operations?.values() ?? [])].filter(({ call }) => call.signal.aborted);
        await Promise.all(ending.map(({ finished }) => finished));
      },
      onNext: (_context, _id, _payload, _args, { data, errors }) => ({
        data,
        errors: errors?.map((error) => formatRefusal(error, logger)),
      }),
      onError: (context, id, _payload, errors) => {
        finish(context, id);
        return errors.map((error) => formatRefusal(error, logger));
      },
      onComplete: finish,
    },
    sockets,
  );
  // A bad frame is the client's fault, and ws has closed the socket for it. graphql-ws would print a stack trace.
  sockets.on('connection', (client) => {
    client.removeAllListeners('error').on('error', (error) => logger.debug({ err: error }, 'A WebSocket failed'));
  });

  return {
    close: () => {
      for (const client of sockets.clients) client.terminate();
      sockets.close();
    },
  };
}

/** graphql-js reports every other fault in its result, and trips over a subscription whose one field is skipped. */
function refuseEmptySelection(error: unknown): ExecutionResult {
  if (!(error instanceof TypeError)) throw error;
  return {
    errors: [new GraphQLError('A subscription must select one field, and @skip or @include has left it none.')],
  };
}

function track(operations: Map<string, Operation> | undefined, id: string, call: OpenCall): void {
  let resolve = (): void => {};
  const finished = new Promise<void>((settle) => (resolve = settle));
  const finish = (): void => {
    operations?.delete(id);
    call.end();
    resolve();
  };
  // A client may reuse an id as soon as it has ended the operation that had it.
  operations?.get(id)?.finish();
  operations?.set(id, { call, finished, finish });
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
  let reason: SpineError | undefined = new SpineError('UNAVAILABLE', 'The hub is stopping. Subscribe again.');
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
