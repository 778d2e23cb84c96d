import type { Limit } from '#protocol';
import type { Event, EventType } from './event.js';
import type { View } from './view.js';

/** Sees what this hub's store does, in order to count it. A crash loses what it was told, so nothing may depend on it. */
export interface Observer {
  /** Sees an event before that changes the view. What it returns runs once, and only if the event commits. */
  observe(namespace: string, type: EventType, event: Event<unknown>, view: View): (() => void) | undefined;
  committed(durationMs: number): void;
  /** A command was refused for overload. */
  shed(limit: Limit): void;
}

export function allOf(...observers: Observer[]): Observer {
  return {
    observe: (...seen) => {
      const observations = observers.flatMap((observer) => observer.observe(...seen) ?? []);
      return () => observations.forEach((observation) => observation());
    },
    committed: (durationMs) => observers.forEach((observer) => observer.committed(durationMs)),
    shed: (limit) => observers.forEach((observer) => observer.shed(limit)),
  };
}
