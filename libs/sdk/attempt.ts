import { setMaxListeners } from 'node:events';
import type { Span } from '@opentelemetry/api';
import { type Attester, SpineError } from '#protocol';
import type { Connection } from './connection.js';
import type { HeldLease } from './leases.js';
import { derivedUuid } from './outbox.js';
import type { Reference } from './references.js';
import { unlessAborted } from './signals.js';
import type { Slots } from './slots.js';

/** The verified facts about the message that a handler was given, and the terms on which the hub delivered it. */
export interface Message {
  id: string;
  sender: string;
  /** `gateway` where the sender did not sign it, and the hub vouches for the token that it showed. */
  attestedBy: Attester;
  /** name@version */
  contract: string;
  parents: readonly string[];
  /** The business key. Outputs inherit it unless they give their own. */
  key: string | undefined;
  /** What the sender wants, in its own words. */
  objective: string | undefined;
  /** Its pointers to context, by label. */
  references: Readonly<Record<string, Reference>>;
  /** How sure its sender is, from 0 to 1. */
  confidence: number | undefined;
  /** When the hub gives up on it, by the hub's clock. A task always has one. */
  deadline: Date | undefined;
  /** From 0 to 9. It is no lower than that of the message whose handler sent it. */
  priority: number;
}

interface Surroundings {
  connection: Connection;
  slots: Slots;
  /** Called whenever the handler is left with no slot and nothing to do but wait. */
  onIdle(): void;
}

/** One run of a handler, as the parts of its context see it: its lease, its steps and its slot. */
export class Attempt {
  readonly connection: Connection;
  private readonly steps = new Set<string>();
  private readonly unfinished = new Set<Promise<unknown>>();
  private isOpen = true;
  private waits = 0;
  private hasSlot = false;
  private slotRequest: Promise<void> | undefined;
  /** Made on demand, since most handlers never wait. */
  private ending: AbortController | undefined;

  constructor(
    readonly message: Message,
    /** From 1. */
    readonly number: number,
    readonly lease: HeldLease,
    readonly span: Span,
    private readonly surroundings: Surroundings,
  ) {
    this.connection = surroundings.connection;
    // A handler that ignores its signal must not keep out the attempt that replaces it.
    lease.onAbort = () => this.end();
  }

  /** Aborts when the lease's signal does, and when the handler returns. Whatever polls on its behalf stops then. */
  get ended(): AbortSignal {
    if (!this.ending) {
      this.ending = new AbortController();
      setMaxListeners(0, this.ending.signal);
      if (this.isOver) this.end();
    }
    return this.ending.signal;
  }

  /** Whether the handler is yet to return, and waits for something or for a slot. */
  get isIdle(): boolean {
    return !this.isOver && !this.hasSlot;
  }

  /** Resolves once the handler may run. */
  async begin(): Promise<void> {
    if (this.isOver) throw this.ended.reason;
    this.hasSlot = this.surroundings.slots.tryTake();
    if (this.hasSlot) return;
    const slot = this.takeSlot('starting');
    this.surroundings.onIdle();
    await unlessAborted(slot, this.ended);
  }

  /** For when the handler has returned or thrown. Resolves once its delivery may be settled. */
  async close(): Promise<void> {
    this.isOpen = false;
    this.end();
    if (this.unfinished.size > 0) await Promise.allSettled(this.unfinished);
  }

  /** Otherwise a forgotten `await` would drop work in silence. `what` is as in "claims.payout@1 can no longer be sent". */
  requireOpen(what: string): void {
    if (!this.isOpen) throw new Error(`The handler of ${this.message.id} has returned, so ${what} from it.`);
  }

  /** Runs `work` under a name that no other step of this attempt has. If it fails, the name is free again. */
  async step<T>(name: string, work: () => Promise<T>): Promise<T> {
    if (typeof name !== 'string') throw new SpineError('BAD_REQUEST', "The first argument must be the step's name.");
    this.requireOpen(`the step ${JSON.stringify(name)} can no longer be taken`);
    if (this.steps.has(name))
      throw new SpineError('ID_CONFLICT', `This handler already has a step named ${JSON.stringify(name)}.`);
    this.steps.add(name);
    try {
      return await work();
    } catch (error) {
      this.steps.delete(name);
      throw error;
    }
  }

  /** A UUID that every attempt of this agent at this message derives alike. */
  uuidFor(kind: string, name: string): string {
    return derivedUuid([kind, this.message.id, this.connection.name, name]);
  }

  /** Keeps the ack or the nack back until `work` has settled, whether or not the handler awaits it. */
  finishing<T>(work: Promise<T>): Promise<T> {
    const forget = (): boolean => this.unfinished.delete(work);
    this.unfinished.add(work);
    work.then(forget, forget);
    return work;
  }

  /**
   * Frees the handler's slot until `wait` settles, and rejects as soon as the attempt has ended. As at the hub, a handler
   * counts as waiting while any of its waits is open: a slot held between two replies might be what the second one needs.
   */
  async waiting<T>(wait: Promise<T>): Promise<T> {
    this.waits++;
    this.lease.isResting = true;
    this.giveSlot();
    if (this.isIdle) this.surroundings.onIdle();
    try {
      return await unlessAborted(wait, this.ended);
    } finally {
      if (--this.waits === 0) await unlessAborted(this.resume(), this.ended);
    }
  }

  private get isOver(): boolean {
    return !this.isOpen || this.lease.isAborted;
  }

  private async resume(): Promise<void> {
    if (this.isOver) return;
    await this.takeSlot('resuming');
    await this.lease.confirmed();
    this.lease.isResting = this.waits > 0;
  }

  private takeSlot(kind: 'resuming' | 'starting'): Promise<void> {
    this.slotRequest ??= this.surroundings.slots.take(kind).then(() => {
      this.slotRequest = undefined;
      this.hasSlot = true;
      if (this.isOver || this.waits > 0) this.giveSlot();
    });
    return this.slotRequest;
  }

  private giveSlot(): void {
    if (!this.hasSlot) return;
    this.hasSlot = false;
    this.surroundings.slots.give();
  }

  private end(): void {
    this.giveSlot();
    const { lease, message } = this;
    this.ending?.abort(lease.isAborted ? lease.signal.reason : new Error(`The handler of ${message.id} has returned.`));
  }
}
