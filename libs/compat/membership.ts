import { Automaton } from './automaton.js';
import { type Budget, Exhausted } from './budget.js';
import { isMultipleOf } from './decimal.js';
import type { Formula } from './formula.js';
import { codePointLength, firstDuplicate, isArray, isObject, isScalar, typeOf } from './json.js';
import type { Pattern } from './pattern.js';

const MAX_NESTING = 1000;

/** Tells whether a value is in a formula. */
export class Membership {
  // Automata that earlier work had warmed would cost fewer steps, and a verdict must not depend on that.
  private readonly automata = new Map<string, Automaton>();
  private nesting = 0;

  constructor(private readonly budget: Budget) {}

  automatonOf({ source, regex }: Pattern): Automaton {
    let automaton = this.automata.get(source);
    if (!automaton) this.automata.set(source, (automaton = new Automaton(regex, this.budget)));
    return automaton;
  }

  holds(formula: Formula, value: unknown): boolean {
    this.budget.spend(0.25, 'anyOf');
    if (++this.nesting > MAX_NESTING) throw new Exhausted('$ref');
    const result = this.decide(formula, value);
    this.nesting--;
    return result;
  }

  private decide(formula: Formula, value: unknown): boolean {
    switch (formula.kind) {
      case 'and':
        return formula.parts.every((part) => this.holds(part, value));
      case 'not':
        return !this.holds(formula.of, value);
      case 'deferred':
        return this.holds(formula.resolve(), value);
      case 'type':
        return typeOf(value) === formula.type;
      case 'among':
        return isScalar(value) && formula.values.has(value);
      case 'size':
        return typeOf(value) === formula.type && this.sizeOf(value) >= formula.min;
      case 'above':
        return typeof value === 'number' && (value > formula.bound || (formula.orEqual && value === formula.bound));
      case 'multiple':
        return typeof value === 'number' && isMultipleOf(value, formula.step);
      case 'matches':
        return typeof value === 'string' && this.automatonOf(formula.pattern).matches(value, this.budget);
      case 'field':
        return isObject(value) && Object.hasOwn(value, formula.name) && this.holds(formula.value, value[formula.name]);
      case 'someField':
        return (
          isObject(value) &&
          Object.keys(value).some((name) => this.holds(formula.names, name) && this.holds(formula.value, value[name]))
        );
      case 'item':
        return isArray(value) && formula.index < value.length && this.holds(formula.value, value[formula.index]);
      case 'someItems':
        return (
          isArray(value) &&
          value.filter((item, index) => index >= formula.from && this.holds(formula.value, item)).length >= formula.min
        );
      case 'duplicate':
        return isArray(value) && firstDuplicate(value, this.budget) !== undefined;
    }
  }

  private sizeOf(value: unknown): number {
    if (isArray(value)) return value.length;
    const size = typeof value === 'string' ? codePointLength(value) : Object.keys(value ?? {}).length;
    this.budget.spend(size >> 6, 'maxLength');
    return size;
  }
}
