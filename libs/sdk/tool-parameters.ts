// A contract's JSON Schema, in the form that model APIs take for a tool.
import type { z } from 'zod';
import { pointer } from '#protocol';

type Schema = z.core.JSONSchema.JSONSchema;
type Node = Schema | boolean;
type Path = readonly (string | number)[];

/** Always an object, which is all that model APIs take. */
export interface ToolParameters {
  type: 'object';
  properties: Record<string, object>;
  required: string[];
  [keyword: string]: unknown;
}

/** The one argument of a tool whose payload is no plain object. */
export const WRAPPER = 'payload';

const STRICT_FORMATS = ['date-time', 'time', 'date', 'duration', 'email', 'hostname', 'ipv4', 'ipv6', 'uuid'];
const KEYWORDS_WITH_ONE = ['items', 'additionalProperties', 'propertyNames'] as const;
const KEYWORDS_WITH_LIST = ['prefixItems', 'anyOf', 'oneOf', 'allOf'] as const;
const KEYWORDS_WITH_NAMED = ['properties', 'patternProperties', '$defs'] as const;

export function parametersOf(jsonSchema: Schema, strict: boolean): { parameters: ToolParameters; isWrapped: boolean } {
  const { $schema: _, $defs, $ref, ...own } = jsonSchema;
  // zod puts a schema that has an id among the definitions, even the root.
  const root: Schema = { ...($ref === undefined ? {} : $defs?.[$ref.replace('#/$defs/', '')]), ...own };
  const isWrapped = root.type !== 'object' || root.properties === undefined;
  const top = isWrapped ? wrapped(root, $defs) : { ...root, ...($defs && { $defs }) };
  const parameters = rewrite(top, (schema, path) =>
    strict ? strictly(closed(schema, path), path) : closed(schema, path),
  );
  return { parameters: { required: [], ...parameters } as ToolParameters, isWrapped };
}

function wrapped(payload: Schema, $defs: Schema['$defs']): Schema {
  const wrapperOf = (schema: Schema, definitions: Schema['$defs']): Schema => ({
    type: 'object',
    properties: { [WRAPPER]: schema },
    required: [WRAPPER],
    ...(definitions && { $defs: definitions }),
  });
  // `#` is about to mean the wrapper, so a payload that refers to itself becomes a definition.
  const $ref = `#/$defs/${WRAPPER}`;
  let isRecursive = false;
  const moved = rewrite({ $defs: { ...$defs, [WRAPPER]: payload } }, (schema) => {
    if (schema.$ref !== '#') return schema;
    isRecursive = true;
    return { ...schema, $ref };
  });
  return isRecursive ? wrapperOf({ $ref }, moved.$defs) : wrapperOf(payload, $defs);
}

/** The hub refuses a field that is not declared, which JSON Schema by itself allows. The model should know. */
function closed(schema: Schema, path: Path): Schema {
  const isOpenByDefault = schema.properties && schema.additionalProperties === undefined;
  return isOpenByDefault && path.at(-2) !== 'allOf' ? { ...schema, additionalProperties: false } : schema;
}

/** In strict mode a model writes every field, so it needs null to leave one out. */
function strictly(given: Schema, path: Path): Schema {
  const fault = strictFault(given);
  if (fault) throw new Error(`it has ${fault} at ${pointer(path) || 'its root'}`);
  // What strict mode refuses here is only a hint to the model, since a call is checked against the contract itself.
  const { oneOf, format, default: _default, contentEncoding: _encoding, ...schema } = given;
  if (format !== undefined && STRICT_FORMATS.includes(format)) return { ...schema, format };
  if (oneOf) return { ...schema, anyOf: oneOf };
  if (!schema.properties) return schema;
  const fields = Object.entries(schema.properties).map(([name, field]): [string, Node] => [
    name,
    schema.required?.includes(name) || isNullable(field) ? field : { anyOf: [field as Schema, { type: 'null' }] },
  ]);
  return { ...schema, properties: Object.fromEntries(fields), required: fields.map(([name]) => name) };
}

function strictFault(schema: Schema): string | undefined {
  if (schema.allOf) return 'an intersection';
  if (schema.prefixItems) return 'a tuple';
  if ([schema.type].flat().includes('object') && schema.additionalProperties !== false)
    return 'an object with fields of any name';
  const isTyped = ['type', '$ref', 'anyOf', 'oneOf', 'enum', 'const'].some((keyword) => keyword in schema);
  return isTyped ? undefined : 'a value of any type';
}

function isNullable(node: Node): boolean {
  return typeof node === 'object' && ([node.type].flat().includes('null') || (node.anyOf ?? []).some(isNullable));
}

/** A copy in which `change` has had each schema, the inner ones first. */
function rewrite(schema: Schema, change: (schema: Schema, path: Path) => Schema, path: Path = []): Schema {
  const inner = (node: unknown, ...steps: Path): unknown =>
    typeof node === 'object' ? rewrite(node as Schema, change, [...path, ...steps]) : node;
  const copy: Record<string, unknown> = { ...schema };
  for (const keyword of KEYWORDS_WITH_ONE) if (keyword in schema) copy[keyword] = inner(schema[keyword], keyword);
  for (const keyword of KEYWORDS_WITH_LIST)
    if (schema[keyword]) copy[keyword] = schema[keyword].map((node, index) => inner(node, keyword, index));
  for (const keyword of KEYWORDS_WITH_NAMED) {
    const named = Object.entries(schema[keyword] ?? {}).map(([name, node]) => [name, inner(node, keyword, name)]);
    if (keyword in schema) copy[keyword] = Object.fromEntries(named);
  }
  return change(copy, path);
}
