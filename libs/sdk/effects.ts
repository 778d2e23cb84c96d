// An act outside the hub, between its intent and its receipt.
import { type ActionClass, causeOf, SpineError } from '#protocol';
import type { Attempt } from './attempt.js';
import { awaitApproval } from './authority.js';
import { persisting } from './task-watch.js';
import { traceEffect } from './tracing.js';

const BEGIN = `mutation BeginEffect($lease: ID!, $name: String!, $idempotent: Boolean!, $class: String, $input: JSON) {
  beginEffect(lease: $lease, name: $name, idempotent: $idempotent, class: $class, input: $input) { key done receipt }
}`;
const END = `mutation EndEffect($lease: ID!, $key: ID!, $receipt: JSON) {
  endEffect(lease: $lease, key: $key, receipt: $receipt)
}`;

export interface EffectOptions {
  /** Promises that the other system acts once for each key, so that a retry needs no person. */
  idempotent?: boolean | undefined;
  /** What it does to the world. All but `read`, the default, need an allowance, or wait for an approval. */
  class?: ActionClass | undefined;
  /** JSON that says what is about to be done. With no receipt, it is all that a person has to go on. */
  input?: unknown;
}

/** What is left of a value after JSON, which is how every attempt gets it. */
export type Stored<Value> = Value extends { toJSON(): infer Json }
  ? Json
  : Value extends void
    ? null
    : Value extends object
      ? { [Key in keyof Value]: Stored<Exclude<Value[Key], undefined>> | Extract<Value[Key], undefined> }
      : Value;

type Act = (key: string) => unknown;

interface Begun {
  key: string;
  done: boolean;
  receipt: unknown;
}

export async function effect(attempt: Attempt, name: string, act: Act, options: EffectOptions = {}): Promise<unknown> {
  const { idempotent = false, input } = options;
  const { receipt } = await attempt.step(name, async () => {
    if (typeof act !== 'function') {
      throw new SpineError('BAD_REQUEST', "The second argument must be a function that takes the effect's key.");
    }
    const begun = await begin(attempt, {
      name,
      idempotent,
      class: options.class,
      input: asJson(input, `input of the effect ${name}`),
    });
    if (begun.done) return begun;

    const performed = traceEffect(attempt.span, begun.key, () => perform(attempt, name, begun.key, act));
    // A step that fails frees its name. This one may have happened, so it keeps it unless it is safe to repeat.
    return { receipt: idempotent ? await performed : performed };
  });
  return receipt;
}

/** Waits for a person where the policy asks for one. The hub then says how that ended, by beginning or refusing. */
async function begin(attempt: Attempt, intent: object): Promise<Begun> {
  const { connection, lease } = attempt;
  for (;;) {
    try {
      return (await connection.query<{ beginEffect: Begun }>(BEGIN, { lease: lease.id, ...intent })).beginEffect;
    } catch (error) {
      if (!(error instanceof SpineError) || error.code !== 'APPROVAL_PENDING') throw error;
      const watcher = { connection, signal: attempt.ended, isPatient: true };
      await attempt.waiting(awaitApproval(watcher, String(error.details.approval)));
    }
  }
}

async function perform({ connection, lease }: Attempt, name: string, key: string, act: Act): Promise<unknown> {
  // If the hub's answer was slow, a person may be looking into this effect already.
  lease.signal.throwIfAborted();
  const receipt = asJson(await act(key), `receipt of the effect ${name}`);
  // The receipt exists nowhere else, and the hub takes it however late. So only a stop ends the trying.
  const { endEffect } = await persisting({ connection, signal: connection.closed, isPatient: true }, () =>
    connection.query<{ endEffect: unknown }>(END, { lease: lease.id, key, receipt }),
  );
  return endEffect;
}

function asJson(value: unknown, what: string): unknown {
  try {
    return JSON.parse(JSON.stringify(value) ?? 'null');
  } catch (cause) {
    throw new SpineError('BAD_REQUEST', `The ${what} is not JSON: ${causeOf(cause)}`, {}, { cause });
  }
}
