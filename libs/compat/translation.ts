import type { Budget } from './budget.js';
import { FALSE, type Formula, type Formulas, not, TRUE } from './formula.js';
import type { Membership } from './membership.js';
import type { SchemaNode } from './schema-node.js';

/** A subschema that applies to the same value as its ancestor, whenever `guard` holds. */
interface Applied {
  readonly guard: Formula;
  readonly node: SchemaNode;
}

// Below this depth the rest is translated when it is needed, on a fresh stack.
const MAX_DEPTH = 32;

/** Turns schemas into formulas. */
export class Translation {
  private readonly known = new Map<SchemaNode, Formula>();
  private readonly deferred = new Map<SchemaNode, Formula>();
  private readonly open = new Set<SchemaNode>();

  constructor(
    private readonly f: Formulas,
    private readonly membership: Membership,
    private readonly budget: Budget,
  ) {}

  readonly of = (node: SchemaNode): Formula => {
    const known = this.known.get(node);
    if (known) return known;
    if (this.open.has(node) || this.open.size >= MAX_DEPTH) {
      const deferred = this.deferred.get(node) ?? this.f.deferred(() => this.of(node));
      this.deferred.set(node, deferred);
      return deferred;
    }
    this.open.add(node);
    const parts = this.ofScalars(node).concat(this.ofArrays(node), this.ofObjects(node), this.ofCombinators(node));
    const formula = this.f.and(parts);
    this.open.delete(node);
    this.known.set(node, formula);
    return formula;
  };

  private ofScalars(node: SchemaNode): Formula[] {
    const { f } = this;
    const parts = this.sized('string', node.minLength, node.maxLength);
    if (node.types) parts.push(f.or(node.types.map((type) => (type === 'integer' ? f.multiple(1) : f.type(type)))));
    if (node.values) parts.push(f.among(node.values.list));
    if (node.format) {
      const { pattern, maxLength } = node.format;
      parts.push(this.onlyOf(f.matches(pattern, node.format)), ...this.sized('string', 0, maxLength));
    }
    if (node.pattern) parts.push(this.onlyOf(f.matches(node.pattern)));
    if (node.multipleOf !== undefined) parts.push(this.onlyOf(f.multiple(node.multipleOf)));
    if (node.minimum > -Infinity) parts.push(this.onlyOf(f.above(node.minimum, { orEqual: true })));
    if (node.exclusiveMinimum > -Infinity) parts.push(this.onlyOf(f.above(node.exclusiveMinimum, { orEqual: false })));
    parts.push(not(f.above(node.maximum, { orEqual: false })), not(f.above(node.exclusiveMaximum, { orEqual: true })));
    return parts;
  }

  private ofArrays(node: SchemaNode): Formula[] {
    const { f } = this;
    const parts = this.sized('array', node.minItems, node.maxItems);
    for (const [index, item] of node.prefixItems.entries()) parts.push(not(f.item(index, not(this.of(item)))));
    if (node.items) parts.push(this.everyItem(node.prefixItems.length, this.of(node.items)));
    if (node.uniqueItems) parts.push(not(f.duplicate()));
    if (node.contains) {
      const value = this.of(node.contains);
      parts.push(f.implies(f.type('array'), f.someItems(0, node.minContains, value)));
      parts.push(not(f.someItems(0, node.maxContains + 1, value)));
    }
    if (node.unevaluatedItems) parts.push(this.ofUnevaluatedItems(node, this.of(node.unevaluatedItems)));
    return parts;
  }

  private ofObjects(node: SchemaNode): Formula[] {
    const { f } = this;
    const has = (name: string): Formula => f.field(name, TRUE);
    const parts = this.sized('object', node.minProperties, node.maxProperties);
    for (const name of node.required) parts.push(this.onlyOf(has(name)));
    for (const [name, value] of node.properties ?? []) parts.push(not(f.field(name, not(this.of(value)))));
    for (const [pattern, value] of node.patternProperties)
      parts.push(this.everyField(f.matches(pattern), this.of(value)));
    for (const [name, needed] of node.dependentRequired) parts.push(f.implies(has(name), f.and(needed.map(has))));
    for (const [name, schema] of node.dependentSchemas) parts.push(f.implies(has(name), this.of(schema)));
    if (node.propertyNames) parts.push(this.everyField(not(this.of(node.propertyNames)), FALSE));
    if (node.additionalProperties)
      parts.push(this.everyField(not(this.named(node)), this.of(node.additionalProperties)));
    if (node.unevaluatedProperties) parts.push(this.ofUnevaluatedFields(node, this.of(node.unevaluatedProperties)));
    return parts;
  }

  private ofCombinators(node: SchemaNode): Formula[] {
    const { f } = this;
    const parts = node.allOf.map(this.of);
    if (node.anyOf) parts.push(f.or(node.anyOf.map(this.of)));
    if (node.oneOf) parts.push(f.exactlyOne(node.oneOf.map(this.of)));
    if (node.not) parts.push(not(this.of(node.not)));
    if (node.conditional) {
      const { condition, met, unmet } = node.conditional;
      parts.push(f.implies(this.of(condition), this.of(met)), f.or([this.of(condition), this.of(unmet)]));
    }
    return parts;
  }

  private ofUnevaluatedItems(root: SchemaNode, value: Formula): Formula {
    const takesAll = (node: SchemaNode): boolean => Boolean(node.items ?? (node !== root && node.unevaluatedItems));
    const evaluators = this.applied(root).filter(
      ({ node }) => takesAll(node) || node.prefixItems.length > 0 || node.contains,
    );
    return this.underAnyOf(evaluators, 'unevaluatedItems', (nodes) => {
      if (nodes.some(takesAll)) return TRUE;
      const from = nodes.reduce((longest, { prefixItems }) => Math.max(longest, prefixItems.length), 0);
      return this.everyItem(from, this.f.or([value, ...nodes.flatMap(({ contains }) => contains ?? []).map(this.of)]));
    });
  }

  /** Named fields are judged one at a time, which keeps a union of many branches from multiplying out. */
  private ofUnevaluatedFields(root: SchemaNode, value: Formula): Formula {
    const { f } = this;
    const takesAll = (node: SchemaNode): boolean =>
      Boolean(node.additionalProperties ?? (node !== root && node.unevaluatedProperties));
    const evaluated = (node: SchemaNode): Formula => (takesAll(node) ? TRUE : this.named(node));
    const applied = this.applied(root).map((each) => ({ ...each, names: evaluated(each.node) }));

    const names = [...new Set(applied.flatMap(({ node }) => [...(node.properties?.keys() ?? [])]))];
    const named = names.map((name) => {
      const guards = applied.filter((each) => this.membership.holds(each.names, name)).map(({ guard }) => guard);
      return f.implies(f.field(name, not(value)), f.or(guards));
    });
    const evaluators = applied.filter(({ node }) => takesAll(node) || node.patternProperties.length > 0);
    const others = this.underAnyOf(evaluators, 'unevaluatedProperties', (nodes) =>
      this.everyField(not(f.or([f.among(names), ...nodes.map(evaluated)])), value),
    );
    return f.and([...named, others]);
  }

  /** Holds when `rule` holds for some of the subschemas whose guards hold. More of them must only weaken the rule. */
  private underAnyOf(all: readonly Applied[], keyword: string, rule: (nodes: SchemaNode[]) => Formula): Formula {
    const { f } = this;
    const certain = all.filter(({ guard }) => guard === TRUE);
    const ruleOf = (subset: readonly Applied[]): Formula =>
      f.and([...subset.map(({ guard }) => guard), rule([...certain, ...subset].map(({ node }) => node))]);

    const sufficient: Formula[] = [];
    let subsets: Applied[][] = [[]];
    for (const optional of all.filter(({ guard }) => guard !== TRUE)) {
      this.budget.spend(subsets.length * all.length * 10, keyword);
      if (rule([optional.node]) === TRUE) sufficient.push(optional.guard);
      else subsets = subsets.flatMap((subset) => [subset, [...subset, optional]]);
    }
    return f.or([...subsets.map(ruleOf), ...sufficient]);
  }

  private applied(root: SchemaNode): Applied[] {
    const guards = new Map<SchemaNode, Formula[]>();
    const add = (node: SchemaNode, guard: Formula): void => {
      this.budget.spend(10, 'unevaluatedProperties');
      const known = guards.get(node) ?? [];
      guards.set(node, known);
      known.push(guard);

      const addWhen = (part: SchemaNode, condition: Formula): void => add(part, this.f.and([guard, condition]));
      for (const part of node.allOf) add(part, guard);
      for (const branch of [...(node.anyOf ?? []), ...(node.oneOf ?? [])]) addWhen(branch, this.of(branch));
      for (const [name, part] of node.dependentSchemas) addWhen(part, this.f.field(name, TRUE));
      if (!node.conditional) return;
      const { condition, met, unmet } = node.conditional;
      addWhen(condition, this.of(condition));
      addWhen(met, this.of(condition));
      addWhen(unmet, not(this.of(condition)));
    };
    add(root, TRUE);
    return [...guards].map(([node, each]) => ({ node, guard: this.f.or(each) }));
  }

  /** The names that are not additional. */
  private named({ properties, patternProperties }: SchemaNode): Formula {
    const { f } = this;
    return f.or([f.among([...(properties?.keys() ?? [])]), ...patternProperties.map(([each]) => f.matches(each))]);
  }

  private everyField(names: Formula, value: Formula): Formula {
    return not(this.f.someField(names, not(value)));
  }

  private everyItem(from: number, value: Formula): Formula {
    return not(this.f.someItems(from, 1, not(value)));
  }

  private sized(type: 'string' | 'array' | 'object', min: number, max: number): Formula[] {
    return [min > 0 ? this.onlyOf(this.f.size(type, min)) : TRUE, not(this.f.size(type, max + 1))];
  }

  /** An atom claims its type, while a keyword lets every other type pass. */
  private onlyOf(atom: Formula): Formula {
    return 'type' in atom ? this.f.implies(this.f.type(atom.type), atom) : atom;
  }
}
