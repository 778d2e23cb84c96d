import type { Call, Caller } from '#identity';
import { SpineError } from '#protocol';
import type { Capacity, Release } from './capacity.js';

export interface OpenCall extends Call {
  /** Tells whatever still works for this call that nobody is waiting. */
  readonly end: () => void;
  /** Runs `release` when the call ends, or at once if it has. */
  readonly atEnd: (release: Release) => void;
}

/** Aborting with no reason builds an exception with a stack, which costs more than a whole publish. */
const ENDED = 'ended';

export function hubStopping(): SpineError {
  return new SpineError('UNAVAILABLE', 'The hub is stopping. Ask again, on another hub if there is one.');
}

/** The calls under way, on every transport, so that a hub that is stopping can end their waits and let them answer. */
export class Calls {
  private readonly controllers = new Set<AbortController>();
  private onAllEnded: (() => void) | undefined;

  constructor(readonly capacity: Capacity) {}

  get stopping(): boolean {
    return this.onAllEnded !== undefined;
  }

  get size(): number {
    return this.controllers.size;
  }

  /** Refuses the call if the hub is full. */
  open(caller: Caller): OpenCall {
    let releases: Release[] | undefined = [this.capacity.take('callsInFlight', caller)];
    const controller = this.enter();
    return {
      caller,
      signal: controller.signal,
      atEnd: (release) => (releases ? void releases.push(release) : release()),
      end: () => {
        for (const release of releases ?? []) release();
        releases = undefined;
        this.leave(controller);
      },
    };
  }

  /** For a call that has no caller yet. A stop waits for it like any other. */
  async attend<T>(work: () => T): Promise<Awaited<T>> {
    const controller = this.enter();
    try {
      return await work();
    } finally {
      this.leave(controller);
    }
  }

  /** Ends every wait, and resolves once each call has answered or `graceMs` has passed. */
  async stop(graceMs: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.onAllEnded = resolve;
      timer = setTimeout(resolve, this.controllers.size === 0 ? 0 : graceMs);
      for (const controller of this.controllers) controller.abort(ENDED);
    });
    clearTimeout(timer);
  }

  private enter(): AbortController {
    const controller = new AbortController();
    this.controllers.add(controller);
    if (this.stopping) controller.abort(ENDED);
    return controller;
  }

  private leave(controller: AbortController): void {
    controller.abort(ENDED);
    this.controllers.delete(controller);
    if (this.controllers.size === 0) this.onAllEnded?.();
  }
}
