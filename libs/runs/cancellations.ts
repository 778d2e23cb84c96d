import { on, type Projection, Table, type View } from '#log';
import { type Message, messages, type SettleHook } from '#messaging';
import { SpineError } from '#protocol';
import { lineOf } from './ancestry.js';
import { cancellationCompleted, messageCancelled } from './events.js';
import { runOf } from './runs.js';

/** A cancellation that has yet to reach every delivery below its message. */
export interface Cancellation {
  message: number;
  id: string;
  /** The position of its event. */
  cause: number;
}

export const cancellations = new Table<Cancellation, 'message'>({
  name: 'cancellations',
  kind: 'mutable',
  key: ['message'],
  columns: { message: 'bigint', id: 'text', cause: 'bigint' },
});

export const cancellationsProjection: Projection = {
  tables: [cancellations],
  reactions: [
    on(messageCancelled, {
      evolve: (view, { data: { message, id }, position }) => view.put(cancellations, { message, id, cause: position }),
    }),
    on(cancellationCompleted, { evolve: (view, { data }) => view.delete(cancellations, data) }),
  ],
};

/** Whether a message was cancelled, or descends by first parents from one that was. */
export function isCancelled(view: View, message: Message): boolean {
  const cancelled = new Set(runOf(view, message).cancelled);
  return cancelled.size > 0 && lineOf(view, message).some((position) => cancelled.has(position));
}

/** The fence. It holds from the one event on, however long the deliveries below take to end. */
export function requireNotCancelled(view: View, message: Message, code: 'CANCELLED' | 'TASK_CLOSED'): void {
  if (isCancelled(view, message))
    throw new SpineError(code, `${message.id} is cancelled, and nothing may follow from it.`);
}

/** A dead letter that had no reader gets new rows, which a cancellation that is under way would never reach. */
export const keepCancelled: SettleHook = {
  redriven: (delivery, { view }) => requireNotCancelled(view, view.require(messages, delivery), 'CANCELLED'),
};
