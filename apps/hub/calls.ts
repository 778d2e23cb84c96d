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

/** Makes its signal on demand, since few calls wait. */
class Ending {
  private controller: AbortController | undefined;
  private hasCome = false;

  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    if (this.hasCome) this.controller.abort(ENDED);
    return this.controller.signal;
  }

  come(): void {
    this.hasCome = true;
    this.controller?.abort(ENDED);
  }
}

export function hubStopping(): SpineError {
  return new SpineError('UNAVAILABLE', 'The hub is stopping. Ask again, on another hub if there is one.');
}

/** The calls under way, on every transport, so that a hub that is stopping can end their waits and let them answer. */
export class Calls {
  private readonly endings = new Set<Ending>();
  private onAllEnded: (() => void) | undefined;

  constructor(readonly capacity: Capacity) {}

  get stopping(): boolean {
    return this.onAllEnded !== undefined;
  }

  get size(): number {
    return this.endings.size;
  }

  /** Refuses the call if the hub is full. */
  open(caller: Caller): OpenCall {
    let releases: Release[] | undefined = [this.capacity.take('callsInFlight', caller)];
    const ending = this.enter();
    return {
      caller,
      get signal() {
        return ending.signal;
      },
      atEnd: (release) => (releases ? void releases.push(release) : release()),
      end: () => {
        for (const release of releases ?? []) release();
        releases = undefined;
        this.leave(ending);
      },
    };
  }

  /** For a call that has no caller yet. A stop waits for it like any other. */
  async attend<T>(work: () => T): Promise<Awaited<T>> {
    const ending = this.enter();
    try {
      return await work();
    } finally {
      this.leave(ending);
    }
  }

  /** Ends every wait, and resolves once each call has answered or `graceMs` has passed. */
  async stop(graceMs: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.onAllEnded = resolve;
      timer = setTimeout(resolve, this.endings.size === 0 ? 0 : graceMs);
      for (const ending of this.endings) ending.come();
    });
    clearTimeout(timer);
  }

  private enter(): Ending {
    const ending = new Ending();
    this.endings.add(ending);
    if (this.stopping) ending.come();
    return ending;
  }

  private leave(ending: Ending): void {
    ending.come();
    this.endings.delete(ending);
    if (this.endings.size === 0) this.onAllEnded?.();
  }
}
