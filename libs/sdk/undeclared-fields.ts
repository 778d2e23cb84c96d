import { gather, type Issue, pointer } from '#protocol';

/** The keywords that zod writes and that bear on fields. */
interface Keywords {
  type?: string | string[];
  $ref?: string;
  $defs?: Record<string, Node>;
  allOf?: Node[];
  anyOf?: Node[];
  oneOf?: Node[];
  properties?: Record<string, Node>;
  required?: string[];
  patternProperties?: object;
  additionalProperties?: Node;
  prefixItems?: Node[];
  items?: Node;
}

type Node = Keywords | boolean;
type Path = readonly (string | number)[];

/**
 * The fields of a payload that the hub refuses as undeclared, and that zod lets through. A field counts as declared if
 * any branch of a union has it, and whatever is in doubt is left to the hub, so this is never the stricter of the two.
 */
export function undeclaredFields(root: Keywords, payload: unknown, base: Path = []): Issue[] {
  const issues: Issue[] = [];
  const visit = (value: unknown, nodes: readonly Node[], path: Path): void => {
    // With `toJSON`, what travels is something else.
    if (typeof value !== 'object' || value === null || typeof Reflect.get(value, 'toJSON') === 'function') return;
    const branches = branchesOf(nodes, Array.isArray(value) ? 'array' : 'object', root);
    if (branches.length === 0 || branches.some(isFree)) return;

    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) {
        const schemas = branches.map(({ prefixItems, items }) => prefixItems?.[index] ?? items ?? true);
        visit(item, schemas, [...path, index]);
      }
      return;
    }
    for (const [name, field] of Object.entries(value)) {
      if (!isWritten(field)) continue;
      const schemas = gather(branches, (branch) => schemaOfField(branch, name));
      if (schemas.length > 0) visit(field, schemas, [...path, name]);
      else issues.push({ path: pointer([...path, name]), message: 'is not declared by the contract' });
    }
  };
  visit(payload, [root], base);
  return issues;
}

/** The schemas that may hold for a value of this type, through every reference and union. None if in doubt. */
function branchesOf(nodes: readonly Node[], type: string, root: Keywords): Keywords[] {
  const branches: Keywords[] = [];
  // A set's loop also visits what is added during it, and a recursive schema adds nothing twice.
  const reached = new Set(nodes);
  for (const node of reached) {
    if (node === true) branches.push({});
    if (typeof node === 'boolean' || !mayBe(node, type)) continue;
    // The parts of an intersection can rule each other out, which takes the hub's validator to tell.
    if (node.allOf) return [];
    const { $ref, anyOf = [], oneOf = [] } = node;
    const parts = [...anyOf, ...oneOf, ...($ref === undefined ? [] : [resolve($ref, root)])];
    if (parts.length === 0 || !isFree(node)) branches.push(node);
    for (const part of parts) reached.add(part);
  }
  return branches;
}

function mayBe({ type: allowed }: Keywords, type: string): boolean {
  return Array.isArray(allowed) ? allowed.includes(type) : (allowed ?? type) === type;
}

function resolve(ref: string, root: Keywords): Node {
  return ref === '#' ? root : (root.$defs?.[ref.replace('#/$defs/', '')] ?? true);
}

/** Whether it says nothing about what is inside. */
function isFree({ properties, patternProperties, additionalProperties, prefixItems, items }: Keywords): boolean {
  return (properties ?? patternProperties ?? additionalProperties ?? prefixItems ?? items) === undefined;
}

function schemaOfField(branch: Keywords, name: string): Node | undefined {
  const { properties = {}, required, patternProperties, additionalProperties } = branch;
  if (patternProperties) return true;
  if (Object.hasOwn(properties, name)) return properties[name];
  return additionalProperties || (required?.includes(name) ? true : undefined);
}

/** JSON leaves the others out. */
function isWritten(field: unknown): boolean {
  return field !== undefined && typeof field !== 'function' && typeof field !== 'symbol';
}
