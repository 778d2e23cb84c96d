// The A2A agent behind a bridge: its card, its credential, and the calls that are made of it.
import {
  AgentCard,
  ListTasksRequest,
  type Message,
  SendMessageRequest,
  type StreamResponse,
  type Task,
} from '@a2a-js/sdk';
import {
  type Client,
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from '@a2a-js/sdk/client';
import {
  ContentTypeNotSupportedError,
  ExtensionSupportRequiredError,
  isJsonRpcError,
  RequestMalformedError,
  UnsupportedOperationError,
  VersionNotSupportedError,
} from '@a2a-js/sdk/errors';
import { causeOf } from '#protocol';

const BINDINGS = ['JSONRPC', 'HTTP+JSON'];
const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'EHOSTUNREACH', 'UND_ERR_CONNECT_TIMEOUT'];
/** Not 503, which a proxy also gives for a request that it has passed on. */
const TURNED_AWAY = [401, 403, 429];
const REFUSALS = [
  RequestMalformedError,
  ContentTypeNotSupportedError,
  UnsupportedOperationError,
  ExtensionSupportRequiredError,
  VersionNotSupportedError,
];
const CALL_TIMEOUT_MS = 30_000;
const METHOD_NOT_FOUND = -32601;
const SEARCH = { pages: 10, pageSize: 100 };

type Credential = () => string | undefined;
export type Events = AsyncGenerator<StreamResponse, void, undefined>;

/** The request is known not to have reached the agent. */
export class NotTaken extends Error {}

/** Whether the agent has turned a message down, and would do so again. */
export function isRefusal(error: unknown): error is Error {
  return REFUSALS.some((kind) => error instanceof kind);
}

export class Remote {
  private constructor(
    private readonly client: Client,
    private readonly card: AgentCard,
    readonly url: string,
  ) {}

  static async at(cardUrl: URL, credential: Credential): Promise<Remote> {
    const legacyCompat = { enabled: true };
    const card = await readCard(cardUrl, credential);
    const endpoint = card.supportedInterfaces.find(({ protocolBinding }) => BINDINGS.includes(protocolBinding));
    if (!endpoint) throw new Error(`The card at ${cardUrl.href} offers no ${BINDINGS.join(' or ')} interface.`);
    const origin = URL.parse(endpoint.url)?.origin;
    if (credential() !== undefined && origin !== cardUrl.origin) {
      throw new Error(
        `The card names ${endpoint.url}, and the credential goes only to ${cardUrl.origin}. Give the agent's address as its card has it.`,
      );
    }
    const options = { fetchImpl: fetchWith(credential, card), legacyCompat };
    const factory = new ClientFactory({
      transports: [new JsonRpcTransportFactory(options), new RestTransportFactory(options)],
      cardResolver: { resolve: async () => ({ ...card, supportedInterfaces: [endpoint] }) },
    });
    return new Remote(await factory.createFromUrl(cardUrl.href), card, endpoint.url);
  }

  get name(): string {
    return this.card.name;
  }

  get takesJson(): boolean {
    const modes = [...this.card.defaultInputModes, ...this.card.skills.flatMap(({ inputModes }) => inputModes)];
    return modes.some((mode) => /[/+]json\b|^\*\/\*$/i.test(mode));
  }

  /** The first event is the task, or a message that is the whole answer. More follow only from an agent that streams. */
  async *send(message: Message, signal: AbortSignal, headers: Record<string, string> = {}): Events {
    const options = { signal, serviceParameters: headers };
    const request = { ...SendMessageRequest.fromJSON({ configuration: { returnImmediately: true } }), message };
    if (this.card.capabilities?.streaming) return yield* this.client.sendMessageStream(request, options);
    const result = await this.client.sendMessage(request, options);
    yield { payload: 'messageId' in result ? { $case: 'message', value: result } : { $case: 'task', value: result } };
  }

  async *subscribe(id: string, signal: AbortSignal): Events {
    if (this.card.capabilities?.streaming) yield* this.client.resubscribeTask({ tenant: '', id }, { signal });
  }

  get(id: string): Promise<Task> {
    return this.client.getTask({ tenant: '', id }, limited());
  }

  async cancel(id: string): Promise<void> {
    await this.client.cancelTask({ tenant: '', id, metadata: undefined }, limited());
  }

  /** The task that a message started, if it is among the latest that the agent lists. */
  async startedBy(messageId: string): Promise<Task | undefined> {
    try {
      for (let page = 0, pageToken = ''; page < SEARCH.pages && (page === 0 || pageToken !== ''); page++) {
        const request = ListTasksRequest.fromJSON({ pageSize: SEARCH.pageSize, pageToken, historyLength: 10_000 });
        const { tasks, nextPageToken } = await this.client.listTasks(request, limited());
        const found = tasks.find(({ history }) => history.some((message) => message.messageId === messageId));
        if (found) return found;
        pageToken = nextPageToken;
      }
    } catch (error) {
      const cannotList = isRefusal(error) || (isJsonRpcError(error) && error.envelopeCode === METHOD_NOT_FOUND);
      if (!cannotList) throw error;
    }
    return undefined;
  }
}

function limited(): { signal: AbortSignal } {
  return { signal: AbortSignal.timeout(CALL_TIMEOUT_MS) };
}

async function readCard(url: URL, credential: Credential): Promise<AgentCard> {
  const call = fetchWith(credential);
  const resolver = new DefaultAgentCardResolver({
    fetchImpl: (input, init) => call(input, { ...init, ...limited() }),
    legacyCompat: { enabled: true },
  });
  try {
    const card = await resolver.resolve(url.href, '');
    // The resolver leaves a card with no security schemes as it came, without its empty lists.
    const { securitySchemes = {} } = card as Partial<AgentCard>;
    return { ...AgentCard.fromJSON(card), securitySchemes };
  } catch (error) {
    throw new Error(`Cannot read an agent card at ${url.href}: ${causeOf(error)}`, { cause: error });
  }
}

function fetchWith(credential: Credential, card?: AgentCard): typeof fetch {
  return async (input, init) => {
    const headers = new Headers(init?.headers);
    const secret = credential();
    if (secret !== undefined) headers.set(...headerFor(secret, card));
    // A redirect would carry an API key to wherever it points. Not `error`: with that, Node 20 can lose the abort signal.
    const redirect = secret === undefined ? 'follow' : 'manual';
    const response = await fetch(input, { ...init, headers, redirect }).catch((error: unknown) => {
      const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
      if (!cause) throw error;
      throw new (NEVER_CONNECTED.includes(cause.code ?? '') ? NotTaken : Error)(causeOf(cause), { cause });
    });
    const isRedirect = response.status >= 300 && response.status < 400;
    if (isRedirect) throw new NotTaken('it answered with a redirect, which a credential does not follow');
    if (!TURNED_AWAY.includes(response.status)) return response;
    await response.body?.cancel();
    const advice =
      response.status === 429 ? '' : `, so it ${secret === undefined ? 'needs a' : 'refuses the'} credential`;
    throw new NotTaken(`it answered with status ${response.status}${advice}`);
  };
}

/** By the card's first scheme that takes a secret in a header, and otherwise as a bearer token. */
function headerFor(secret: string, card: AgentCard | undefined): [name: string, value: string] {
  for (const { scheme } of Object.values(card?.securitySchemes ?? {})) {
    if (scheme?.$case === 'apiKeySecurityScheme' && scheme.value.location === 'header') {
      return [scheme.value.name, secret];
    }
    if (scheme?.$case === 'httpAuthSecurityScheme' && scheme.value.scheme.toLowerCase() === 'basic') {
      return ['authorization', `Basic ${Buffer.from(secret).toString('base64')}`];
    }
    if (scheme?.$case === 'httpAuthSecurityScheme' || scheme?.$case === 'oauth2SecurityScheme') break;
  }
  return ['authorization', `Bearer ${secret}`];
}
