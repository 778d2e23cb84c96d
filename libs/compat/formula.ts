import type { Budget } from './budget.js';
import type { Format } from './formats.js';
import { isArray, isScalar, type Json, JSON_TYPES, type JsonType, type Scalar, typeOf } from './json.js';
import type { Pattern } from './pattern.js';

/** A claim that a value has `type` and one thing more. Each keyword is a few of these, plain or negated. */
export type Atom =
  | { readonly kind: 'type'; readonly type: JsonType }
  | { readonly kind: 'among'; readonly type: JsonType; readonly values: ReadonlySet<Scalar> }
  | { readonly kind: 'size'; readonly type: 'string' | 'array' | 'object'; readonly min: number }
  | { readonly kind: 'above'; readonly type: 'number'; readonly bound: number; readonly orEqual: boolean }
  | { readonly kind: 'multiple'; readonly type: 'number'; readonly step: number }
  | { readonly kind: 'matches'; readonly type: 'string'; readonly pattern: Pattern; readonly format?: Format }
  | { readonly kind: 'field'; readonly type: 'object'; readonly name: string; readonly value: Formula }
  | { readonly kind: 'someField'; readonly type: 'object'; readonly names: Formula; readonly value: Formula }
  | { readonly kind: 'item'; readonly type: 'array'; readonly index: number; readonly value: Formula }
  | {
      readonly kind: 'someItems';
      readonly type: 'array';
      readonly from: number;
      readonly min: number;
      readonly value: Formula;
    }
  | { readonly kind: 'duplicate'; readonly type: 'array' };

type Shape =
  | Atom
  | { readonly kind: 'and'; readonly parts: readonly Formula[] }
  | { readonly kind: 'not'; readonly of: Formula }
  | { readonly kind: 'deferred'; readonly resolve: () => Formula };

/** A set of JSON values. A formula and its negation have opposite ids. */
export type Formula = Shape & { readonly id: number };

export const TRUE: Formula = { id: 1, kind: 'and', parts: [] };
export const FALSE: Formula = { id: -1, kind: 'not', of: TRUE };

export function not(formula: Formula): Formula {
  if (formula.kind === 'not') return formula.of;
  return formula === TRUE ? FALSE : { id: -formula.id, kind: 'not', of: formula };
}

export function conjunctsOf(formula: Formula): readonly Formula[] {
  return formula.kind === 'and' ? formula.parts : [formula];
}

/** The options of a disjunction, which is kept as a negated conjunction. */
export function optionsOf(formula: Formula): Formula[] | undefined {
  return formula.kind === 'not' && formula.of.kind === 'and' ? formula.of.parts.map(not) : undefined;
}

/**
 * Makes formulas, giving equal ones the same id. What a writer and a reader have in common then cancels out
 * without any search.
 */
export class Formulas {
  private readonly known = new Map<string, Formula>();

  constructor(private readonly budget: Budget) {}

  and(formulas: readonly Formula[]): Formula {
    if (formulas.includes(FALSE)) return FALSE;
    const live = formulas.filter((formula) => formula !== TRUE);
    if (live.every(({ id }) => id === live[0]?.id)) return live[0] ?? TRUE;

    const parts = new Map<number, Formula>();
    for (const formula of live) for (const part of conjunctsOf(formula)) parts.set(part.id, part);
    this.budget.spend(parts.size, 'allOf');
    for (const part of parts.values()) {
      if (part.kind === 'not' && conjunctsOf(part.of).every(({ id }) => parts.has(id))) return FALSE;
    }
    const ids = [...parts.keys()].sort((a, b) => a - b);
    return this.intern(`&${ids.join()}`, { kind: 'and', parts: [...parts.values()] });
  }

  or(formulas: readonly Formula[]): Formula {
    return not(this.and(formulas.map(not)));
  }

  implies(condition: Formula, consequence: Formula): Formula {
    return this.or([not(condition), consequence]);
  }

  /** Halving keeps the formula near linear in size, where listing every pair would be quadratic. */
  exactlyOne(formulas: readonly Formula[]): Formula {
    if (formulas.length < 2) return formulas[0] ?? FALSE;
    // A long list of constants, each with its own title, is a common way to write an enum.
    if (formulas.every((formula) => formula.kind === 'among')) {
      const counts = new Map<Scalar, number>();
      for (const value of formulas.flatMap(({ values }) => [...values]))
        counts.set(value, (counts.get(value) ?? 0) + 1);
      return this.among([...counts.keys()].filter((value) => counts.get(value) === 1));
    }
    const [left, right] = [formulas.slice(0, formulas.length >> 1), formulas.slice(formulas.length >> 1)];
    return this.or([
      this.and([this.exactlyOne(left), ...right.map(not)]),
      this.and([this.exactlyOne(right), ...left.map(not)]),
    ]);
  }

  /** Stands for a formula that cannot be made yet, because it contains this one. */
  deferred(resolve: () => Formula): Formula {
    return this.intern(`@${this.known.size}`, { kind: 'deferred', resolve });
  }

  type(type: JsonType): Formula {
    return this.intern(type, { kind: 'type', type });
  }

  size(type: 'string' | 'array' | 'object', min: number): Formula {
    if (min === Infinity) return FALSE;
    return min === 0 ? this.type(type) : this.intern(`${type}#${min}`, { kind: 'size', type, min });
  }

  above(bound: number, { orEqual }: { orEqual: boolean }): Formula {
    if (!Number.isFinite(bound)) return bound < 0 ? this.type('number') : FALSE;
    return this.intern(`>${orEqual}${bound}`, { kind: 'above', type: 'number', bound, orEqual });
  }

  multiple(step: number): Formula {
    return this.intern(`%${step}`, { kind: 'multiple', type: 'number', step });
  }

  matches(pattern: Pattern, format?: Format): Formula {
    const key = format ? `~${format.name}` : `/${pattern.source}`;
    return this.intern(key, { kind: 'matches', type: 'string', pattern, format });
  }

  /** The field is present, and its value is in `value`. */
  field(name: string, value: Formula): Formula {
    return value === FALSE
      ? FALSE
      : this.intern(`.${value.id}:${name}`, { kind: 'field', type: 'object', name, value });
  }

  someField(names: Formula, value: Formula): Formula {
    if (names === FALSE || value === FALSE) return FALSE;
    return this.intern(`*${names.id}:${value.id}`, { kind: 'someField', type: 'object', names, value });
  }

  item(index: number, value: Formula): Formula {
    return value === FALSE
      ? FALSE
      : this.intern(`[${index}:${value.id}`, { kind: 'item', type: 'array', index, value });
  }

  /** At least `min` of the items from index `from` on are in `value`. */
  someItems(from: number, min: number, value: Formula): Formula {
    if (min === 0) return this.type('array');
    if (value === FALSE || min === Infinity) return FALSE;
    if (value === TRUE) return this.size('array', from + min);
    return this.intern(`]${from}:${min}:${value.id}`, { kind: 'someItems', type: 'array', from, min, value });
  }

  duplicate(): Formula {
    return this.intern('duplicate', { kind: 'duplicate', type: 'array' });
  }

  /** Exactly these values. */
  among(values: readonly Json[]): Formula {
    this.budget.spend(values.length, 'enum');
    const scalars = values.filter(isScalar);
    const options = JSON_TYPES.map((type) => {
      const typed = scalars.filter((value) => typeOf(value) === type);
      if (typed.length === 0) return FALSE;
      return this.intern(`=${JSON.stringify(typed)}`, { kind: 'among', type, values: new Set(typed) });
    });
    for (const value of values) {
      if (isScalar(value)) continue;
      const type = isArray(value) ? 'array' : 'object';
      const parts = Object.entries(value).map(([key, part]) =>
        type === 'array' ? this.item(Number(key), this.among([part])) : this.field(key, this.among([part])),
      );
      options.push(this.and([this.type(type), ...parts, not(this.size(type, parts.length + 1))]));
    }
    return this.or(options);
  }

  private intern(key: string, shape: Shape): Formula {
    this.budget.spend(2 + (key.length >> 6), 'allOf');
    let formula = this.known.get(key);
    if (!formula) this.known.set(key, (formula = { id: this.known.size + 2, ...shape }));
    return formula;
  }
}
