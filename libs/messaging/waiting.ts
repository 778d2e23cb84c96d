// What a handler waits for. While it waits, its lease leaves its place to another, and does not use up its timeout.
import type { WritableView } from '#log';
import { deliveries, type Delivery } from './deliveries.js';
import type { DeliveryKey } from './delivery-ref.js';

export interface Wait {
  kind: 'task' | 'answer' | 'approval' | 'lock';
  /** The position of the task, of the question, or of the request for an approval or for locks. */
  on: number;
  /** The reader that began it. It outlasts a failed attempt, and means nothing to another holder of the task. */
  by: string;
}

export interface Waiting {
  waits: Wait[];
  /** When `waitedMs` was last brought up to date. */
  atMs: number;
  /** How much of the current attempt was spent waiting. */
  waitedMs: number;
}

export function waitsOf({ waiting, reader }: Delivery): Wait[] {
  return waiting?.waits.filter(({ by }) => by === reader) ?? [];
}

export function waitedMs(delivery: Delivery, nowMs: number): number {
  const { waiting } = delivery;
  if (!waiting) return 0;
  return waiting.waitedMs + (waitsOf(delivery).length > 0 ? nowMs - waiting.atMs : 0);
}

/** For projections. */
export function beginWait(view: WritableView, key: DeliveryKey, wait: Wait, atMs: number): void {
  change(view, key, atMs, (waits) => [...waits, wait]);
}

/** For projections. `on` is that of the wait to end. */
export function endWait(view: WritableView, key: DeliveryKey, on: number, atMs: number): void {
  change(view, key, atMs, (waits) => waits.filter((wait) => wait.on !== on));
}

function change(view: WritableView, key: DeliveryKey, atMs: number, next: (waits: Wait[]) => Wait[]): void {
  const delivery = view.require(deliveries, key);
  const waiting = { waits: next(delivery.waiting?.waits ?? []), atMs, waitedMs: waitedMs(delivery, atMs) };
  view.put(deliveries, { ...delivery, waiting });
}
