import { isDeepStrictEqual } from 'node:util';
import type { Call, Caller } from '#identity';
import {
  asRefusal,
  type Body,
  contractName,
  type Header,
  LIMITS,
  quote,
  type Receipt,
  requireWithin,
  SpineError,
  type TraceContext,
  type WireMessage,
} from '#protocol';
import { dataOf, derivedUuid, type Result } from '#sdk';
import { compose, type Draft } from './draft.js';
import { traceContextOf } from './trace-context.js';

const PUBLISH = `mutation ($seal: String!, $messages: [MessageInput!]!, $lease: ID) {
  publish(seal: $seal, messages: $messages, lease: $lease) { id position duplicate }
}`;
const ACK = `mutation ($acks: [AckInput!]!, $seals: [String!]) {
  ack(acks: $acks, seals: $seals) { outputs { id position duplicate } }
}`;
const STORED = `query ($id: ID!) { message(id: $id) { header body erased } }`;

interface Stored {
  header: string;
  body: string | null;
  erased: boolean;
}

/** What a delegate needs of the hub that it runs in. */
export interface Host {
  /** Runs a query or a mutation as /graphql would for this call. */
  execute<Data>(call: Call, query: string, variables: object): Promise<Result<Data>>;
  /** One seal under the hub's key, in the caller's name. */
  seal(call: Call, headers: readonly string[]): Promise<string>;
  refusalFor(error: unknown): SpineError;
}

/** A claimed message, while its lease lasts. */
export interface Handling {
  lease: string;
  /** The id of the leased message. All that is sent has it as first parent, and inherits its business key and trace. */
  message: string;
}

interface Acknowledgement extends Handling {
  outputs?: readonly Draft[] | undefined;
  /** The answer to a task, under the contract that the task's own names as its `reply`. */
  reply?: Draft | undefined;
}

/** Acts for one caller during one call. It has no rights of its own, and every refusal is a thrown SpineError. */
export class Delegate {
  constructor(
    private readonly host: Host,
    private readonly call: Call,
    private readonly trace?: TraceContext,
  ) {}

  get caller(): Caller {
    return this.call.caller;
  }

  /** Aborts once the caller has left or the hub is stopping. From then on nothing waits, so a loop must end. */
  get signal(): AbortSignal {
    return this.call.signal;
  }

  /** A copy whose messages carry the trace context in `carrier`, such as HTTP's headers, if it has a valid one. */
  traced(carrier: Readonly<Record<string, unknown>> | undefined): Delegate {
    return new Delegate(this.host, this.call, traceContextOf(carrier) ?? this.trace);
  }

  /** Any query or mutation. */
  async request<Data>(query: string, variables: object = {}): Promise<Data> {
    return dataOf(await this.host.execute<Data>(this.call, query, variables));
  }

  /** The same `idempotencyKey` and contract name give one message, as they do in the SDKs. */
  async publish(draft: Draft, idempotencyKey?: string, under?: Handling): Promise<Receipt> {
    if (idempotencyKey === '') throw new SpineError('BAD_REQUEST', '`idempotencyKey` must not be empty.');
    const uuid = idempotencyKey && derivedUuid(['key', contractName(draft.contract), idempotencyKey]);
    const whole = under ? (await this.following(under))(draft) : { ...this.trace, ...draft };
    const message = compose(this.caller.name, whole, uuid);
    const [seal] = await this.seal([message]);
    const variables = { seal, messages: [message], lease: under?.lease };
    const outcome = await this.present<{ publish: [Receipt] }>(PUBLISH, variables).catch(asRefusal);
    if (!(outcome instanceof SpineError)) return outcome.publish[0];
    if (outcome.code !== 'ID_CONFLICT') throw outcome;

    const first = { ...(outcome.details.receipt as Receipt), duplicate: true };
    const stored = await this.stored(first.id);
    if (stored && isDeepStrictEqual(contentOf(stored), contentOf(stored.erased ? { ...message, body: null } : message)))
      return first;
    const advice = `The idempotency key ${quote(idempotencyKey ?? '')} was used for ${first.id}, which has other content.`;
    throw new SpineError('ID_CONFLICT', advice, { receipt: first });
  }

  /** Returns the receipts of the outputs and then of the reply. A repeat gets those of the first ack. */
  async ack({ lease, message, outputs = [], reply }: Acknowledgement): Promise<Receipt[]> {
    // The reply goes last, so that it takes no room in the budget from the others.
    const drafts = [...outputs, ...(reply ? [{ ...reply, replyTo: message }] : [])];
    requireWithin('outputsPerAck', drafts.length);
    const whole = drafts.length > 0 ? drafts.map(await this.following({ lease, message })) : [];
    const composed = whole.map((draft) => compose(this.caller.name, draft));
    const variables = { acks: [{ lease, outputs: composed }], seals: await this.seal(composed) };
    return (await this.present<{ ack: [{ outputs: Receipt[] }] }>(ACK, variables)).ack[0].outputs;
  }

  /** What the caller may be told of anything that was thrown. A fault of the hub's own is logged, and not shown. */
  refusalFor(error: unknown): SpineError {
    return this.host.refusalFor(error);
  }

  /** The way to give a draft what it inherits from the message in hand. The caller's own trace comes first. */
  private async following({ message }: Handling): Promise<(draft: Draft) => Draft> {
    const handled = await this.stored(message);
    const { key } = JSON.parse(handled?.body ?? '{}') as Partial<Body>;
    const trace = this.trace ?? traceContextOf(JSON.parse(handled?.header ?? '{}') as Partial<Header>);
    return (draft) => ({ ...trace, ...draft, key: draft.key ?? key, parents: [message, ...(draft.parents ?? [])] });
  }

  private async stored(id: string): Promise<Stored | null> {
    return (await this.request<{ message: Stored | null }>(STORED, { id })).message;
  }

  private seal(messages: readonly WireMessage[]): Promise<string[]> {
    const { max } = LIMITS.messagesPerSeal;
    const headers = messages.map(({ header }) => header);
    const chunks = Array.from({ length: Math.ceil(headers.length / max) }, (_, at) =>
      headers.slice(at * max, (at + 1) * max),
    );
    return Promise.all(chunks.map((chunk) => this.host.seal(this.call, chunk)));
  }

  /** The only operations in which admission takes a seal of the hub's. */
  private async present<Data>(mutation: string, variables: object): Promise<Data> {
    const call = { caller: { ...this.caller, viaGateway: true as const }, signal: this.signal };
    return dataOf(await this.host.execute<Data>(call, mutation, variables));
  }
}

/** All of a message but its salt and its span. */
function contentOf({ header, body }: Pick<Stored, 'header' | 'body'>): unknown {
  return {
    ...(JSON.parse(header) as Header),
    traceparent: undefined,
    tracestate: undefined,
    digest: JSON.parse(body ?? 'null') as unknown,
  };
}
