import type { Query, Session } from '#database';
import { gather } from '#protocol';
import type { AnyTable } from './table.js';
import type { View, WorkingSet } from './view.js';

/** A way to find rows of a table: by key, which every table offers, or by a scan of one of its indexes. */
export interface Source<Request, Row> {
  readonly table: AnyTable;
  /** One query for all that a batch asks of this source. */
  select(namespace: string, requests: readonly Request[]): Query<Row>;
}

/** Rows that must be in the view before a command decides. */
export interface Need {
  readonly source: Source<unknown, object>;
  readonly request: unknown;
  readonly next?: ((view: View) => readonly Need[]) | undefined;
}

/**
 * Ends a step that has read what is not in its view. The store takes the step back, loads that, and runs it again.
 * This costs a round trip under the lock, so what is read for every message is named as a need beforehand.
 */
export class NotLoaded extends Error {
  constructor(readonly needs: readonly Need[]) {
    super(`Rows of ${[...new Set(needs.map(({ source }) => source.table.name))].join(', ')} are not loaded.`);
  }
}

/** Loads in waves: these needs, then what their rows name, and so on. */
export async function load(
  session: Session,
  namespace: string,
  needs: readonly Need[],
  into: WorkingSet,
): Promise<void> {
  for (let wave = needs; wave.length > 0; wave = waveAfter(wave, into)) await loadWave(session, namespace, wave, into);
}

/** One query for each source, all sent before this function yields. */
export async function loadWave(
  session: Session,
  namespace: string,
  wave: readonly Need[],
  into: WorkingSet,
): Promise<void> {
  const requests = new Map<Source<unknown, object>, unknown[]>();
  for (const need of wave) {
    if (!into.expect(need)) continue;
    const { source, request } = need;
    const known = requests.get(source);
    if (known) known.push(request);
    else requests.set(source, [request]);
  }
  await Promise.all(
    [...requests].map(async ([source, all]) =>
      into.fill(source.table, await session.rows(source.select(namespace, all))),
    ),
  );
}

export function waveAfter(loaded: readonly Need[], view: View): Need[] {
  return gather(loaded, (need) => need.next?.(view));
}
