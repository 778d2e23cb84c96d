import { type Budget, Exhausted } from './budget.js';
import { buildArray } from './build-array.js';
import { buildNumber } from './build-number.js';
import { buildObject } from './build-object.js';
import { buildString } from './build-string.js';
import { conjunctsOf, FALSE, type Formula, type Formulas, not, optionsOf, TRUE } from './formula.js';
import { type Json, JSON_TYPES, type JsonType } from './json.js';
import { Literals, type Search } from './literals.js';
import type { Membership } from './membership.js';

/** What one branch of the search takes to be true of a value. */
interface Branch {
  readonly type: JsonType;
  readonly literals: readonly Formula[];
  /** Disjunctions, the newest first. */
  readonly clauses: readonly Formula[];
  readonly ids: ReadonlySet<number>;
}

const MAX_VALUE_DEPTH = 150;
const MAX_DECISIONS = 600;

/**
 * Finds a value in a formula, or shows that there is none.
 *
 * For each type, a builder makes the simplest value that fits the literals. If that value fails a disjunction, the
 * search tries each of its options in turn. Disjunctions that the value happens to satisfy are left alone.
 */
export class Solver implements Search {
  /** Set once a search has given up. After that, finding nothing proves nothing. */
  doubt: string | undefined;

  private readonly results = new Map<number, Json | undefined>();
  /** The formulas being solved, and whether each has been assumed empty by the search inside it. */
  private readonly open = new Map<number, boolean>();
  private readonly emptyInOrder: number[] = [];
  private readonly narrowed = new Map<string, Formula>();
  private readonly fields = new Map<number, ReadonlySet<string | undefined>>();
  private decisions = 0;

  constructor(
    readonly f: Formulas,
    readonly membership: Membership,
    readonly budget: Budget,
  ) {}

  solve(formula: Formula): Json | undefined {
    const { id } = formula;
    this.budget.spend(1, 'properties');
    if (this.results.has(id)) return this.results.get(id);
    if (this.open.has(id)) {
      // The smallest value in a formula has no part that is in the same formula, so recursion can stop here.
      this.open.set(id, true);
      return undefined;
    }
    if (this.open.size >= MAX_VALUE_DEPTH) return this.giveUp('$ref');

    const mark = this.emptyInOrder.length;
    this.open.set(id, false);
    const value = this.solveByType(formula);
    if (value === undefined) this.emptyInOrder.push(id);
    // What was found empty on the assumption that this formula is empty must be worked out again.
    else if (this.open.get(id)) for (const stale of this.emptyInOrder.splice(mark)) this.results.delete(stale);
    this.open.delete(id);
    this.results.set(id, value);
    return value;
  }

  giveUp(keyword: string): undefined {
    this.doubt ??= keyword;
    return undefined;
  }

  private solveByType(formula: Formula): Json | undefined {
    for (const type of JSON_TYPES) {
      const narrowed = this.narrow(formula, type);
      if (narrowed === FALSE) continue;
      const branch = this.assume({ type, literals: [], clauses: [], ids: new Set() }, narrowed);
      // The first clause lists the ways to break the reader. It ties all the others together, so it is split first.
      const value = this.explore(branch, [], branch.clauses[0]);
      if (value !== undefined) return value;
    }
    return undefined;
  }

  /** What `formula` says about values of one type. */
  private narrow(formula: Formula, type: JsonType): Formula {
    if (formula.kind === 'not') return not(this.narrow(formula.of, type));
    if (formula.kind === 'deferred') return this.narrow(formula.resolve(), type);
    if (formula.kind !== 'and') return formula.type !== type ? FALSE : formula.kind === 'type' ? TRUE : formula;

    const key = `${formula.id}${type}`;
    let narrowed = this.narrowed.get(key);
    if (!narrowed) {
      const parts: Formula[] = [];
      for (const part of formula.parts) {
        parts.push(this.narrow(part, type));
        if (parts.at(-1) === FALSE) break;
      }
      this.budget.spend(parts.length, 'type');
      this.narrowed.set(key, (narrowed = this.f.and(parts)));
    }
    return narrowed;
  }

  /** Adds to `split` each clause that it splits, so that the caller can tell what a failure rested on. */
  private explore(branch: Branch, split: Formula[], goal?: Formula): Json | undefined {
    const value = this.build(branch.type, branch.literals);
    if (value === undefined) return undefined;
    const failed = branch.clauses.filter((clause) => !this.membership.holds(clause, value));
    if (!failed[0]) return value;

    const clause = this.forcedClause(branch, failed) ?? goal ?? failed[0];
    if (++this.decisions > MAX_DECISIONS) throw new Exhausted('anyOf');
    const rest = { ...branch, clauses: branch.clauses.filter((other) => other !== clause) };
    let found: Json | undefined;
    let mattered = true;
    for (const option of this.viableOptions(branch, clause)) {
      const mark = split.length;
      found = this.explore(this.assume(rest, option), split, clause === goal ? undefined : goal);
      // A failure that had nothing to do with this option would only be repeated under the others.
      mattered = !this.isUnrelated(branch, option, split.slice(mark));
      if (found !== undefined || !mattered) break;
    }
    if (mattered) split.push(clause);
    this.decisions--;
    return found;
  }

  /** The fields of an object are independent, unless something counts them or asks for any one of them. */
  private isUnrelated({ literals }: Branch, option: Formula, clauses: readonly Formula[]): boolean {
    const own = this.fieldsIn(option);
    if (clauses.length === 0 || own.has(undefined) || literals.some(tiesFields)) return false;
    this.budget.spend((clauses.length * own.size) / 4, 'anyOf');
    return clauses.every((clause) => {
      const other = this.fieldsIn(clause);
      return !other.has(undefined) && ![...own].some((name) => other.has(name));
    });
  }

  /** Includes undefined where the formula speaks of more than single fields. */
  private fieldsIn(formula: Formula): ReadonlySet<string | undefined> {
    if (formula.kind === 'not') return this.fieldsIn(formula.of);
    let fields = this.fields.get(formula.id);
    if (!fields) {
      const names =
        formula.kind === 'and' ? formula.parts.flatMap((part) => [...this.fieldsIn(part)]) : [fieldOf(formula)];
      this.budget.spend(names.length / 4, 'anyOf');
      this.fields.set(formula.id, (fields = new Set(names)));
    }
    return fields;
  }

  /** A clause that leaves no choice. Taking it first keeps a dead end from being found anew under every other choice. */
  private forcedClause(branch: Branch, clauses: readonly Formula[]): Formula | undefined {
    if (clauses.length < 2) return undefined;
    let single: Formula | undefined;
    for (const clause of clauses) {
      const [first, second] = this.viableOptions(branch, clause);
      if (!first) return clause;
      if (!second) single ??= clause;
    }
    return single;
  }

  /** Skips the options that fail on their own fields, which costs far less than building the whole object for each. */
  private *viableOptions(branch: Branch, clause: Formula): Generator<Formula> {
    for (const option of optionsOf(clause) ?? []) {
      if (this.contradicts(branch, option)) continue;
      const added = conjunctsOf(option).filter(isLiteral);
      const names = new Set(added.map(fieldOf)).add(undefined);
      this.budget.spend(branch.literals.length / 16, 'anyOf');
      const related = branch.literals.filter((literal) => names.has(fieldOf(literal)));
      if (added.length === 0 || this.build(branch.type, [...added, ...related]) !== undefined) yield option;
    }
  }

  private assume(branch: Branch, formula: Formula): Branch {
    const added = conjunctsOf(formula).filter(({ id }) => !branch.ids.has(id));
    this.budget.spend(branch.ids.size / 4, 'anyOf');
    return {
      type: branch.type,
      literals: [...added.filter(isLiteral), ...branch.literals],
      clauses: [...added.filter((each) => !isLiteral(each)), ...branch.clauses],
      ids: new Set([...branch.ids, ...added.map(({ id }) => id)]),
    };
  }

  private contradicts({ ids }: Branch, formula: Formula): boolean {
    const parts = conjunctsOf(formula);
    this.budget.spend(parts.length, 'anyOf');
    return ids.has(-formula.id) || parts.some((part) => conjunctsOf(not(part)).every(({ id }) => ids.has(id)));
  }

  private build(type: JsonType, all: readonly Formula[]): Json | undefined {
    this.budget.spend(8 + all.length, 'anyOf');
    const literals = new Literals(all);
    const [listed] = literals.asserted('among');
    if (listed) return literals.firstSatisfying(listed.values, this.membership);
    switch (type) {
      case 'null':
        return literals.firstSatisfying([null], this.membership);
      case 'boolean':
        return literals.firstSatisfying([false, true], this.membership);
      case 'number':
        return buildNumber(literals, this);
      case 'string':
        return buildString(literals, this);
      case 'array':
        return buildArray(literals, this);
      case 'object':
        return buildObject(literals, this);
    }
  }
}

function isLiteral(formula: Formula): boolean {
  return formula.kind !== 'not' || formula.of.kind !== 'and';
}

function tiesFields(literal: Formula): boolean {
  return literal.kind === 'someField' || (literal.kind === 'not' ? literal.of : literal).kind === 'size';
}

function fieldOf(literal: Formula): string | undefined {
  const atom = literal.kind === 'not' ? literal.of : literal;
  return atom.kind === 'field' ? atom.name : undefined;
}
