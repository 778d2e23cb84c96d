import { getOperationAST, OperationTypeNode, parse } from 'graphql';
import { createClient } from 'graphql-ws';
import { messageOf } from '../api/http.js';
import { type Operation, send } from '../api/request.js';
import { bearer, forgetToken } from '../api/session.js';

/** Each result of what was typed: one, or for a subscription all until `signal` aborts. */
export async function* execute(query: string, variablesText: string, signal: AbortSignal): AsyncGenerator {
  const operation = { query, variables: parseVariables(variablesText) };
  if (isSubscription(query)) yield* subscribe(operation, signal);
  else yield await send(operation, signal);
}

function parseVariables(text: string): Record<string, unknown> | undefined {
  try {
    return text.trim() === '' ? undefined : (JSON.parse(text) as Record<string, unknown>);
  } catch (error) {
    throw new Error(`The variables are not JSON: ${messageOf(error)}`, { cause: error });
  }
}

/** What cannot be parsed is left for the hub to explain. */
function isSubscription(query: string): boolean {
  try {
    return getOperationAST(parse(query))?.operation === OperationTypeNode.SUBSCRIPTION;
  } catch {
    return false;
  }
}

async function* subscribe(operation: Operation, signal: AbortSignal): AsyncGenerator {
  // A socket lasts only as long as the token that it opened with.
  forgetToken();
  const client = createClient({
    url: new URL('graphql', document.baseURI).href.replace(/^http/, 'ws'),
    connectionParams: { authorization: await bearer() },
    retryAttempts: 0,
  });
  const results = client.iterate(operation);
  signal.addEventListener('abort', () => void results.return?.());
  try {
    if (!signal.aborted) yield* results;
  } catch (error) {
    if (!Array.isArray(error))
      throw new Error(`The connection closed. ${error instanceof CloseEvent ? error.reason : ''}`, { cause: error });
    yield { errors: error };
  } finally {
    await Promise.resolve(client.dispose()).catch(() => {});
  }
}
