import type { Decision } from './draft.js';
import type { Need } from './need.js';
import type { Registry } from './registry.js';

/** A command as the store takes it. Either step may run more than once, so neither may have an effect of its own. */
export interface Proposal<Result> {
  /** Roughly how many bytes it adds to a transaction. It bounds the size of a batch. */
  readonly bytes?: number;
  /** True where it brings more work in. Under overload such commands are refused first, so that the rest can drain. */
  readonly isNewWork?: boolean;
  /** True where it takes up what other commands bring. It is then decided after the rest of its batch. */
  readonly goesLast?: boolean;
  /** Runs before the lock, so this is the place for slow checks. It runs again if the registry has moved since. */
  plan(registry: Registry): Plan<Result> | Promise<Plan<Result>>;
}

export interface Plan<Result> {
  readonly needs?: readonly Need[];
  /** Topics to wake at once, and on this hub only, so that what their watchers submit can share this command's commit. */
  readonly heralds?: readonly string[];
  /** Runs under the lock, in the order of submission, and does no I/O. */
  decide(decision: Decision): Result;
}

/** Who acts, and where. */
export interface Actor {
  readonly namespace: string;
  readonly name: string;
}
