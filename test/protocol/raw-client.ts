// A client written from the protocol alone. It shares no code with the hub or the SDK, so it cannot share a mistake.
import { type Client, createClient } from 'graphql-ws';
import WebSocket from 'ws';
import {
  type Draft,
  idOf,
  type KeyFile,
  makeAssertion,
  makeMessage,
  makeSeal,
  type Members,
  type Message,
  nameOf,
} from './raw-wire.js';

export interface Answer {
  data?: any;
  errors?: readonly { message: string; path?: readonly (string | number)[] | undefined; extensions?: any }[];
}

export interface Delivery {
  lease: string;
  attempt: number;
  leaseExpiresAt: string;
  message: Message & { id: string; sender: string; contract: string; admittedAt: string; sealId: string; seal: string };
}

export class Refusal extends Error {
  readonly code: string;
  readonly retryable: boolean;
  readonly details: any;

  constructor({ message, extensions }: NonNullable<Answer['errors']>[number]) {
    super(message);
    this.code = extensions?.code;
    this.retryable = extensions?.retryable;
    this.details = extensions?.details;
  }
}

export const BATCH = `{
  deliveries { lease attempt leaseExpiresAt message { id sender contract admittedAt header body salt sealId seal } }
  seals { id token }
}`;

export const PUBLISH = `mutation ($seal: String!, $messages: [MessageInput!]!, $lease: ID) {
  publish(seal: $seal, messages: $messages, lease: $lease) { id position duplicate }
}`;

/** The one field of an answer. A refused item of a list becomes its `Refusal`, and any other refusal is thrown. */
export function resultOf({ data, errors = [] }: Answer): any {
  const [result] = Object.values<any>(data ?? {});
  for (const error of errors) {
    const index = error.path?.[1];
    if (typeof index !== 'number' || result?.[index] !== null) throw new Refusal(error);
    result[index] = new Refusal(error);
  }
  return result;
}

/** Each item's code, or `ok`. */
export const codesOf = (items: unknown[]) => items.map((item) => (item instanceof Refusal ? item.code : 'ok'));

export async function metadataOf(url: string): Promise<any> {
  return (await fetch(`${url}/.well-known/oauth-authorization-server`)).json();
}

export async function requestToken(url: string, assertion: string, form: Record<string, string> = {}) {
  const response = await fetch(`${url}/oauth/token`, {
    method: 'POST',
    body: new URLSearchParams({
      grant_type: 'client_credentials',
      client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
      client_assertion: assertion,
      ...form,
    }),
  });
  return { status: response.status, headers: response.headers, body: (await response.json()) as Record<string, any> };
}

export async function post(url: string, token: string | undefined, body: string): Promise<Answer & { status: number }> {
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(`${url}/graphql`, { method: 'POST', headers, body });
  return { status: response.status, ...((await response.json()) as Answer) };
}

export function openSocket(url: string, token: string): Client {
  return createClient({
    url: `${url.replace(/^http/, 'ws')}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: { authorization: `Bearer ${token}` },
    lazy: false,
    onNonLazyError: () => {},
    retryAttempts: 0,
  });
}

export class RawClient {
  readonly name: string;

  constructor(
    readonly url: string,
    readonly key: KeyFile,
    readonly token: string,
    readonly origin: string,
    /** With a socket, queries and mutations go over it too. */
    readonly socket?: Client,
  ) {
    this.name = nameOf(key);
  }

  static async signIn(url: string, key: KeyFile, scope?: string): Promise<RawClient> {
    const assertion = makeAssertion(key, (await metadataOf(url)).issuer);
    const { body } = await requestToken(url, assertion, scope === undefined ? {} : { scope });
    if (body.error) throw new Error(`${body.error}: ${body.error_description}`);
    const { origin } = resultOf(await post(url, body.access_token, '{"query":"{ namespace { origin } }"}'));
    return new RawClient(url, key, body.access_token, origin);
  }

  overSocket(): RawClient {
    return new RawClient(this.url, this.key, this.token, this.origin, openSocket(this.url, this.token));
  }

  async request(query: string, variables: Members = {}): Promise<Answer> {
    if (!this.socket) return post(this.url, this.token, JSON.stringify({ query, variables }));
    const stream = this.subscribe(query, variables);
    return stream.answer().finally(stream.stop);
  }

  async ask(query: string, variables: Members = {}): Promise<any> {
    return resultOf(await this.request(query, variables));
  }

  subscribe(query: string, variables: Members = {}) {
    const results = this.socket!.iterate({ query, variables });
    // The protocol's `error` message, which ends an operation, reaches us as a thrown list.
    const answer = (): Promise<Answer> =>
      results.next().then(
        ({ value }) => value,
        (errors) => (Array.isArray(errors) ? { errors } : Promise.reject(errors)),
      );
    return { answer, next: async () => resultOf(await answer()), stop: () => void results.return?.() };
  }

  compose(draft: Draft): Message {
    return makeMessage(this.name, draft);
  }

  seal(messages: Message[], claims?: Members, header?: Members): string {
    return makeSeal(this.key, this.origin, messages, claims, header);
  }

  publish(messages: Message[], seal = this.seal(messages), lease?: string): Promise<any[]> {
    return this.ask(PUBLISH, { seal, messages, lease });
  }

  /** Publishes one message, and returns its id or throws its refusal. */
  async send(draft: Draft, lease?: string): Promise<string> {
    const message = this.compose(draft);
    const [receipt] = await this.publish([message], undefined, lease);
    if (receipt instanceof Refusal) throw receipt;
    return idOf(message);
  }

  async claim(request: { max?: number; waitMs?: number; contracts?: string[] } = {}): Promise<Delivery[]> {
    const query = `mutation ($max: Int! = 100, $waitMs: Int! = 0, $contracts: [String!]) {
      claim(max: $max, waitMs: $waitMs, contracts: $contracts) ${BATCH}
    }`;
    return (await this.ask(query, request)).deliveries;
  }

  /** Waits for one delivery. */
  async take(): Promise<Delivery> {
    const [delivery] = await this.claim({ max: 1, waitMs: 60_000 });
    if (!delivery) throw new Error(`Nothing was delivered to ${this.name}.`);
    return delivery;
  }

  ack(acks: { lease: string; outputs?: Message[]; writes?: Members[] }[], seals = this.sealsFor(acks)): Promise<any[]> {
    const query = `mutation ($acks: [AckInput!]!, $seals: [String!]) {
      ack(acks: $acks, seals: $seals) { lease outputs { id position duplicate } }
    }`;
    return this.ask(query, { acks: acks.map(({ lease, outputs, writes }) => ({ lease, outputs, writes })), seals });
  }

  /** Acks with outputs that have the handled message as their parent, and returns their ids or throws the refusal. */
  async finish({ lease, message }: Delivery, ...drafts: Draft[]): Promise<string[]> {
    const outputs = drafts.map((draft) => this.compose({ parents: [message.id], ...draft }));
    const [acked] = await this.ack([{ lease, outputs }]);
    if (acked instanceof Refusal) throw acked;
    return outputs.map(idOf);
  }

  /** Calls a mutation with these arguments, which are written into the query as GraphQL reads them. */
  mutate(field: string, args: Members, selection = ''): Promise<any> {
    const given = Object.entries(args).filter(([, value]) => value !== undefined);
    const list = given.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join(', ');
    return this.ask(`mutation { ${field}(${list}) ${selection} }`);
  }

  nack(lease: string, reason: string, retry?: boolean): Promise<boolean> {
    const query = `mutation ($lease: ID!, $reason: String!, $retry: Boolean! = true) {
      nack(lease: $lease, reason: $reason, retry: $retry)
    }`;
    return this.ask(query, { lease, reason, retry });
  }

  extend(leases: string[]): Promise<any[]> {
    return this.ask('mutation ($leases: [ID!]!) { extend(leases: $leases) }', { leases });
  }

  release(leases: string[]): Promise<any[]> {
    return this.ask('mutation ($leases: [ID!]!) { release(leases: $leases) }', { leases });
  }

  apply(manifest: unknown, override?: string): Promise<{ position: string; warnings: string[] }> {
    return this.ask(
      'mutation ($manifest: JSON!, $override: String) { apply(manifest: $manifest, override: $override) { position warnings } }',
      { manifest, override },
    );
  }

  async position(): Promise<string> {
    return (await this.ask('{ namespace { position } }')).position;
  }

  message(id: string, fields = 'id header body salt'): Promise<any> {
    return this.ask(`query ($id: ID!) { message(id: $id) { ${fields} } }`, { id });
  }

  async statusOf(id: string): Promise<{ reader: string | null; state: string; attempts: number }[]> {
    return (await this.message(id, 'deliveries { reader state attempts }')).deliveries;
  }

  /** `args` is GraphQL, such as `first: 2`. */
  deadLetters(args = 'first: 100'): Promise<any[]> {
    return this.ask(`{ deadLetters(${args}) { id message { id sender } reader reason attempts detail } }`);
  }

  events(args = 'first: 1000'): Promise<{ position: string; type: string; at: string; actor: string; data: any }[]> {
    return this.ask(`{ events(${args}) { position type at actor data } }`);
  }

  private sealsFor(acks: { outputs?: Message[] }[]): string[] {
    const outputs = acks.flatMap((ack) => ack.outputs ?? []);
    const count = Math.ceil(outputs.length / 128);
    return Array.from({ length: count }, (_, index) => this.seal(outputs.slice(index * 128, (index + 1) * 128)));
  }
}
