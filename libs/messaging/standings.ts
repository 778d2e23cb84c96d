// Whether a message, a version of a record or an outside read can still be relied on. The layers above keep the rows.
import DataLoader from 'dataloader';
import type { Session } from '#database';
import { Table } from '#log';

export type Standing = 'SOUND' | 'SUSPECT' | 'RETRACTED';

/** Only what a retraction has reached has a row. */
export interface StandingRow {
  position: number;
  /** The position of the latest retraction that has reached it. Null where it is sound again. */
  cause: number | null;
  /** The position of its own retraction. */
  retracted: number | null;
  /** The position of its last clearing, which answers every retraction before it. */
  cleared: number;
  /** For a reply, the id of the delivery whose handler asked for it. */
  waiter: string | null;
}

export const standings = new Table<StandingRow, 'position'>({
  name: 'standings',
  kind: 'mutable',
  key: ['position'],
  columns: { position: 'bigint', cause: 'bigint', retracted: 'bigint', cleared: 'bigint', waiter: 'text' },
});

export function standingOf(row: StandingRow | undefined): Standing {
  if (row?.retracted) return 'RETRACTED';
  return row?.cause ? 'SUSPECT' : 'SOUND';
}

/** For one request. It is by position. */
export function standingLoader(session: Session, namespace: string): DataLoader<number, Standing> {
  return new DataLoader(async (positions) => {
    const rows = await session.rows(standings.selectWhere(namespace, 'position', positions));
    const byPosition = new Map(rows.map((row) => [row.position, row]));
    return positions.map((position) => standingOf(byPosition.get(position)));
  });
}
