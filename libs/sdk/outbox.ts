import { isDeepStrictEqual } from 'node:util';
import type { Context, Span } from '@opentelemetry/api';
import { v5 as nameBasedUuid, v7 as timeOrderedUuid } from 'uuid';
import {
  composeMessage,
  contextNaming,
  contractName,
  createSeal,
  gather,
  type Header,
  LIMITS,
  MAX_PRIORITY,
  type Outcome,
  randomSalt,
  type Receipt,
  SpineError,
  type TraceContext,
  type WireMessage,
} from '#protocol';
import { type Grant, onTheWire } from './authority.js';
import { Batcher } from './batcher.js';
import type { Connection } from './connection.js';
import type { HeldLease } from './leases.js';
import { outlastQuota } from './quota.js';
import { durationMs, type Reference, referencesOnTheWire } from './references.js';
import { itemsOf } from './result.js';
import { callersContext, endFailed, endSent, startSend } from './tracing.js';

/** The UUID namespace of derived ids. Changing it would make every repeated publish a new message. */
const DERIVED_IDS = '0c5f6a52-3d0b-4f0e-8f0a-7370696e6531';
/** An ack's share of a request beyond its outputs, and an output's share of a seal. */
const OVERHEAD_BYTES = 256;

const PUBLISH = `mutation Publish($seal: String!, $messages: [MessageInput!]!, $lease: ID) {
  publish(seal: $seal, messages: $messages, lease: $lease) { id position duplicate }
}`;
const ACK = `mutation Ack($acks: [AckInput!]!, $seals: [String!]) { ack(acks: $acks, seals: $seals) { lease } }`;
const STORED = `query Stored($id: ID!) { message(id: $id) { header body erased } }`;

export interface SendOptions {
  /** The business key, such as a claim's number. It travels in the body, which can be erased. */
  key?: string | undefined;
  /** One reader's name. Without it, every reader gets the message. */
  to?: string | undefined;
  /** The ids of messages that this one rests on, each sent or handled by this agent. */
  parents?: readonly string[] | undefined;
  /** The ids of versions of records and of outside reads that it rests on. A handler's own reads need no naming. */
  sources?: readonly string[] | undefined;
  /** Pointers to context, each under a label. They travel in the body, and grant nothing. */
  references?: Readonly<Record<string, Reference>> | undefined;
  /** How sure the sender is, from 0 to 1. */
  confidence?: number | undefined;
  /** How long after its admission it may stay unsettled, such as `5m`. By default, as its contract says. */
  deadline?: string | undefined;
  /** From 0, the default, to 9. Higher goes first. */
  priority?: number | undefined;
  /** What is wanted, in words. It travels in the body. */
  objective?: string | undefined;
  /** The version of each business policy that the sender applied, by name. A run takes only one of each. */
  applies?: Readonly<Record<string, string>> | undefined;
  /** Starts a grant, or narrows that of the first parent. Without it, that one goes on as far as this agent may delegate. */
  grant?: Partial<Grant> | undefined;
}

export interface Composition extends SendOptions {
  replyTo?: string;
  /** Holds the parent of its span. */
  under: Context;
}

/** A message with the span that its header names. Whoever sends it ends that span. */
export interface Outgoing {
  message: WireMessage;
  span: Span;
}

/** `traceparent` and `tracestate` name the span to send under, as an HTTP request's do. By default it is the active one. */
export interface PublishOptions extends SendOptions, TraceContext {
  /** Makes the call safe to repeat, even from another process: the same key and contract name give one message. */
  idempotencyKey?: string | undefined;
}

interface Ack {
  lease: string;
  outputs: readonly WireMessage[];
  writes: readonly object[] | undefined;
}

/** All that one agent signs. Sends that are concurrent share a request and a seal. */
export class Outbox {
  private readonly publishes = this.publishesUnder(undefined);

  private readonly acks = new Batcher<Ack, unknown>({
    maxItems: LIMITS.leasesPerCall.max,
    bytesOf: ({ outputs, writes }) =>
      outputs.reduce((bytes, output) => bytes + bytesOf(output), OVERHEAD_BYTES) +
      (writes ? Buffer.byteLength(JSON.stringify(writes)) : 0),
    send: (acks, sinceMs) =>
      this.sendSealed(
        gather(acks, ({ outputs }) => outputs),
        sinceMs,
        async (seals) => itemsOf(await this.connection.send(ACK, { acks, seals }), 'ack'),
      ),
  });

  constructor(private readonly connection: Connection) {}

  /** With `derivedFrom`, the same values always give the same id. The salt stays random, so that it can be erased. */
  compose(
    contract: string,
    payload: unknown,
    {
      key,
      to,
      parents,
      sources,
      references,
      confidence,
      deadline,
      priority,
      objective,
      applies,
      grant,
      replyTo,
      under,
    }: Composition,
    derivedFrom?: readonly string[],
  ): Outgoing {
    if (priority !== undefined && !(Number.isInteger(priority) && priority >= 0 && priority <= MAX_PRIORITY))
      throw new SpineError(
        'BAD_REQUEST',
        `\`priority\` must be a whole number from 0 to ${MAX_PRIORITY}, not ${priority}.`,
      );
    if (confidence !== undefined) requireConfidence(confidence);
    const uuid = derivedFrom ? derivedUuid(derivedFrom) : timeOrderedUuid({ random: randomSalt() });
    const header: Omit<Header, 'digest'> = {
      id: `${this.connection.name}:${uuid}`,
      contract,
      parents: parents?.length ? [...new Set(parents)] : undefined,
      sources: sources?.length ? [...new Set(sources)] : undefined,
      confidence,
      to,
      replyTo,
      deadlineMs: deadline === undefined ? undefined : durationMs('deadline', deadline),
      priority,
      applies,
    };
    const body = {
      payload,
      key,
      objective: objective || undefined,
      grant: grant && onTheWire(grant),
      references: references && referencesOnTheWire(references),
    };
    const span = startSend(header, under);
    try {
      return { message: composeMessage(Object.assign(header, contextNaming(span.spanContext())), body), span };
    } catch (error) {
      endFailed(span, error);
      throw error;
    }
  }

  async publish(contract: string, payload: unknown, options: PublishOptions): Promise<Receipt> {
    const { idempotencyKey } = options;
    // An empty key is nearly always a variable that was never set, and would fold every message into one.
    if (idempotencyKey === '') throw new SpineError('BAD_REQUEST', '`idempotencyKey` must not be empty.');
    const derivedFrom = idempotencyKey === undefined ? undefined : ['key', contractName(contract), idempotencyKey];
    const composition = { under: callersContext(options), ...options };
    const { message, span } = this.compose(contract, payload, composition, derivedFrom);
    const adopt = async (error: unknown): Promise<Receipt> => {
      const first = firstReceipt(error);
      if (await this.saysTheSame(first.id, message)) return first;
      const advice = `The idempotency key ${JSON.stringify(idempotencyKey)} was used for ${first.id}, which has other content.`;
      throw new SpineError('ID_CONFLICT', advice, { receipt: first });
    };
    return endSent(span, this.withinQuota(() => this.publishes.add(message)).catch(adopt));
  }

  /** For a handler's named steps. A later attempt adopts the first attempt's message, whatever it would have said itself. */
  stepsUnder(lease: HeldLease): (step: Outgoing) => Promise<Receipt> {
    const steps = this.publishesUnder(lease.id);
    return ({ message, span }) => endSent(span, this.withinQuota(() => steps.add(message), lease).catch(firstReceipt));
  }

  async ack(lease: string, outputs: readonly WireMessage[], writes?: readonly object[]): Promise<void> {
    await this.acks.add({ lease, outputs, writes });
  }

  /** Each message waits by itself, so that one which a quota keeps back holds up no other. */
  private withinQuota(send: () => Promise<Receipt>, lease?: HeldLease): Promise<Receipt> {
    const { retryForMs, closed } = this.connection;
    return outlastQuota(send, retryForMs, () => lease?.runningOut ?? closed);
  }

  private publishesUnder(lease: string | undefined): Batcher<WireMessage, Receipt> {
    return new Batcher({
      maxItems: LIMITS.messagesPerSeal.max,
      bytesOf,
      send: (messages, sinceMs) =>
        this.sendSealed(messages, sinceMs, async ([seal]) =>
          itemsOf<Receipt>(await this.connection.send(PUBLISH, { seal, messages, lease }), 'publish'),
        ),
    });
  }

  /** Every try sends the same headers, which is what makes it safe, under new seals, which keeps it in time. */
  private sendSealed<T>(
    messages: readonly WireMessage[],
    sinceMs: number,
    send: (seals: string[]) => Promise<Outcome<T>[]>,
  ): Promise<Outcome<T>[]> {
    const { connection } = this;
    const attempt = async (): Promise<Outcome<T>[]> => {
      const { key } = connection.credentials;
      const sealing = { key, sender: connection.name, origin: await connection.origin(), nowMs: Date.now() };
      const seals: string[] = [];
      for (let at = 0; at < messages.length; at += LIMITS.messagesPerSeal.max) {
        const headers = messages.slice(at, at + LIMITS.messagesPerSeal.max).map(({ header }) => header);
        seals.push(createSeal(headers, sealing));
      }
      const outcomes = await send(seals);
      const sealRefused = outcomes.some((outcome) => outcome instanceof SpineError && outcome.code === 'SEAL_INVALID');
      return sealRefused && connection.credentials.rotatedFrom(key) ? attempt() : outcomes;
    };
    return connection.retrying(attempt, sinceMs);
  }

  /** Whether the stored message is this one but for its salt and its span, which every call makes anew. */
  private async saysTheSame(id: string, message: WireMessage): Promise<boolean> {
    const { message: stored } = await this.connection.query<{
      message: { header: string; body: string | null; erased: boolean } | null;
    }>(STORED, { id });
    const content = ({ header, body }: { header: string; body: string | null }): unknown => ({
      ...(JSON.parse(header) as Header),
      traceparent: undefined,
      tracestate: undefined,
      digest: JSON.parse(body ?? 'null') as unknown,
    });
    if (stored === null) return false;
    // Only the header is left to compare. Refusing would have the caller send the data again under another key.
    return isDeepStrictEqual(content(stored), content(stored.erased ? { ...message, body: null } : message));
  }
}

export function derivedUuid(from: readonly string[]): string {
  return nameBasedUuid(JSON.stringify(from), DERIVED_IDS);
}

export function requireConfidence(confidence: number): void {
  if (typeof confidence === 'number' && confidence >= 0 && confidence <= 1) return;
  throw new SpineError('BAD_REQUEST', `\`confidence\` must be a number from 0 to 1, not ${confidence}.`);
}

/** As JSON inside JSON, a message at most doubles. */
function bytesOf({ header, body }: WireMessage): number {
  return 2 * (header.length + Buffer.byteLength(body)) + OVERHEAD_BYTES;
}

/** The receipt that an ID_CONFLICT carries. Any other error is thrown again. */
function firstReceipt(error: unknown): Receipt {
  if (!(error instanceof SpineError) || error.code !== 'ID_CONFLICT') throw error;
  return { ...(error.details.receipt as Receipt), duplicate: true };
}
