// The CEL library's evaluator has no place to count steps, copies each object that it reads, and takes an object with
// `$typeName` for a protobuf message. So a checked rule becomes closures that read parsed JSON in place.
import { cannotTake } from './check.js';
import { overloadsOf } from './functions.js';
import { Regex } from './regex.js';
import type { Steps } from './steps.js';
import type { Node, NodeOf } from './syntax.js';
import { describe, Fault, KEY, keysOf, kindOf, LIST, lookUp, MAP, type MapValue, TYPE_NAMES } from './value.js';
import { quote } from './wording.js';

/** Returns a value or a Fault. `slots` holds the variables, and then the item of each enclosing loop. */
export type Program = (steps: Steps, slots: unknown[]) => unknown;

interface Scope {
  /** By slot. */
  readonly names: readonly string[];
  /** Bounds the work of compiling patterns. */
  readonly compiling: Steps;
}

// For wording a Fault, which `||` or `exists` may then discard.
const FAULT_STEPS = 100;

/** Throws a Mistake for an invalid pattern. */
function toProgram(node: Node, scope: Scope): Program {
  const inner = (part: Node): Program => toProgram(part, scope);
  switch (node.is) {
    case 'literal':
      return () => node.value;
    case 'name': {
      const slot = scope.names.lastIndexOf(node.name);
      if (slot < 0) return () => TYPE_NAMES.get(node.name);
      const absent = fault(node, `The variable ${quote(node.name)} has no value`);
      return (_, slots) => (slots[slot] === undefined ? absent : slots[slot]);
    }
    case 'field':
    case 'has':
      return field(node, inner(node.of));
    case 'list':
      return list(node.items.map(inner));
    case 'map':
      return map(node, list(node.entries.flat().map(inner)));
    case 'and':
    case 'or':
      return logic(node.is === 'or', condition(node.left, scope), condition(node.right, scope));
    case 'choice': {
      const [test, met, unmet] = [condition(node.test, scope), inner(node.met), inner(node.unmet)];
      return (steps, slots) => {
        const holds = test(steps, slots);
        return holds === true ? met(steps, slots) : holds === false ? unmet(steps, slots) : holds;
      };
    }
    case 'loop':
      return loop(node, scope);
    case 'call':
      return node.name === 'matches' ? matches(node, scope) : call(node, list(node.args.map(inner)));
  }
}

/** A program that returns a bool or a Fault. */
export function condition(node: Node, scope: Scope): Program {
  const run = toProgram(node, scope);
  return (steps, slots) => {
    steps.spend(2);
    const value = run(steps, slots);
    return typeof value === 'boolean' ? value : unexpected(node, 'a bool', value, steps);
  };
}

function fault({ at }: Node, problem: string, hint?: string): Fault {
  return Object.assign(new Fault(problem, hint), { at });
}

function unexpected(node: Node, expected: string, value: unknown, steps: Steps): Fault {
  if (value instanceof Fault) return value;
  steps.spend(FAULT_STEPS);
  return fault(node, `Expected ${expected} but found ${describe(kindOf(value))}`);
}

function field(node: NodeOf<'field' | 'has'>, of: Program): Program {
  const { name } = node;
  const absent = fault(node, `The field ${quote(name)} is absent`, 'test for it with has()');
  const expected = `a map with the field ${quote(name)}`;
  return (steps, slots) => {
    steps.spend(4);
    const owner = of(steps, slots);
    if (owner instanceof Fault || kindOf(owner) !== MAP) return unexpected(node, expected, owner, steps);
    const value = lookUp(owner as MapValue, name);
    if (node.is === 'has') return value !== undefined;
    return value === undefined ? absent : value;
  };
}

function list(items: readonly Program[]): (...args: Parameters<Program>) => unknown[] | Fault {
  return (steps, slots) => {
    steps.spend(2 + items.length);
    const values: unknown[] = [];
    for (const item of items) {
      const value = item(steps, slots);
      if (value instanceof Fault) return value;
      values.push(value);
    }
    return values;
  };
}

function map(node: Node, keysAndValues: ReturnType<typeof list>): Program {
  const repeated = fault(node, 'The map repeats a key');
  return (steps, slots) => {
    const values = keysAndValues(steps, slots);
    if (values instanceof Fault) return values;
    steps.spend(16 + 2 * values.length);
    const result = new Map<unknown, unknown>();
    for (let index = 0; index < values.length; index += 2) {
      const key = values[index];
      steps.hash(key);
      if (!(kindOf(key) & KEY)) return unexpected(node, 'a key', key, steps);
      if (result.has(key)) return repeated;
      result.set(key, values[index + 1]);
    }
    return result;
  };
}

/** As CEL has it, either side can decide, even if the other fails. */
function logic(decisive: boolean, left: Program, right: Program): Program {
  return (steps, slots) => {
    const first = left(steps, slots);
    if (first === decisive) return first;
    const second = right(steps, slots);
    return second === decisive || typeof first === 'boolean' ? second : first;
  };
}

function loop(node: NodeOf<'loop'>, outer: Scope): Program {
  const { macro } = node;
  const [slot, scope] = [outer.names.length, { ...outer, names: [...outer.names, node.variable] }];
  const [over, test, yields] = [
    toProgram(node.over, outer),
    condition(node.test, scope),
    toProgram(node.yields, scope),
  ];
  const decisive = macro === 'exists' ? true : macro === 'all' ? false : undefined;
  return (steps, slots) => {
    const range = over(steps, slots);
    const kind = range instanceof Fault ? 0 : kindOf(range);
    if (kind !== LIST && kind !== MAP) return unexpected(node, 'a list or a map', range, steps);
    steps.at = node.at;
    steps.spend(4);
    const results: unknown[] = [];
    let failure: Fault | undefined;
    for (const item of kind === LIST ? (range as unknown[]) : keysOf(range as MapValue, steps)) {
      slots[slot] = item;
      const holds = test(steps, slots);
      if (holds === decisive) return holds;
      if (decisive !== undefined) {
        if (holds instanceof Fault) failure ??= holds;
      } else if (holds !== false) {
        steps.spend(2);
        const result = holds === true ? yields(steps, slots) : holds;
        if (result instanceof Fault) return result;
        results.push(result);
      }
    }
    if (decisive !== undefined) return failure ?? !decisive;
    return macro === 'exists_one' ? results.length === 1 : results;
  };
}

function matches(node: NodeOf<'call'>, scope: Scope): Program {
  // The checker has seen to this.
  const [subject, pattern] = node.args as [Node, { readonly value: string; readonly at: number }];
  const [read, regex] = [toProgram(subject, scope), new Regex(pattern.value, pattern.at, scope.compiling)];
  return (steps, slots) => {
    const text = read(steps, slots);
    steps.at = node.at;
    return typeof text === 'string' ? regex.test(text, steps) : unexpected(node, 'a string', text, steps);
  };
}

function call(node: NodeOf<'call'>, args: ReturnType<typeof list>): Program {
  const overloads = overloadsOf(node.name, node.isMethod).filter(
    ({ parameters }) => parameters.length === node.args.length,
  );
  return (steps, slots) => {
    const values = args(steps, slots);
    if (values instanceof Fault) return values;
    steps.at = node.at;
    for (const each of overloads) {
      steps.spend(1);
      if (!fits(values, each.parameters)) continue;
      const result = each.run(steps, values[0], values[1], values[2], values[3]);
      if (result instanceof Fault) result.at = node.at;
      return result;
    }
    steps.spend(2 * FAULT_STEPS);
    return fault(node, cannotTake(node.name, values.map(kindOf)));
  };
}

function fits(values: readonly unknown[], parameters: readonly number[]): boolean {
  for (let index = 0; index < values.length; index++)
    if (!(kindOf(values[index]) & (parameters[index] ?? 0))) return false;
  return true;
}
