// A2A's JSON-RPC binding. The library reads and writes the messages; its ways of serving them need Express.
import { A2A_PROTOCOL_VERSION, formatSSEErrorEvent, formatSSEEvent, SSE_HEADERS } from '@a2a-js/sdk';
import { VersionNotSupportedError } from '@a2a-js/sdk/errors';
import { type A2ARequestHandler, JsonRpcTransportHandler, ServerCallContext } from '@a2a-js/sdk/server';
import { z } from 'zod';
import type { Delegate } from '#gateway';
import { issuesOf, quote, refusalWithIssues } from '#protocol';
import type { Signer } from './card.js';
import { Endpoint, noPushes } from './endpoint.js';
import { faultOf } from './fault.js';
import type { Offer } from './offer.js';

/** Below the idle timeout of most proxies. */
const KEEP_ALIVE_MS = 20_000;

const partSchema = z
  .looseObject({ text: z.string().nullish() })
  .refine(
    (part) => ['text', 'data', 'raw', 'url'].filter((kind) => part[kind] != null).length === 1,
    'must have exactly one of text, data, raw and url',
  );
const idSchema = z.string().nullish();

/** What the library would not refuse: it makes text of any value, and keeps one of a part's contents. */
const callSchema = z.object({
  params: z
    .object({
      message: z
        .object({ messageId: idSchema, contextId: idSchema, taskId: idSchema, parts: z.array(partSchema) })
        .optional(),
    })
    .nullish(),
});

interface Request {
  delegate: Delegate;
  offer: () => Promise<Offer>;
  signer: Signer;
  /** The `A2A-Version` that it came with. */
  version: string | undefined;
  body: unknown;
}

export type Answer = { status: number; headers: Record<string, string> } & (
  | { body: object }
  | { frames: AsyncIterable<string> }
);

/** It never throws. A stream begins with its first event, so a refusal before that is an ordinary response. */
export async function answerCall({ delegate, offer, signer, version, body }: Request): Promise<Answer> {
  const { id } = (body ?? {}) as { id?: unknown };
  const envelope = { jsonrpc: '2.0', id: typeof id === 'string' || typeof id === 'number' ? id : null };
  try {
    requireVersion(version);
    const outcome = await dispatch(new Endpoint(delegate, await offer(), signer), body);
    if (!(Symbol.asyncIterator in outcome)) return { status: 200, headers: {}, body: outcome };
    const events = outcome as AsyncGenerator<object>;
    const lastWord = (thrown: unknown): object => ({ ...envelope, error: faultOf(thrown, delegate).error });
    return { status: 200, headers: SSE_HEADERS, frames: framesOf(await events.next(), events, lastWord) };
  } catch (thrown) {
    const { error, ...head } = faultOf(thrown, delegate);
    return { ...head, body: { ...envelope, error } };
  }
}

function requireVersion(version: string | undefined): void {
  if (version?.split('.').slice(0, 2).join('.') === A2A_PROTOCOL_VERSION) return;
  const given = version ? quote(version) : 'none, which means 0.3';
  throw new VersionNotSupportedError(`\`A2A-Version\` must be ${A2A_PROTOCOL_VERSION}, and this call has ${given}.`);
}

/** Throws what the endpoint threw. The library would make an answer of it, with a fault's own words and no details. */
async function dispatch(endpoint: Endpoint, body: unknown): Promise<object> {
  let operation: Promise<unknown> | undefined;
  const noting = <T>(begun: Promise<T>): Promise<T> => (operation = begun);
  const refusePush = (): Promise<never> => Promise.reject(noPushes());
  const handler: A2ARequestHandler = {
    getAgentCard: () => noting(endpoint.card()),
    getAuthenticatedExtendedAgentCard: () => noting(endpoint.card()),
    sendMessage: (request) => noting(endpoint.send(request)),
    sendMessageStream: (request) => endpoint.stream(request),
    resubscribe: ({ id }) => endpoint.subscribe(id),
    getTask: ({ id, historyLength }) => noting(endpoint.get(id, historyLength)),
    listTasks: (request) => noting(endpoint.list(request)),
    cancelTask: ({ id }) => noting(endpoint.cancel(id)),
    createTaskPushNotificationConfig: refusePush,
    getTaskPushNotificationConfig: refusePush,
    listTaskPushNotificationConfigs: refusePush,
    deleteTaskPushNotificationConfig: refusePush,
  };
  const { error } = callSchema.safeParse(body);
  if (error) throw refusalWithIssues('BAD_REQUEST', 'The call is wrong', issuesOf(error));
  const outcome = await new JsonRpcTransportHandler(handler).handle(
    body as Record<string, unknown>,
    new ServerCallContext(),
  );
  await operation;
  return outcome;
}

async function* framesOf(
  first: IteratorResult<object>,
  events: AsyncGenerator<object>,
  lastWord: (thrown: unknown) => object,
): AsyncGenerator<string> {
  try {
    for (let event = first; !event.done;) {
      yield formatSSEEvent(event.value);
      const next = events.next();
      while (!(await settlesWithin(KEEP_ALIVE_MS, next))) yield ':\n\n';
      event = await next;
    }
  } catch (thrown) {
    yield formatSSEErrorEvent(lastWord(thrown));
  }
}

function settlesWithin(limitMs: number, work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, limitMs, false);
    const settled = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    work.then(settled, settled);
  });
}
