import { summarise, type Summary } from './statistics.js';

/**
 * Measures each entrant once a round, and returns where to look up its figures. Taking turns spreads the machine's
 * drift over all of them, and reversing the order each round spreads the cost of going second.
 */
export async function takeTurns<Entrant>(
  entrants: readonly Entrant[],
  rounds: number,
  measure: (entrant: Entrant) => Promise<number>,
): Promise<(entrant: Entrant) => Summary> {
  const figures = new Map<Entrant, number[]>();
  for (let round = 0; round < rounds; round++) {
    for (const entrant of round % 2 === 0 ? entrants : entrants.toReversed()) {
      figures.set(entrant, [...(figures.get(entrant) ?? []), await measure(entrant)]);
    }
  }
  return (entrant) => summarise(figures.get(entrant) ?? []);
}
