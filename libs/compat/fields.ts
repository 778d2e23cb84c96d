import { declaredNames } from './closing.js';
import { childPointer, typeOf } from './json.js';
import { parseSchema } from './parse-schema.js';
import {
  allowsType,
  ANYTHING,
  createNode,
  inPlace,
  type JsonSchema,
  ownNames,
  reach,
  type SchemaNode,
} from './schema-node.js';
import { nullLast, quote, shorten } from './wording.js';

export interface FieldDescription {
  /** A JSON Pointer, in which `*` stands for any item of an array or any value of a map. */
  path: string;
  type: string;
  /** Whether the field is there whenever the object around it is. */
  required: boolean;
}

/** How to sum up a schema: from its own keywords, from schemas that all hold, and from those of which one does. */
interface Summary<T> {
  own(node: SchemaNode): T;
  all(parts: T[]): T;
  any(parts: T[]): T;
}

/** One side of a `|`. `within` lists the wider labels that include it. */
interface Label {
  readonly text: string;
  readonly within: readonly string[];
}

const MAX_ROWS = 2000;
// Subschemas looked at. A table for people loses nothing by stopping there.
const MAX_WORK = 200_000;
const MAX_DEPTH = 8;
const MAX_TYPE_LENGTH = 120;

/** The top-level field names, across `allOf`, `$ref` and union branches. Undefined where the top level is free. */
export function declaredFields(schema: JsonSchema): string[] | undefined {
  return declaredNames(parseSchema(schema).root);
}

/** One row for each field, nested ones after their parent. A recursive type is spelt out once. For people to read. */
export function describeFields(schema: JsonSchema): FieldDescription[] {
  const rows: FieldDescription[] = [];
  let work = 0;
  const visit = (node: SchemaNode, path: string, above: readonly (readonly SchemaNode[])[]): void => {
    const applied = reach([node], inPlace);
    work += applied.length;
    const nodes = applied.filter((each) => ownNames(each).length > 0 || elementsOf(each).length > 0);
    const isRecursive = above.some((ancestor) => nodes.every((each) => ancestor.includes(each)));
    if (nodes.length === 0 || isRecursive || above.length >= MAX_DEPTH || work > MAX_WORK) return;

    for (const name of new Set(nodes.flatMap(ownNames))) {
      work += applied.length;
      if (rows.length >= MAX_ROWS || work > MAX_WORK) return;
      const field = partOf(node, ({ properties }) => properties?.get(name));
      const row = { path: childPointer(path, name), type: typeText(labelsOf(field)), required: requires(node, name) };
      rows.push(row);
      visit(field, row.path, [...above, nodes]);
    }
    visit(partOf(node, elementOf), `${path}/*`, [...above, nodes]);
  };
  visit(parseSchema(schema).root, '', []);
  return rows;
}

/** Whether all that a payload can carry is strings with no `enum`, `pattern` or `format`. Lengths are no structure. */
export function isFreeText(schema: JsonSchema): boolean {
  const { root } = parseSchema(schema);
  const partsOf = (node: SchemaNode): SchemaNode[] => [...(node.properties?.values() ?? []), ...elementsOf(node)];
  const nodes = reach([root], (node) => [...inPlace(node), ...partsOf(node)]);
  const types = new Set(nodes.flatMap((node) => node.types ?? []));
  return (
    types.has('string') &&
    !(['number', 'integer', 'boolean'] as const).some((type) => types.has(type)) &&
    !nodes.some(({ values, pattern, format }) => values ?? pattern ?? format) &&
    nodes.flatMap(partsOf).every((part) => bareLabels(part) !== undefined)
  );
}

function summariser<T>(summary: Summary<T>): (node: SchemaNode) => T {
  const known = new WeakMap<SchemaNode, { result: T }>();
  const of = (node: SchemaNode): T => {
    const earlier = known.get(node);
    if (earlier) return earlier.result;
    const { anyOf, oneOf, conditional, dependentSchemas } = node;
    const optional = [...dependentSchemas.values()].map((schema) => [schema, ANYTHING]);
    const unions = [anyOf, oneOf, conditional && [conditional.met, conditional.unmet], ...optional];
    const choices = unions.flatMap((branches) => (branches ? [summary.any(branches.map(of))] : []));
    const result = summary.all([summary.own(node), ...node.allOf.map(of), ...choices]);
    known.set(node, { result });
    return result;
  };
  return of;
}

/** A schema for one part of a value, gathered from the branches that describe it. */
function partOf(node: SchemaNode, own: (node: SchemaNode) => SchemaNode | undefined): SchemaNode {
  const joined = (keyword: 'allOf' | 'anyOf') => (parts: (SchemaNode | undefined)[]) => {
    const present = parts.filter((part) => part !== undefined);
    return present.length > 1 ? createNode({ [keyword]: present }) : present[0];
  };
  return summariser({ own, all: joined('allOf'), any: joined('anyOf') })(node) ?? ANYTHING;
}

function elementsOf(node: SchemaNode): SchemaNode[] {
  const values = [...node.patternProperties.map(([, schema]) => schema), node.additionalProperties ?? []];
  return [...node.prefixItems, node.items ?? [], ...values].flat().filter(({ types }) => types?.length !== 0);
}

function elementOf(node: SchemaNode): SchemaNode | undefined {
  const elements = elementsOf(node);
  return elements.length > 1 ? createNode({ anyOf: elements }) : elements[0];
}

function requires(node: SchemaNode, name: string): boolean {
  return summariser({
    own: (each) => each.required.includes(name) || !allowsType(each, 'object'),
    all: (parts) => parts.some(Boolean),
    any: (parts) => parts.every(Boolean),
  })(node);
}

/** Undefined for a schema that allows any type. */
type Labels = readonly Label[] | undefined;

// Arrays are spelt out two levels deep, as in `string[][]`, which also ends recursion.
const bareLabels = labeller();
const labelsOf = labeller(labeller(bareLabels));

function labeller(labelsOfItems?: (node: SchemaNode) => Labels): (node: SchemaNode) => Labels {
  return summariser<Labels>({
    own: (node) =>
      ownLabels(
        node,
        node.items && node.prefixItems.length === 0 && labelsOfItems ? typeText(labelsOfItems(node.items)) : undefined,
      ),
    all: (parts) => parts.reduce((a, b) => (a && b ? commonLabels(a, b) : (a ?? b))),
    any: (parts) => (parts.every((part) => part !== undefined) ? distinct(parts.flat()) : undefined),
  });
}

function ownLabels({ values, types, format }: SchemaNode, item: string | undefined): Labels {
  if (values) {
    const typesOf = (value: unknown): string[] => [
      typeOf(value) ?? '',
      ...(Number.isInteger(value) ? ['integer'] : []),
    ];
    return values.list.map((value) => ({ text: quote(value), within: typesOf(value) }));
  }
  return types?.map((type): Label => {
    if (type === 'string' && format) return { text: `string (${format.name})`, within: [type] };
    if (type === 'array' && item) return { text: item.includes(' ') ? `(${item})[]` : `${item}[]`, within: [type] };
    return { text: type, within: type === 'integer' ? ['number'] : [] };
  });
}

function commonLabels(a: readonly Label[], b: readonly Label[]): readonly Label[] {
  const inside = (labels: readonly Label[], others: readonly Label[]): Label[] => {
    const texts = new Set(others.map(({ text }) => text));
    return labels.filter(({ text, within }) => texts.has(text) || within.some((wider) => texts.has(wider)));
  };
  const common = distinct([...inside(a, b), ...inside(b, a)]);
  // Labels are too coarse to prove that two schemas have nothing in common.
  return common.length > 0 || b.length === 0 ? common : a;
}

function distinct(labels: readonly Label[]): Label[] {
  return [...new Map(labels.map((label) => [label.text, label])).values()];
}

function typeText(labels: Labels): string {
  const texts = labels?.map(({ text }) => text) ?? ['any'];
  return shorten(nullLast(texts).join(' | ') || 'never', MAX_TYPE_LENGTH);
}
