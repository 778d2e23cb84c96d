import type { Budget } from './budget.js';
import type { Format } from './formats.js';
import { canonical, isScalar, type Json, type JsonType, typeOf } from './json.js';
import type { Pattern } from './pattern.js';

export type JsonSchema = boolean | { readonly [keyword: string]: unknown };
export type TypeName = JsonType | 'integer';

/** The values of an `enum` or a `const`. */
export class ValueSet {
  private readonly scalars = new Set<unknown>();
  private readonly containers = new Set<string>();

  constructor(
    readonly list: readonly Json[],
    budget: Budget,
  ) {
    for (const value of list) {
      if (isScalar(value)) this.scalars.add(value);
      else this.containers.add(canonical(value, budget, 'enum'));
    }
  }

  has(value: unknown, budget: Budget): boolean {
    if (isScalar(value)) return this.scalars.has(value);
    return this.containers.size > 0 && this.containers.has(canonical(value, budget, 'enum'));
  }
}

const NONE: readonly never[] = [];
const NO_ENTRIES: ReadonlyMap<string, never> = new Map<string, never>();

/**
 * One subschema, with the differences between drafts removed. A new node allows everything. A `$ref` is one more member
 * of `allOf`, so nodes form a graph that may have cycles, though each cycle passes through a field or an item.
 */
export class SchemaNode {
  /** Whether more than one path leads here, which is what makes its results worth remembering. */
  shared = false;

  types: readonly TypeName[] | undefined;
  values: ValueSet | undefined;

  minimum = -Infinity;
  exclusiveMinimum = -Infinity;
  maximum = Infinity;
  exclusiveMaximum = Infinity;
  multipleOf: number | undefined;

  minLength = 0;
  maxLength = Infinity;
  pattern: Pattern | undefined;
  format: Format | undefined;

  prefixItems: readonly SchemaNode[] = NONE;
  items: SchemaNode | undefined;
  unevaluatedItems: SchemaNode | undefined;
  minItems = 0;
  maxItems = Infinity;
  uniqueItems = false;
  contains: SchemaNode | undefined;
  minContains = 1;
  maxContains = Infinity;

  properties: ReadonlyMap<string, SchemaNode> | undefined;
  patternProperties: readonly (readonly [Pattern, SchemaNode])[] = NONE;
  additionalProperties: SchemaNode | undefined;
  unevaluatedProperties: SchemaNode | undefined;
  propertyNames: SchemaNode | undefined;
  required: readonly string[] = NONE;
  dependentRequired: ReadonlyMap<string, readonly string[]> = NO_ENTRIES;
  dependentSchemas: ReadonlyMap<string, SchemaNode> = NO_ENTRIES;
  minProperties = 0;
  maxProperties = Infinity;

  allOf: readonly SchemaNode[] = NONE;
  anyOf: readonly SchemaNode[] | undefined;
  oneOf: readonly SchemaNode[] | undefined;
  not: SchemaNode | undefined;
  conditional: { readonly condition: SchemaNode; readonly met: SchemaNode; readonly unmet: SchemaNode } | undefined;
}

export function createNode(...keywords: Partial<SchemaNode>[]): SchemaNode {
  const node = new SchemaNode();
  for (const each of keywords) Object.assign(node, each);
  return node;
}

export const ANYTHING = createNode();
export const NEVER = createNode({ types: [] });

/** The subschemas that can describe the same value as `node`. That leaves out `not`, which says what it is not. */
export function inPlace(node: SchemaNode): SchemaNode[] {
  const { allOf, anyOf = [], oneOf = [], conditional, dependentSchemas } = node;
  return [...allOf, ...anyOf, ...oneOf, ...Object.values(conditional ?? {}), ...dependentSchemas.values()];
}

/** `roots` and all that `next` leads to from them. */
export function reach(roots: Iterable<SchemaNode>, next: (node: SchemaNode) => readonly SchemaNode[]): SchemaNode[] {
  const found = new Set(roots);
  for (const node of found) for (const each of next(node)) found.add(each);
  return [...found];
}

/** Whether the node's own `type` and `enum` leave room for a value of `type`. */
export function allowsType({ types, values }: SchemaNode, type: JsonType): boolean {
  if (types && !types.some((name) => name === type || (name === 'integer' && type === 'number'))) return false;
  return !values || values.list.some((value) => typeOf(value) === type);
}

/** The field names that the node's own keywords declare. */
export function ownNames({ properties, required, dependentRequired, dependentSchemas }: SchemaNode): string[] {
  return [...(properties?.keys() ?? []), ...required, ...[...dependentRequired].flat(2), ...dependentSchemas.keys()];
}

/** The subschemas that the node's own keywords apply to the field `name`. */
export function schemasOfField(node: SchemaNode, name: string, budget: Budget): SchemaNode[] {
  const declared = node.properties?.get(name);
  const schemas = declared ? [declared] : [];
  for (const [pattern, schema] of node.patternProperties) if (pattern.test(name, budget)) schemas.push(schema);
  return schemas.length === 0 && node.additionalProperties ? [node.additionalProperties] : schemas;
}
