// An axis on which idle time is folded away, so that a night of waiting does not squeeze the work into one pixel.

export interface Fold {
  /** Where it begins and ends, from 0 to 1. */
  from: number;
  to: number;
  lastedMs: number;
}

export interface TimeScale {
  /** From 0 to 1. */
  placeOf: (atMs: number) => number;
  folds: Fold[];
  lastedMs: number;
}

type Stretch = readonly [fromMs: number, toMs: number];

/** A stretch is folded if it lasts this many times as long as all that is not folded. */
const DWARFS = 2;
const SHORTEST_MS = 1000;
const MOST_FOLDS = 4;
const FOLD_WIDTH = 0.12;

/** `moments` are when anything changed. No part of a `busy` stretch is folded. */
export function timeScaleOf(moments: readonly number[], busy: readonly Stretch[]): TimeScale {
  const startMs = moments.reduce((a, b) => Math.min(a, b), Infinity);
  const lastedMs = moments.reduce((a, b) => Math.max(a, b), startMs) - startMs;
  const folded = toFold(idleIn([...moments.map((atMs): Stretch => [atMs, atMs]), ...busy]), lastedMs);
  const restMs = lastedMs - totalOf(folded);
  const foldWidth = restMs === 0 ? 1 / folded.length : FOLD_WIDTH;
  const perMs = restMs === 0 ? 0 : (1 - folded.length * foldWidth) / restMs;

  const placeOf = (atMs: number): number =>
    folded.reduce(
      (place, [fromMs, toMs]) => {
        const passedMs = Math.min(Math.max(atMs - fromMs, 0), toMs - fromMs);
        return place - passedMs * perMs + (passedMs / (toMs - fromMs)) * foldWidth;
      },
      (atMs - startMs) * perMs,
    );
  return {
    placeOf,
    lastedMs,
    folds: folded.map(([fromMs, toMs]) => ({ from: placeOf(fromMs), to: placeOf(toMs), lastedMs: toMs - fromMs })),
  };
}

function idleIn(stretches: readonly Stretch[]): Stretch[] {
  const idle: Stretch[] = [];
  let reachedMs: number | undefined;
  for (const [fromMs, toMs] of stretches.toSorted(([a], [b]) => a - b)) {
    if (reachedMs !== undefined && fromMs - reachedMs >= SHORTEST_MS) idle.push([reachedMs, fromMs]);
    reachedMs = Math.max(reachedMs ?? toMs, toMs);
  }
  return idle;
}

/** As many of the longest as each dwarf what is left. */
function toFold(idle: readonly Stretch[], lastedMs: number): Stretch[] {
  const longest = idle.toSorted((a, b) => totalOf([b]) - totalOf([a])).slice(0, MOST_FOLDS);
  const last = longest.findLastIndex(
    (one, place) => totalOf([one]) >= DWARFS * (lastedMs - totalOf(longest.slice(0, place + 1))),
  );
  return longest.slice(0, last + 1);
}

function totalOf(stretches: readonly Stretch[]): number {
  return stretches.reduce((sum, [fromMs, toMs]) => sum + toMs - fromMs, 0);
}
