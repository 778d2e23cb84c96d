import { Budget, Exhausted } from './budget.js';
import { SchemaError } from './schema-error.js';
import { allowsType, ANYTHING, createNode, NEVER, ownNames, SchemaNode, schemasOfField } from './schema-node.js';

/** One way for a value to satisfy its schema, by a choice of union branches: the subschemas that then all hold. */
type Way = readonly SchemaNode[];
type Container = 'object' | 'array';

const STEPS = 5_000_000;
const MAX_WAYS = 64;

/**
 * "Writers are closed": `root`, and beside it a second schema that only refuses undeclared fields. Adding
 * `additionalProperties: false` in place would break `allOf`, and would change what `oneOf`, `not` and `if` match.
 */
export function close(root: SchemaNode): SchemaNode {
  return createNode({ allOf: [root, fenceOf(root)] });
}

/** The names that closing allows at the top level, or undefined where it allows others too. */
export function declaredNames(root: SchemaNode): string[] | undefined {
  const { properties, additionalProperties } = fenceOf(root);
  return properties && additionalProperties === NEVER ? [...properties.keys()] : undefined;
}

function fenceOf(root: SchemaNode): SchemaNode {
  try {
    return new Fencing().build(root);
  } catch (error) {
    if (!(error instanceof Exhausted)) throw error;
    throw new SchemaError([{ path: '', message: 'combines too many unions to tell which fields it declares' }]);
  }
}

/** Builds a fence for each location in a payload. Locations with the same subschemas share one, which ends recursion. */
class Fencing {
  private readonly budget = new Budget(STEPS);
  private readonly ids = new Map<SchemaNode, number>();
  private readonly expanded = { object: new Map<SchemaNode, Way[]>(), array: new Map<SchemaNode, Way[]>() };
  private readonly fences = new Map<string, SchemaNode>();
  private readonly unbuilt: (() => void)[] = [];

  build(root: SchemaNode): SchemaNode {
    const fence = this.fenceFor([[root]]);
    for (const build of this.unbuilt) build();
    return fence;
  }

  private fenceFor(location: readonly Way[]): SchemaNode {
    const objects = this.waysFor(location, 'object', describesFields);
    const arrays = this.waysFor(location, 'array', describesItems);
    if (objects.length + arrays.length === 0) return ANYTHING;

    const key = [objects, arrays].map((ways) => ways.map((way) => this.keyOf(way)).sort()).join('/');
    const known = this.fences.get(key);
    if (known) return known;
    const fence = new SchemaNode();
    this.budget.spend(50, 'properties');
    this.fences.set(key, fence);
    if (objects.length > 0) this.unbuilt.push(() => this.fenceFields(fence, objects));
    if (arrays.length > 0) this.unbuilt.push(() => this.fenceItems(fence, arrays));
    return fence;
  }

  /** None where some way says nothing about what is inside: that way is free, all the way down. */
  private waysFor(location: readonly Way[], type: Container, describes: (node: SchemaNode) => boolean): Way[] {
    const ways = this.distinct(location.flatMap((way) => this.combine(way.map((node) => this.expand(node, type)))));
    return ways.every((way) => way.some(describes)) ? ways : [];
  }

  private fenceFields(fence: SchemaNode, ways: readonly Way[]): void {
    const nodes = [...new Set(ways.flat())];
    const fenceOfField = (name: string): SchemaNode => {
      this.budget.spend(ways.length, 'properties');
      const location = ways.flatMap((way) => {
        const own = way.flatMap((node) => schemasOfField(node, name, this.budget));
        const schemas = own.length > 0 ? own : way.flatMap((node) => node.unevaluatedProperties ?? []);
        // A closed branch that does not mention the field has no say in its shape.
        const isSilent = schemas.length === 0 && isClosed(way) && !way.some(({ required }) => required.includes(name));
        return isSilent ? [] : [schemas];
      });
      return this.fenceFor(location);
    };
    const names = [...new Set(nodes.flatMap(ownNames))];
    fence.properties = new Map(names.map((name) => [name, fenceOfField(name)]));

    const patterns = nodes.flatMap((node) => node.patternProperties);
    const closed = ways.every(isClosed);
    const others = [...patterns.map(([, schema]) => schema), ...nodes.flatMap(extras)];
    fence.additionalProperties = closed && patterns.length === 0 ? NEVER : this.fenceFor(others.map((each) => [each]));
    if (!closed || patterns.length === 0) return;
    fence.allOf = [
      createNode({
        properties: new Map(names.map((name) => [name, ANYTHING])),
        patternProperties: patterns.map(([pattern]) => [pattern, ANYTHING]),
        additionalProperties: NEVER,
      }),
    ];
  }

  private fenceItems(fence: SchemaNode, ways: readonly Way[]): void {
    const fenceOfItem = (index: number): SchemaNode =>
      this.fenceFor(
        ways.flatMap((way) => {
          const own = way.flatMap((node) => node.prefixItems[index] ?? node.items ?? []);
          const schemas = own.length > 0 ? own : way.flatMap((node) => node.unevaluatedItems ?? []);
          // An item may or may not be one that `contains` describes.
          return [schemas, [...schemas, ...way.flatMap((node) => node.contains ?? [])]];
        }),
      );
    const length = ways.flat().reduce((longest, node) => Math.max(longest, node.prefixItems.length), 0);
    fence.prefixItems = Array.from({ length }, (_, index) => fenceOfItem(index));
    fence.items = fenceOfItem(length);
  }

  /** The ways in which a container of the given type can satisfy `node`. */
  private expand(node: SchemaNode, type: Container): Way[] {
    const known = this.expanded[type].get(node);
    if (known) return known;
    const of = (part: SchemaNode): Way[] => this.expand(part, type);
    const matters =
      type === 'object' ? describesFields(node) || ownNames(node).length > 0 : describesItems(node) || node.contains;

    const factors = [allowsType(node, type) ? [matters ? [node] : []] : [], ...node.allOf.map(of)];
    for (const branches of [node.anyOf, node.oneOf]) if (branches) factors.push(branches.flatMap(of));
    for (const schema of node.dependentSchemas.values()) factors.push([[], ...of(schema)]);
    if (node.conditional) {
      const { condition, met, unmet } = node.conditional;
      factors.push([...this.combine([of(condition), of(met)]), ...of(unmet)]);
    }
    const ways = this.combine(factors);
    this.expanded[type].set(node, ways);
    return ways;
  }

  /** Every choice of one way from each factor. */
  private combine(factors: readonly (readonly Way[])[]): Way[] {
    return factors.reduce<Way[]>(
      (ways, factor) => {
        const isLarge = ways.length > 1 && factor.length > 1 && ways.length * factor.length > MAX_WAYS;
        const left = isLarge ? extremes(ways) : ways;
        const right = isLarge && factor.length > MAX_WAYS ? extremes(factor) : factor;
        return this.distinct(left.flatMap((a) => right.map((b) => [...new Set([...a, ...b])])));
      },
      [[]],
    );
  }

  private distinct(ways: Way[]): Way[] {
    for (const way of ways) this.budget.spend(1 + way.length, 'allOf');
    return ways.length < 2 ? ways : [...new Map(ways.map((way) => [this.keyOf(way), way])).values()];
  }

  private keyOf(way: Way): string {
    for (const node of way) if (!this.ids.has(node)) this.ids.set(node, this.ids.size);
    return `(${way
      .map((node) => this.ids.get(node) ?? 0)
      .sort((a, b) => a - b)
      .join()})`;
  }
}

/** Two ways that stand for many: what all have in common, and everything. No declared name is lost. */
function extremes(ways: readonly Way[]): Way[] {
  const counts = new Map<SchemaNode, number>();
  for (const node of ways.flat()) counts.set(node, (counts.get(node) ?? 0) + 1);
  const all = [...counts.keys()];
  return [all.filter((node) => counts.get(node) === ways.length), all];
}

/** The schemas by which a node itself allows fields that it does not name. */
function extras({ additionalProperties, unevaluatedProperties }: SchemaNode): SchemaNode[] {
  return [additionalProperties ?? NEVER, unevaluatedProperties ?? NEVER].filter((schema) => schema !== NEVER);
}

function isClosed(way: Way): boolean {
  const lists = (node: SchemaNode): boolean => node.properties !== undefined || node.additionalProperties === NEVER;
  return way.some(lists) && way.every((node) => extras(node).length === 0);
}

function describesFields(node: SchemaNode): boolean {
  const { properties, additionalProperties, unevaluatedProperties, patternProperties } = node;
  return (properties ?? additionalProperties ?? unevaluatedProperties ?? patternProperties[0]) !== undefined;
}

function describesItems({ items, unevaluatedItems, prefixItems }: SchemaNode): boolean {
  return (items ?? unevaluatedItems ?? prefixItems[0]) !== undefined;
}
