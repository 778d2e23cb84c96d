import { Budget, Exhausted } from './budget.js';
import { isMultipleOf } from './decimal.js';
import { codePointLength, firstDuplicate, isArray, isObject, type JsonObject, typeOf } from './json.js';
import type { SchemaNode } from './schema-node.js';

/** Called with each subschema that must hold: of the value itself, or of its field or item `key`. */
export type Visit = (node: SchemaNode, value: unknown, key?: string | number) => boolean;

/** A keyword that a value can fail as a whole, rather than through one of its parts. */
export type Assertion = keyof SchemaNode;

const STEPS = 20_000_000;
const MAX_NESTING = 640;

/** The meaning of every keyword, applied to one value. Throws Exhausted rather than work without bound. */
export class Evaluation {
  readonly budget = new Budget(STEPS);
  private nesting = 0;
  private remembered: Map<SchemaNode, Map<unknown, boolean>> | undefined;

  readonly accepts: Visit = (node, value) => {
    // Without this, unions that refer to one another take time exponential in their depth.
    const results = node.shared ? this.resultsOf(node) : undefined;
    this.budget.spend(results ? 4 : 1, '$ref');
    const known = results?.get(value);
    if (known !== undefined) return known;

    if (++this.nesting > MAX_NESTING) throw new Exhausted('$ref');
    const accepted = this.failedAssertion(node, value) === undefined && this.everyPart(node, value, this.accepts);
    this.nesting--;
    results?.set(value, accepted);
    return accepted;
  };

  failedAssertion(node: SchemaNode, value: unknown): Assertion | undefined {
    if (node.types && !hasType(node.types, value)) return 'types';
    if (node.values && !node.values.has(value, this.budget)) return 'values';
    let failed: Assertion | undefined;
    if (typeof value === 'string') failed = this.failedOfString(node, value);
    else if (typeof value === 'number') failed = this.failedOfNumber(node, value);
    else if (isArray(value)) failed = this.failedOfArray(node, value);
    else if (isObject(value)) failed = this.failedOfObject(node, value);
    if (failed) return failed;

    if (node.anyOf && !node.anyOf.some((branch) => this.accepts(branch, value))) return 'anyOf';
    if (node.oneOf && node.oneOf.filter((branch) => this.accepts(branch, value)).length !== 1) return 'oneOf';
    return node.not && this.accepts(node.not, value) ? 'not' : undefined;
  }

  /** Stops at the first visit that returns false. */
  everyPart(node: SchemaNode, value: unknown, visit: Visit): boolean {
    for (const part of node.allOf) if (!visit(part, value)) return false;
    if (node.conditional) {
      const { condition, met, unmet } = node.conditional;
      if (!visit(this.accepts(condition, value) ? met : unmet, value)) return false;
    }
    if (isArray(value)) return this.everyItem(node, value, visit);
    return !isObject(value) || this.everyField(node, value, visit);
  }

  private everyItem(node: SchemaNode, items: readonly unknown[], visit: Visit): boolean {
    const described = node.items ? items.length : Math.min(items.length, node.prefixItems.length);
    for (let index = 0; index < described; index++) {
      const schema = node.prefixItems[index] ?? node.items;
      if (schema && !visit(schema, items[index], index)) return false;
    }
    const { unevaluatedItems } = node;
    if (!unevaluatedItems) return true;

    const applied = this.applied(node, items);
    const evaluates = (by: SchemaNode, index: number): boolean =>
      index < by.prefixItems.length ||
      by.items !== undefined ||
      (by !== node && by.unevaluatedItems !== undefined) ||
      (by.contains !== undefined && this.accepts(by.contains, items[index]));
    this.budget.spend(items.length * applied.length, 'unevaluatedItems');
    return items.every((item, at) => applied.some((by) => evaluates(by, at)) || visit(unevaluatedItems, item, at));
  }

  private everyField(node: SchemaNode, object: JsonObject, visit: Visit): boolean {
    const { properties, patternProperties, additionalProperties, unevaluatedProperties, dependentSchemas } = node;
    if (dependentSchemas.size > 0) {
      this.budget.spend(dependentSchemas.size, 'dependentSchemas');
      for (const [name, schema] of dependentSchemas) {
        if (Object.hasOwn(object, name) && !visit(schema, object)) return false;
      }
    }
    if (!properties && patternProperties.length === 0 && !additionalProperties && !unevaluatedProperties) return true;

    const names = this.namesOf(object);
    for (const name of names) {
      const declared = properties?.get(name);
      if (declared && !visit(declared, object[name], name)) return false;
      let isAdditional = !declared;
      for (const [pattern, schema] of patternProperties) {
        if (!pattern.test(name, this.budget)) continue;
        if (!visit(schema, object[name], name)) return false;
        isAdditional = false;
      }
      if (isAdditional && additionalProperties && !visit(additionalProperties, object[name], name)) return false;
    }
    if (!unevaluatedProperties) return true;

    const applied = this.applied(node, object);
    const evaluates = (by: SchemaNode, name: string): boolean =>
      by.properties?.has(name) === true ||
      by.additionalProperties !== undefined ||
      (by !== node && by.unevaluatedProperties !== undefined) ||
      by.patternProperties.some(([pattern]) => pattern.test(name, this.budget));
    this.budget.spend(names.length * applied.length, 'unevaluatedProperties');
    return names.every(
      (name) => applied.some((by) => evaluates(by, name)) || visit(unevaluatedProperties, object[name], name),
    );
  }

  /** `root` and the subschemas that hold of the same value through it: those that `unevaluated*` looks at. */
  private applied(root: SchemaNode, value: unknown): SchemaNode[] {
    const found = new Set([root]);
    for (const { allOf, anyOf = [], oneOf = [], conditional, dependentSchemas } of found) {
      for (const part of allOf) found.add(part);
      for (const branch of [...anyOf, ...oneOf]) if (this.accepts(branch, value)) found.add(branch);
      for (const [name, part] of dependentSchemas) if (isObject(value) && Object.hasOwn(value, name)) found.add(part);
      if (!conditional) continue;
      if (this.accepts(conditional.condition, value)) found.add(conditional.condition).add(conditional.met);
      else found.add(conditional.unmet);
    }
    return [...found];
  }

  private failedOfString(node: SchemaNode, text: string): Assertion | undefined {
    // A code point takes one or two units, which settles most lengths without counting.
    if (text.length < 2 * node.minLength || text.length > node.maxLength) {
      this.budget.spend(text.length >> 3, 'maxLength');
      const length = codePointLength(text);
      if (length < node.minLength) return 'minLength';
      if (length > node.maxLength) return 'maxLength';
    }
    const { format } = node;
    if (format && (text.length > format.maxLength || !format.pattern.test(text, this.budget))) return 'format';
    return node.pattern && !node.pattern.test(text, this.budget) ? 'pattern' : undefined;
  }

  private failedOfNumber(node: SchemaNode, value: number): Assertion | undefined {
    if (!Number.isFinite(value)) return 'types';
    if (value < node.minimum) return 'minimum';
    if (value > node.maximum) return 'maximum';
    if (value <= node.exclusiveMinimum) return 'exclusiveMinimum';
    if (value >= node.exclusiveMaximum) return 'exclusiveMaximum';
    if (node.multipleOf === undefined) return undefined;
    this.budget.spend(16, 'multipleOf');
    return isMultipleOf(value, node.multipleOf) ? undefined : 'multipleOf';
  }

  private failedOfArray(node: SchemaNode, items: readonly unknown[]): Assertion | undefined {
    if (items.length < node.minItems) return 'minItems';
    if (items.length > node.maxItems) return 'maxItems';
    if (node.uniqueItems && firstDuplicate(items, this.budget)) return 'uniqueItems';
    const { contains } = node;
    if (!contains) return undefined;
    const count = items.filter((item) => this.accepts(contains, item)).length;
    if (count < node.minContains) return 'minContains';
    return count > node.maxContains ? 'maxContains' : undefined;
  }

  private failedOfObject(node: SchemaNode, object: JsonObject): Assertion | undefined {
    this.budget.spend(node.required.length, 'required');
    for (const name of node.required) if (!Object.hasOwn(object, name)) return 'required';
    for (const [name, needed] of node.dependentRequired) {
      this.budget.spend(1 + needed.length, 'dependentRequired');
      if (Object.hasOwn(object, name) && !needed.every((each) => Object.hasOwn(object, each))) {
        return 'dependentRequired';
      }
    }
    const { minProperties, maxProperties, propertyNames } = node;
    if (minProperties === 0 && maxProperties === Infinity && !propertyNames) return undefined;
    const names = this.namesOf(object);
    if (names.length < minProperties) return 'minProperties';
    if (names.length > maxProperties) return 'maxProperties';
    return propertyNames && !names.every((name) => this.accepts(propertyNames, name)) ? 'propertyNames' : undefined;
  }

  private namesOf(object: JsonObject): string[] {
    const names = Object.keys(object);
    // The engine keeps a large object as a hash table, and sorts its keys each time they are listed.
    this.budget.spend(names.length * (names.length > 1000 ? 8 : 1), 'properties');
    return names;
  }

  private resultsOf(node: SchemaNode): Map<unknown, boolean> {
    let results = (this.remembered ??= new Map()).get(node);
    if (!results) this.remembered.set(node, (results = new Map()));
    return results;
  }
}

function hasType(types: readonly string[], value: unknown): boolean {
  const type = typeOf(value);
  for (const name of types) if (name === type || (name === 'integer' && Number.isInteger(value))) return true;
  return false;
}
