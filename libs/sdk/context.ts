import type { z } from 'zod';
import { causeOf, type Receipt } from '#protocol';
import type { Attempt, Message } from './attempt.js';
import { type Authority, readAuthority } from './authority.js';
import type { Contract, Payload, Reading, Task } from './contract.js';
import { effect, type EffectOptions, type Stored } from './effects.js';
import { type Branches, join, type Joined, type JoinOptions } from './join.js';
import { meansStop } from './leases.js';
import { Locks } from './locks.js';
import type { SendOptions } from './outbox.js';
import type { Outputs } from './outputs.js';
import type { WriteOptions } from './record-writes.js';
import { type ReadVersion, Records } from './records.js';
import { fetchOutside, resolve } from './resolve.js';
import { awaitReply, replyOf, type Requester, type RequestOptions } from './request.js';
import { type Assessment, assessMessage, assessReply } from './trust.js';
import { ask, reportProgress } from './updates.js';
import { type Budget, Meter, type Usage } from './usage.js';
import type { Verifier } from './verifier.js';

/** The handler of a task returns the payload of its reply. */
export type Handler<Input, Reply = unknown> = (payload: Input, context: Context) => Reply | Promise<Reply>;

/** Throw this from a handler where another attempt cannot help. The message becomes a dead letter at once. */
export class Rejection extends Error {
  override readonly name = 'Rejection';
}

/** Throw this from the handler of a task that it cannot answer. The task is escalated, or else ends as DECLINED. */
export class Decline extends Error {
  override readonly name = 'Decline';
}

/** What a handler works with. Each message it sends has the handled one as its first parent. */
export interface Context {
  readonly message: Message;
  /** From 1. A handler may see a message more than once, though only one ack commits. */
  readonly attempt: number;
  /** Aborts when the lease is lost, as by a cancellation, or is handed back in a stop. Pass it to slow calls. */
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
  /** Asks for a task, once for all attempts, and resolves with its reply. Any other end is a `TaskError`. */
  request<Schema extends z.ZodType, Reply extends z.ZodType, const Given extends z.input<Schema>>(
    step: string,
    task: Task<Schema, Reply>,
    payload: Payload<Schema, Given>,
    options?: RequestOptions,
  ): Promise<z.output<Reply>>;
  /** Asks for several tasks under one deadline, and resolves once all have ended, however they did. */
  join<Tasks extends Record<string, Contract>>(
    step: string,
    branches: Branches<Tasks>,
    options: JoinOptions,
  ): Promise<Joined<Tasks>>;
  /** Tells the requester of this task how it is going. Notes arrive in order and before the reply, awaited or not. */
  progress(text: string): Promise<void>;
  /** Puts a question to the requester of this task, once for all attempts, and resolves with the answer. */
  ask(step: string, question: string): Promise<string>;
  /** Takes all of these locks at once, runs `work` with their fencing token, and gives them up. Can throw DEADLOCK. */
  lock<T>(names: string | readonly string[], work: (token: number) => T | Promise<T>): Promise<T>;
  /**
   * Acts outside the hub, and resolves with what `act` returns, which a later attempt gets without acting again. If `act`
   * throws or its process dies, the outcome is unknown: only an `idempotent` one runs again before a person has looked.
   */
  effect<Result>(step: string, act: (key: string) => Result, options?: EffectOptions): Promise<Stored<Awaited<Result>>>;
  /** Records and memory. All that this attempt sends or does rests on what it has read here, which must then still be fresh. */
  readonly records: Records;
  /** Writes a record with the ack, or not at all. A VERSION_CONFLICT then fails the attempt. */
  save(name: string, value: unknown, options: WriteOptions): void;
  /** Reads the record that the handled message refers to under this label. Can throw NOT_FOUND or STALE_REFERENCE. */
  resolve<Value = unknown>(label: string, contract?: Reading<Value>): Promise<ReadVersion<Value>>;
  /** Has `load` get what the handled message refers to by URI, and returns it if it has the digest. Check the URI first. */
  fetch<Content extends string | Uint8Array>(
    label: string,
    load: (uri: string) => Content | Promise<Content>,
  ): Promise<Content>;
  /** How sure this handler is of its reply, from 0 to 1. */
  confidence(value: number): void;
  /** The standing, verdict and track record behind the reply to a step or to a branch of it or, with neither, the handled message. */
  assess(step?: string, branch?: string): Promise<Assessment>;
  /** Charges the run, and resolves with what it has left. */
  usage(usage: Usage): Promise<Budget>;
  /** What the run has left. */
  budget(): Promise<Budget>;
  /** The grant that this handler acts under, the marks of its message, and the versions that its run is pinned to. */
  authority(): Promise<Authority>;
}

export function contextOf(
  attempt: Attempt,
  outputs: Outputs,
  workplace: { verifier: Verifier; report(error: Error): void },
): Context {
  const meter = new Meter(attempt);
  let locks: Locks | undefined;
  const requester = (): Requester => ({
    connection: attempt.connection,
    verifier: workplace.verifier,
    signal: attempt.ended,
    isPatient: true,
    onReply: (id) => outputs.restOn(id),
  });

  const request = async (
    step: string,
    task: Contract,
    payload: unknown,
    options: RequestOptions = {},
  ): Promise<never> => {
    const receipt = await attempt.step(step, () => {
      replyOf(task);
      return outputs.publish(outputs.forStep([step], task, payload, options));
    });
    return attempt.waiting(awaitReply(requester(), task, receipt, options)) as Promise<never>;
  };

  // Reports reach the hub in the order of their calls, and before the ack. So a handler need not await them.
  let lastReport: Promise<unknown> | undefined;
  const inTurn = <T>(what: string, send: () => Promise<T>): Promise<T> => {
    attempt.requireOpen(`${what} can no longer be reported`);
    const sent = attempt.finishing(lastReport ? lastReport.then(send) : send());
    lastReport = sent.catch((cause: unknown) => {
      if (meansStop(cause)) return;
      workplace.report(new Error(`Could not report ${what} on ${attempt.message.id}: ${causeOf(cause)}`, { cause }));
    });
    return sent;
  };

  return {
    message: attempt.message,
    attempt: attempt.number,
    get signal() {
      return attempt.lease.signal;
    },
    emit: (contract, payload, options) => outputs.emit(contract, payload, options),
    publish: (step, contract, payload, options) =>
      attempt.step(step, () => outputs.publish(outputs.forStep([step], contract, payload, options))),
    request: (step, task, payload, options) => awaitedLater(request(step, task, payload, options)),
    join: (step, branches, options) =>
      awaitedLater(
        attempt.step(step, () => join({ attempt, outputs, requester: requester() }, step, branches, options)),
      ) as Promise<never>,
    progress: (text) => inTurn('progress', () => reportProgress(attempt, text)),
    ask: (step, question) => awaitedLater(ask(attempt, step, question)),
    lock: (names, work) => (locks ??= new Locks(attempt)).hold(names, work),
    effect: (step, act, options) => attempt.finishing(effect(attempt, step, act, options)) as Promise<never>,
    records: new Records(attempt.connection, attempt.lease.id, outputs.replies),
    save: (name, value, options) => outputs.save(name, value, options),
    resolve: (label, contract) => resolve(attempt, label, contract),
    fetch: (label, load) => fetchOutside(attempt, label, load),
    confidence: (value) => outputs.stateConfidence(value),
    assess: (step, branch) =>
      step === undefined
        ? assessMessage(attempt.connection, attempt.message.id)
        : assessReply(
            attempt.connection,
            outputs.idOfStep(branch === undefined ? [step] : [step, branch]),
            `The step ${JSON.stringify(step)}`,
          ),
    usage: (usage) => inTurn('usage', () => meter.charge(usage)),
    authority: () => readAuthority(attempt.connection, attempt.message.id),
    budget: async () => {
      await lastReport;
      return meter.left();
    },
  };
}

/** A wait may fail while its handler awaits another, or has returned. Node would end the process for that. */
function awaitedLater<T>(wait: Promise<T>): Promise<T> {
  wait.catch(() => {});
  return wait;
}
