import { on, type Projection, Table } from '#log';
import { erasureCompleted, erasureScheduled } from './events.js';

/** What a request has yet to erase in one run. */
export interface Erasure {
  /** Of the event that scheduled it. */
  position: number;
  request: number;
  run: number;
  /** Null is the whole run. */
  messages: number[] | null;
}

export const erasures = new Table<Erasure, 'position'>({
  name: 'erasures',
  kind: 'insert-only',
  key: ['position'],
  columns: { position: 'bigint', request: 'bigint', run: 'bigint', messages: 'json' },
});

export const erasuresProjection: Projection = {
  tables: [erasures],
  reactions: [
    on(erasureScheduled, {
      evolve: (view, { data: { request, run, messages = null }, position }) =>
        view.put(erasures, { position, request, run, messages }),
    }),
    on(erasureCompleted, { evolve: (view, { data }) => view.delete(erasures, { position: data.scheduled }) }),
  ],
};
