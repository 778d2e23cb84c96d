import { LIMITS, type Receipt, requireWithin, SpineError, type WireMessage } from '#protocol';
import type { Attempt } from './attempt.js';
import { type Contract, requireSendable } from './contract.js';
import {
  type Composition,
  derivedUuid,
  type Outbox,
  type Outgoing,
  requireConfidence,
  type SendOptions,
} from './outbox.js';
import { type Draft, draftWrite, withValueUploaded, type WriteOptions } from './record-writes.js';
import { contextWithin, endFailed } from './tracing.js';

export interface Sender {
  outbox: Outbox;
  /** Throws unless the agent declared the contract and the payload satisfies it. */
  check(contract: Contract, payload: unknown): void;
}

/** All that one attempt sends. The handled message is the first parent of each, and the replies read so far follow. */
export class Outputs {
  /** The ids of those that the handler has read. */
  readonly replies: string[] = [];
  private readonly emitted: Outgoing[] = [];
  private readonly drafts: Draft[] = [];
  private confidence: number | undefined;
  private publisher: ((step: Outgoing) => Promise<Receipt>) | undefined;

  constructor(
    private readonly attempt: Attempt,
    private readonly sender: Sender,
  ) {}

  emit(contract: Contract, payload: unknown, options: SendOptions = {}): void {
    requireWithin('outputsPerAck', this.emitted.length + 1);
    this.emitted.push(this.checked(contract, payload, options));
  }

  save(name: string, value: unknown, options: WriteOptions): void {
    this.attempt.requireOpen(`${JSON.stringify(name)} can no longer be saved`);
    requireWithin('writesPerAck', this.drafts.length + 1);
    this.drafts.push(draftWrite(name, value, options, this.replies));
  }

  /** What leaves with the ack. */
  get messages(): WireMessage[] {
    return this.emitted.map(({ message }) => message);
  }

  /** For when the ack has committed. */
  sent(): void {
    for (const { span } of this.emitted) span.end();
  }

  /** For when the attempt has ended with no ack. */
  dropped(why: unknown): void {
    for (const { span } of this.emitted) endFailed(span, why);
  }

  get hasWrites(): boolean {
    return this.drafts.length > 0;
  }

  /** The writes that leave with the ack. */
  async uploadWrites(): Promise<object[]> {
    const writes: object[] = [];
    for (const draft of this.drafts) writes.push(await withValueUploaded(this.attempt.connection, draft));
    return writes;
  }

  /** For the reply. */
  stateConfidence(confidence: number): void {
    this.attempt.requireOpen('a confidence can no longer be stated');
    requireConfidence(confidence);
    this.confidence = confidence;
  }

  /** Adds the reply to the handled task. It goes last, so that it takes no room in the budget from the others. */
  reply(contract: Contract, payload: unknown): void {
    const { id, contract: task } = this.attempt.message;
    if (payload === undefined) {
      const advice = `Return a ${contract.ref}, or throw a Decline.`;
      throw new SpineError('REPLY_REQUIRED', `${task} is a task, and its handler returned nothing. ${advice}`);
    }
    requireSendable(contract, payload);
    this.emitted.push(this.compose(contract, payload, { replyTo: id, confidence: this.confidence }));
  }

  /** A message whose id is the same in every attempt. `path` is a step's name, and within a join the branch's. */
  forStep(path: readonly string[], contract: Contract, payload: unknown, options: SendOptions = {}): Outgoing {
    return this.checked(contract, payload, options, this.stepOf(path));
  }

  idOfStep(path: readonly string[]): string {
    return `${this.attempt.connection.name}:${derivedUuid(this.stepOf(path))}`;
  }

  publish(step: Outgoing): Promise<Receipt> {
    this.publisher ??= this.sender.outbox.stepsUnder(this.attempt.lease);
    return this.publisher(step);
  }

  restOn(reply: string): void {
    this.replies.push(reply);
  }

  private stepOf(path: readonly string[]): string[] {
    return ['step', this.attempt.message.id, ...path];
  }

  private checked(contract: Contract, payload: unknown, options: SendOptions, derivedFrom?: string[]): Outgoing {
    this.attempt.requireOpen(`${contract.ref} can no longer be sent`);
    this.sender.check(contract, payload);
    return this.compose(contract, payload, options, derivedFrom);
  }

  private compose(
    contract: Contract,
    payload: unknown,
    options: Omit<Composition, 'under'>,
    derivedFrom?: string[],
  ): Outgoing {
    const { id, key } = this.attempt.message;
    const named = [id, ...(options.parents ?? [])];
    // The latest are kept, since the earlier ones are mostly their ancestors.
    const room = LIMITS.parents.max - named.length;
    const parents = [...named, ...(room > 0 ? this.replies.slice(-room) : [])];
    const inherited = { ...options, key: options.key ?? key, parents, under: contextWithin(this.attempt.span) };
    return this.sender.outbox.compose(contract.ref, payload, inherited, derivedFrom);
  }
}
