import type { Call, Caller } from '#identity';

export interface OpenCall extends Call {
  /** Tells whatever still works for this call that nobody is waiting. */
  readonly end: () => void;
}

/** Aborting with no reason builds an exception with a stack, which costs more than a whole publish. */
const ENDED = 'ended';

/** The calls under way, on every transport, so that a hub that is stopping can end their waits and let them answer. */
export class Calls {
  private readonly controllers = new Set<AbortController>();
  private onAllEnded: (() => void) | undefined;

  get stopping(): boolean {
    return this.onAllEnded !== undefined;
  }

  open(caller: Caller): OpenCall {
    const controller = new AbortController();
    this.controllers.add(controller);
    if (this.stopping) controller.abort(ENDED);
    return {
      caller,
      signal: controller.signal,
      end: () => {
        controller.abort(ENDED);
        this.controllers.delete(controller);
        if (this.controllers.size === 0) this.onAllEnded?.();
      },
    };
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
}
