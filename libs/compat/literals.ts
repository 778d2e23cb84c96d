import type { Budget } from './budget.js';
import type { Atom, Formula, Formulas } from './formula.js';
import type { Json } from './json.js';
import type { Membership } from './membership.js';

type AtomOf<Kind> = Extract<Atom, { kind: Kind }>;

/** What the builder for one type needs from the solver. */
export interface Search {
  readonly f: Formulas;
  readonly membership: Membership;
  readonly budget: Budget;
  /** A value in the formula, or undefined when there is none. */
  solve(formula: Formula): Json | undefined;
  /** Finds nothing, and records that this does not prove that there is nothing. */
  giveUp(keyword: string): undefined;
}

/** Atoms of one type, each asserted or denied, that must hold together. */
export class Literals {
  constructor(readonly all: readonly Formula[]) {}

  asserted<Kind extends Atom['kind']>(kind: Kind): AtomOf<Kind>[] {
    return this.all.filter((atom): atom is Formula & AtomOf<Kind> => atom.kind === kind);
  }

  denied<Kind extends Atom['kind']>(kind: Kind): AtomOf<Kind>[] {
    const atoms: AtomOf<Kind>[] = [];
    const isOfKind = (atom: Formula): atom is Formula & AtomOf<Kind> => atom.kind === kind;
    for (const literal of this.all) if (literal.kind === 'not' && isOfKind(literal.of)) atoms.push(literal.of);
    return atoms;
  }

  /** The range of lengths, or of numbers of fields. */
  sizes(): { min: number; max: number } {
    return {
      min: this.asserted('size').reduce((most, { min }) => Math.max(most, min), 0),
      max: this.denied('size').reduce((least, { min }) => Math.min(least, min - 1), Infinity),
    };
  }

  firstSatisfying<Value extends Json>(candidates: Iterable<Value>, membership: Membership): Value | undefined {
    for (const value of candidates) if (this.all.every((literal) => membership.holds(literal, value))) return value;
    return undefined;
  }
}
