import { addAbortListener, setMaxListeners } from 'node:events';

/** Settles as `work` does, or rejects with the signal's reason. The work itself goes on. */
export async function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  let abort: (reason: unknown) => void;
  const aborted = new Promise<never>((_, reject) => (abort = reject));
  using _listener = addAbortListener(signal, () => abort(signal.reason));
  return await Promise.race([work, aborted]);
}

/** A controller that also aborts with any of `signals`. `AbortSignal.any` would leak on a long-lived one in Node 20. */
export function linkedTo(...signals: (AbortSignal | undefined)[]): AbortController & Disposable {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const links = signals.flatMap((signal) => {
    if (signal?.aborted) controller.abort(signal.reason);
    return signal ? addAbortListener(signal, () => controller.abort(signal.reason)) : [];
  });
  return Object.assign(controller, { [Symbol.dispose]: () => links.forEach((link) => link[Symbol.dispose]()) });
}
