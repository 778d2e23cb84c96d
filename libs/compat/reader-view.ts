import { Budget } from './budget.js';
import { isObject } from './json.js';
import {
  ANYTHING,
  createNode,
  inPlace,
  NEVER,
  ownNames,
  reach,
  type SchemaNode,
  schemasOfField,
} from './schema-node.js';

const STEPS = 5_000_000;

/** "Readers are open": a copy of the schema that, at every depth, lets unknown fields through. */
export function open(root: SchemaNode): SchemaNode {
  const copies = new Map([ANYTHING, NEVER].map((node) => [node, node]));
  const copy = (node: SchemaNode): SchemaNode => {
    const made = copies.get(node) ?? createNode(node, { shared: true });
    copies.set(node, made);
    return made;
  };
  const copyAll = <Key>(entries: Iterable<readonly [Key, SchemaNode]>): [Key, SchemaNode][] =>
    [...entries].map(([key, node]) => [key, copy(node)]);
  const unlessNever = (node?: SchemaNode): SchemaNode | undefined => (node && node !== NEVER ? copy(node) : undefined);

  const opened = copy(root);
  // `not` and `if` stay as they are, because to loosen them is to tighten the whole.
  for (const [node, made] of copies) {
    if (node === made) continue;
    made.properties = node.properties && new Map(copyAll(node.properties));
    made.patternProperties = copyAll(node.patternProperties);
    made.dependentSchemas = new Map(copyAll(node.dependentSchemas));
    made.additionalProperties = unlessNever(node.additionalProperties);
    made.unevaluatedProperties = unlessNever(node.unevaluatedProperties);
    made.prefixItems = node.prefixItems.map(copy);
    made.items &&= copy(made.items);
    made.unevaluatedItems &&= copy(made.unevaluatedItems);
    if (node.contains && node.maxContains === Infinity) made.contains = copy(node.contains);
    made.allOf = node.allOf.map(copy);
    made.anyOf = node.anyOf?.map(copy);
    made.conditional &&= { ...made.conditional, met: copy(made.conditional.met), unmet: copy(made.conditional.unmet) };
    if (!node.oneOf) continue;
    // Opened branches may overlap, so only the branches as written are held to match once at most.
    const [condition, met] = [createNode({ anyOf: node.oneOf }), createNode({ oneOf: node.oneOf })];
    const atMostOne = { condition, met, unmet: ANYTHING };
    made.allOf = [...made.allOf, createNode({ anyOf: node.oneOf.map(copy), conditional: atMostOne })];
    made.oneOf = undefined;
  }
  return opened;
}

/** What the schema says about the top-level `fields` alone. Whatever the whole schema accepts, this accepts too. */
export function pick(root: SchemaNode, fields: ReadonlySet<string>): SchemaNode {
  const budget = new Budget(STEPS);
  const picked = new Map<SchemaNode, SchemaNode>();
  const isPicked = (name: string): boolean => fields.has(name);
  const isConfined = (node: SchemaNode): boolean => {
    const nodes = reach([node], (each) => (each.not ? [...inPlace(each), each.not] : inPlace(each)));
    budget.spend(nodes.length, 'not');
    return nodes.every((each) => ownNames(each).every(isPicked) && !speaksOfAllFields(each));
  };

  function schemaOfField(node: SchemaNode, name: string): SchemaNode | undefined {
    budget.spend(1, 'properties');
    const own = schemasOfField(node, name, budget);
    if (own.length > 0) return own.length === 1 ? own[0] : createNode({ allOf: own });
    if (!node.unevaluatedProperties) return undefined;
    const others = reach(inPlace(node), inPlace);
    budget.spend(others.length, 'unevaluatedProperties');
    const isEvaluated = others.some((by) => by.unevaluatedProperties ?? schemasOfField(by, name, budget).length > 0);
    return isEvaluated ? undefined : node.unevaluatedProperties;
  }

  function cut(node: SchemaNode): SchemaNode {
    const known = picked.get(node);
    if (known) return known;
    const { oneOf, conditional } = node;
    const properties = new Map<string, SchemaNode>();
    for (const name of fields) {
      const schema = schemaOfField(node, name);
      if (schema) properties.set(name, schema);
    }
    const allOf = node.allOf.map(cut);
    const made = createNode(node, SILENT_ON_OTHER_FIELDS, {
      shared: true,
      properties: properties.size > 0 ? properties : undefined,
      required: node.required.filter(isPicked),
      dependentRequired: new Map(
        [...node.dependentRequired]
          .filter(([name]) => isPicked(name))
          .map(([name, all]) => [name, all.filter(isPicked)]),
      ),
      dependentSchemas: new Map(
        [...node.dependentSchemas].filter(([name]) => isPicked(name)).map(([name, schema]) => [name, cut(schema)]),
      ),
      allOf,
      anyOf: node.anyOf?.map(cut),
      not: node.not && isConfined(node.not) ? node.not : undefined,
    });
    if (oneOf) allOf.push(createNode(oneOf.every(isConfined) ? { oneOf } : { anyOf: oneOf.map(cut) }));
    if (conditional) {
      const { condition } = conditional;
      const [met, unmet] = [cut(conditional.met), cut(conditional.unmet)];
      // A reader that cannot see the condition must be ready for either outcome.
      if (isConfined(condition)) made.conditional = { condition, met, unmet };
      else allOf.push(createNode({ anyOf: [createNode({ allOf: [cut(condition), met] }), unmet] }));
    }
    picked.set(node, made);
    return made;
  }

  return cut(root);
}

const SILENT_ON_OTHER_FIELDS: Partial<SchemaNode> = {
  patternProperties: [],
  additionalProperties: undefined,
  unevaluatedProperties: undefined,
  propertyNames: undefined,
  minProperties: 0,
  maxProperties: Infinity,
  oneOf: undefined,
  conditional: undefined,
};

function speaksOfAllFields(node: SchemaNode): boolean {
  const { additionalProperties, unevaluatedProperties, propertyNames, patternProperties, values } = node;
  if (additionalProperties ?? unevaluatedProperties ?? propertyNames ?? patternProperties[0]) return true;
  return node.minProperties > 0 || node.maxProperties < Infinity || values?.list.some(isObject) === true;
}
