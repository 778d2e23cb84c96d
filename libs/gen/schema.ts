export type Scalar = string | number | boolean | null;
export type TypeName = 'string' | 'number' | 'integer' | 'boolean' | 'null' | 'array' | 'object';
export type Schema = boolean | Keywords;
type SchemaMap = Readonly<Record<string, Schema>>;
type Each<Names extends readonly string[], Value> = { readonly [Name in Names[number]]?: Value };

/** The keywords that have a meaning, in the spelling of draft 2020-12. */
export interface Keywords
  extends
    Each<typeof NUMBERS, number>,
    Each<typeof SINGLES, Schema>,
    Each<typeof LISTS, readonly Schema[]>,
    Each<typeof MAPS, SchemaMap> {
  readonly $ref?: string;
  readonly $defs?: SchemaMap;
  readonly description?: string;
  readonly type?: TypeName | readonly TypeName[];
  readonly enum?: readonly unknown[];
  readonly const?: unknown;
  readonly pattern?: string;
  readonly format?: string;
  readonly uniqueItems?: boolean;
  readonly required?: readonly string[];
  readonly dependentRequired?: Readonly<Record<string, readonly string[]>>;
}

const NUMBERS = [
  'minimum',
  'exclusiveMinimum',
  'maximum',
  'exclusiveMaximum',
  'multipleOf',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'minContains',
  'maxContains',
  'minProperties',
  'maxProperties',
] as const;

/** The keywords whose value holds no subschema. */
export const PLAIN = [
  'type',
  'enum',
  'const',
  'pattern',
  'format',
  'uniqueItems',
  'required',
  'dependentRequired',
  ...NUMBERS,
] as const;

export const SINGLES = [
  'items',
  'contains',
  'unevaluatedItems',
  'additionalProperties',
  'unevaluatedProperties',
  'propertyNames',
  'not',
  'if',
  'then',
  'else',
] as const;

export const LISTS = ['prefixItems', 'allOf', 'anyOf', 'oneOf'] as const;
export const MAPS = ['properties', 'patternProperties', 'dependentSchemas'] as const;

export const TYPES: readonly TypeName[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
export const DEFINITIONS = '#/$defs/';

export function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The direct subschemas, each with the steps that lead to it. */
export function subschemasOf(schema: Keywords): [steps: string[], schema: Schema][] {
  return [
    ...SINGLES.flatMap((keyword): [string[], Schema][] =>
      schema[keyword] === undefined ? [] : [[[keyword], schema[keyword]]],
    ),
    ...[...LISTS, ...MAPS, '$defs' as const].flatMap((keyword) =>
      Object.entries(schema[keyword] ?? {}).map(([key, each]): [string[], Schema] => [[keyword, key], each]),
    ),
  ];
}

/** The types that the `type` of each of `schemas` allows. */
export function typesOf(schemas: readonly Keywords[]): TypeName[] {
  const allowed = TYPES.filter((name) =>
    schemas.every(({ type = TYPES }) =>
      [type].flat().some((each) => each === name || (each === 'number' && name === 'integer')),
    ),
  );
  return allowed.includes('number') ? allowed.filter((name) => name !== 'integer') : allowed;
}
