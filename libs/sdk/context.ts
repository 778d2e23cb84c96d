import type { z } from 'zod';
import { type Receipt, requireWithin, SpineError, type WireMessage } from '#protocol';
import type { Contract, Payload } from './contract.js';
import type { HeldLease } from './leases.js';
import type { Outbox, SendOptions } from './outbox.js';

/** The verified facts about the message that a handler was given. */
export interface Message {
  id: string;
  sender: string;
  /** name@version */
  contract: string;
  parents: readonly string[];
  /** The business key. Outputs inherit it unless they give their own. */
  key: string | undefined;
}

export type Handler<Input> = (payload: Input, context: Context) => unknown;

/** Throw this from a handler where another attempt cannot help. The message becomes a dead letter at once. */
export class Rejection extends Error {
  override readonly name = 'Rejection';
}

/** What a handler works with. Each message it sends has the handled one as its first parent. */
export interface Context {
  readonly message: Message;
  /** From 1. A handler may see a message more than once, though only one ack commits. */
  readonly attempt: number;
  /** Aborts when the lease is lost, or when the agent stops and can wait no longer. Pass it to slow calls. */
  readonly signal: AbortSignal;
  /** Sends a message that commits with the ack, or not at all. Throws CONTRACT_VIOLATION at once for a bad payload. */
  emit<Schema extends z.ZodType, const Given extends z.input<Schema>>(
    contract: Contract<Schema>,
    payload: Payload<Schema, Given>,
    options?: SendOptions,
  ): void;
  /** Sends a message now, once for all attempts: a later attempt gets the receipt of the step with the same name. */
  publish<Schema extends z.ZodType, const Given extends z.input<Schema>>(
    step: string,
    contract: Contract<Schema>,
    payload: Payload<Schema, Given>,
    options?: SendOptions,
  ): Promise<Receipt>;
}

export interface Sender {
  outbox: Outbox;
  /** Throws unless the agent declared the contract and the payload satisfies it. */
  check(contract: Contract, payload: unknown): void;
}

/** The context of one attempt, and the way to end it and take what it emitted. */
export function openContext(
  { message, attempt, lease }: { message: Message; attempt: number; lease: HeldLease },
  sender: Sender,
): { context: Context; close(): WireMessage[] } {
  const outputs: WireMessage[] = [];
  const steps = new Set<string>();
  let open = true;

  const compose = (
    contract: Contract,
    payload: unknown,
    options: SendOptions = {},
    derivedFrom?: string[],
  ): WireMessage => {
    // Otherwise a forgotten `await` would drop the message in silence.
    if (!open)
      throw new Error(`The handler of ${message.id} has returned, so ${contract.ref} can no longer be sent from it.`);
    sender.check(contract, payload);
    const inherited = {
      ...options,
      key: options.key ?? message.key,
      parents: [message.id, ...(options.parents ?? [])],
    };
    return sender.outbox.compose(contract.ref, payload, inherited, derivedFrom);
  };

  return {
    context: {
      message,
      attempt,
      get signal() {
        return lease.signal;
      },
      emit: (contract, payload, options) => {
        requireWithin('outputsPerAck', outputs.length + 1);
        outputs.push(compose(contract, payload, options));
      },
      publish: async (step, contract, payload, options) => {
        const composed = compose(contract, payload, options, ['step', message.id, step]);
        if (steps.has(step))
          throw new SpineError('ID_CONFLICT', `This handler already has a step named ${JSON.stringify(step)}.`);
        steps.add(step);
        return sender.outbox.publishStep(composed, lease).catch((error: unknown) => {
          steps.delete(step);
          throw error;
        });
      },
    },
    close: () => {
      open = false;
      return outputs;
    },
  };
}
