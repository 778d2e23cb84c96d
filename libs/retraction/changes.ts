// A retraction or a clearing is one event. Carrying it down comes after, in chunks.
import { type Event, on, type Projection, Table, type View, type WritableView } from '#log';
import { type StandingRow, standings } from '#messaging';
import { requireWithin } from '#protocol';
import { recordSuperseded } from '#records';
import { standingChanged, standingCleared, standingRetracted, standingSpread } from './events.js';

export interface Change {
  /** Of its event. */
  position: number;
  source: number;
  retracts: boolean;
  actor: string;
}

/**
 * The changes that have yet to reach all below them. It is in the registry, so that it fences every hub at once. Its one
 * row comes with the first retraction, and until then no message pays for a look at its parents' standing.
 */
const spreading = new Table<{ id: 1; changes: Change[] }, 'id'>({
  name: 'standing_changes',
  kind: 'registry',
  key: ['id'],
  columns: { id: 'bigint', changes: 'json' },
});

type Rows = Pick<View, 'get'>;
const THE_ROW = { id: 1 } as const;

export function hasRetractions(rows: Rows): boolean {
  return rows.get(spreading, THE_ROW) !== undefined;
}

export function pendingChanges(rows: Rows): readonly Change[] {
  return rows.get(spreading, THE_ROW)?.changes ?? [];
}

/** For a command that may have begun a change after the position `since`. Every hub holds the whole list in memory. */
export function requireFewUnderWay(rows: Rows, since: number): void {
  const all = pendingChanges(rows);
  const last = all.at(-1);
  if (last && last.position > since)
    requireWithin('retractionsUnderWay', all.filter(({ actor }) => actor === last.actor).length);
}

/** The position of the latest retraction that this is, or rests on. 0 where there is none. */
export function causeOf(row: StandingRow | undefined): number {
  return Math.max(row?.cause ?? 0, row?.retracted ?? 0);
}

function update(view: WritableView, position: number, change: Partial<StandingRow>): void {
  const sound = { position, cause: null, retracted: null, cleared: 0, waiter: null };
  view.put(standings, { ...(view.get(standings, { position }) ?? sound), ...change });
}

function begin(
  view: WritableView,
  { data: { source }, position, actor }: Event<{ source: number }>,
  retracts: boolean,
): void {
  update(view, source, retracts ? { retracted: position } : { retracted: null, cause: null, cleared: position });
  view.put(spreading, { ...THE_ROW, changes: [...pendingChanges(view), { position, source, retracts, actor }] });
}

export const standingsProjection: Projection = {
  tables: [standings, spreading],
  reactions: [
    on(standingRetracted, { evolve: (view, event) => begin(view, event, true) }),
    on(recordSuperseded, { evolve: (view, event) => begin(view, event, true) }),
    on(standingCleared, { evolve: (view, event) => begin(view, event, false) }),
    on(standingChanged, {
      needs: ({ data }) => [standings.row({ position: data.source })],
      evolve: (view, { data: { source, cause, waiter = null } }) => update(view, source, { cause, waiter }),
    }),
    on(standingSpread, {
      evolve: (view, { data }) =>
        view.put(spreading, {
          ...THE_ROW,
          changes: pendingChanges(view).filter(({ position }) => position !== data.change),
        }),
    }),
  ],
};
