import { type Event, Table, type WritableView } from '#log';
import { type Notice, raiseAlert, type Raised, RAISED_COLUMNS, raisedBy } from './alerts.js';
import type { ItemKind } from './kinds.js';

export type Item = Raised<ItemKind>;

export const items = new Table<Item, 'kind' | 'subject'>({
  name: 'inbox',
  kind: 'mutable',
  key: ['kind', 'subject'],
  columns: RAISED_COLUMNS,
});

/**
 * For a reaction's `evolve`: puts something before a person, and alerts its teams. It needs no row loaded. An item
 * that is open already is replaced, and alerts again.
 */
export function openItem(view: WritableView, event: Event<unknown>, notice: Notice<ItemKind>): void {
  view.put(items, raisedBy(event, notice));
  raiseAlert(view, event, notice);
}

/** Does nothing where no such item is open. It needs no row loaded. */
export function closeItem(view: WritableView, { kind, subject }: Pick<Item, 'kind' | 'subject'>): void {
  view.delete(items, { kind, subject });
}
