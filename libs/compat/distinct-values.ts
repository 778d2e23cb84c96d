import { type Formula, not } from './formula.js';
import { canonical, type Json } from './json.js';
import type { Search } from './literals.js';

interface Candidate {
  readonly value: Json;
  readonly text: string;
}

/** One value from each formula, all different: a bipartite matching whose candidates are found as they are needed. */
export function distinctValues(formulas: readonly Formula[], search: Search): Json[] | undefined {
  const { f, budget } = search;
  const found = new Map<number, Candidate[]>();
  const holders = new Map<string, { index: number; formula: Formula }>();
  const values: Json[] = [];

  function* candidates(formula: Formula): Generator<Candidate> {
    const known = found.get(formula.id) ?? [];
    found.set(formula.id, known);
    budget.spend(known.length / 4, 'uniqueItems');
    yield* known;
    for (;;) {
      const value = search.solve(f.and([formula, not(f.among(known.map((each) => each.value)))]));
      if (value === undefined) return;
      const candidate = { value, text: canonical(value, budget, 'uniqueItems') };
      known.push(candidate);
      yield candidate;
    }
  }

  /** Takes a free value, or else one whose holder can move. One holder of each formula is asked: the rest are alike. */
  function place(index: number, formula: Formula, asked: Set<number>): boolean {
    asked.add(formula.id);
    const take = ({ value, text }: Candidate): true => {
      holders.set(text, { index, formula });
      values[index] = value;
      return true;
    };
    for (const candidate of candidates(formula)) if (!holders.has(candidate.text)) return take(candidate);
    for (const candidate of candidates(formula)) {
      const holder = holders.get(candidate.text);
      if (holder && !asked.has(holder.formula.id) && place(holder.index, holder.formula, asked)) return take(candidate);
    }
    return false;
  }

  return formulas.every((formula, index) => place(index, formula, new Set())) ? values : undefined;
}
