import { useSyncExternalStore } from 'react';

const TICK_MS = 5000;

function subscribe(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MS);
  return () => clearInterval(timer);
}

/** The time to within a few seconds. An age goes on growing while nothing else on the screen changes. */
export function useNowMs(): number {
  return useSyncExternalStore(subscribe, () => Math.ceil(Date.now() / TICK_MS) * TICK_MS);
}
