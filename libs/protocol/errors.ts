/** Every code that a hub or an SDK reports. The table in docs/errors.md is generated from this one. */
export const ERROR_CATALOG = {
  UNAUTHENTICATED: 'There is no valid token, or its key was revoked or its principal retired.',
  FORBIDDEN: "The action is outside the caller's declarations, roles or scope. An unknown contract is too.",
  BAD_REQUEST: 'The request is not valid JSON or GraphQL, or an argument is wrong.',
  NOT_FOUND: 'The thing to act on is absent, or the caller may not see it.',
  MANIFEST_INVALID: 'The manifest is wrong. `details.issues` lists `{path, message}`, with JSON Pointers into it.',
  BREAKING_CHANGE:
    'The manifest would break an agent. `details.breaks` lists each break, with its evidence and a way round.',
  SEAL_INVALID: 'The seal has a wrong signature, key, sender, audience or lifetime, or does not list the header.',
  SEAL_EXPIRED: 'The seal came too late. Seal the same headers again.',
  MESSAGE_MALFORMED: 'The header, body or salt breaks the wire format.',
  DIGEST_MISMATCH: 'The body is not the one that was signed.',
  CONTRACT_VIOLATION:
    'The payload fails its contract. `details.issues` lists `{path, message}`, with JSON Pointers into the payload. For a reply that fails a condition, `details.condition` names it.',
  ID_CONFLICT: 'The id was admitted before, with another header. `details.receipt` is the first receipt.',
  PARENT_UNKNOWN: 'A parent is not a message that the sender sent, claimed or got as a reply.',
  LEASE_LOST: 'The lease has expired, was settled or was replaced. Stop working on the delivery.',
  UNDELIVERABLE:
    'A dead letter cannot be redriven: it still has no reader, its key is revoked, it was erased or not approved, or it belongs to a task.',
  REPLY_REQUIRED: 'The ack of a task has no reply to it among its outputs, or more than one.',
  TASK_CLOSED: 'The task has ended. Stop working on it.',
  CANCELLED: 'The first parent was cancelled, or descends from a message that was. Stop working on it.',
  BUDGET_EXCEEDED:
    'The run has used up its budget. `details` has the `limit`, its `max`, and the `loop` of agents if any.',
  POLICY_DENIED: 'A rule, a grant or a pinned version forbids this. `details` has the `rule` and the `policy` version.',
  APPROVAL_PENDING: 'The effect must not run yet. Wait for the approval in `details.approval`, then begin it again.',
  APPROVAL_CLOSED: 'The approval was decided already, has expired, or is no longer needed.',
  DEADLOCK: 'This wait would never end. `details.cycle` lists who would wait for what.',
  EFFECT_UNKNOWN: 'An earlier attempt began this effect and left no receipt. A person must resolve `details.key`.',
  EFFECT_CLOSED: 'The effect is not of unknown outcome, so it cannot be resolved. `details.state` says how it stands.',
  SOURCE_UNKNOWN:
    'A source or a citation is not something that the agent received, read or wrote. `details.source` names it.',
  VERSION_CONFLICT:
    'The record is not at the version that the write expects. `details.version` is the one that it has.',
  STALE_REFERENCE: 'What was read has changed, been retracted or grown too old. Read it again, in another attempt.',
  SUSPECT:
    'The effect rests on something that was retracted. Release the lease: the delivery is held until a person decides.',
  CURSOR_LOST:
    'The cursor is beyond the log, or may be from a stretch that a restore lost. Read again after `details.resumeAfter`, with `details.epoch`.',
  LIMIT_EXCEEDED:
    'The request is past a stated limit, which `details.limit` and `details.max` name. It is retryable where the limit passes by itself: for a quota, after `details.retryAfterMs`.',
  UNAVAILABLE: 'The hub or its database cannot answer now. The call may have committed: send the same headers again.',
  INTERNAL: "The hub failed. Its log has the cause, under the reference in the error's message.",
} as const;

export type ErrorCode = keyof typeof ERROR_CATALOG;
export type ErrorDetails = Readonly<Record<string, unknown>>;

/** One fault in a document, at a JSON Pointer. */
export interface Issue {
  path: string;
  message: string;
}

/** A refusal. Branch on `code`; the message is for people and says what to do. */
export class SpineError extends Error {
  override readonly name = 'SpineError';
  /** Whether the same call may succeed later. */
  readonly retryable: boolean;

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: ErrorDetails = {},
    options?: ErrorOptions & { retryable?: boolean },
  ) {
    super(message, options);
    this.retryable = options?.retryable ?? code === 'UNAVAILABLE';
  }
}

/** The result for one item of a list, where a refused item leaves its neighbours standing. */
export type Outcome<T> = T | SpineError;

/** Runs `step`, and returns its refusal instead of throwing it. Any other error is a fault, and passes. */
export function outcomeOf<T>(step: () => T): Outcome<T> {
  try {
    return step();
  } catch (error) {
    return asRefusal(error);
  }
}

/** For `.catch`: keeps a refusal as a value, and throws anything else again. */
export function asRefusal(error: unknown): SpineError {
  if (error instanceof SpineError) return error;
  throw error;
}

export function unwrap<T>(outcome: Outcome<T>): T {
  if (outcome instanceof SpineError) throw outcome;
  return outcome;
}

/** The cause of any thrown value, in one line. */
export function causeOf(error: unknown): string {
  // Node reports a failed connection to a name with several addresses this way, with no message of its own.
  if (error instanceof AggregateError && !error.message) return causeOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
