import { nearest, quote } from './wording.js';

const words = (text: string): string[] => text.trim().split(/\s+/);

export const BOUNDS = ['minimum', 'exclusiveMinimum', 'maximum', 'exclusiveMaximum'] as const;

export const COUNTS = [
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'minContains',
  'maxContains',
  'minProperties',
  'maxProperties',
] as const;

/** The keywords whose value is one subschema, and that mean the same in both drafts. */
export const SUBSCHEMAS = [
  'not',
  'contains',
  'unevaluatedItems',
  'additionalProperties',
  'unevaluatedProperties',
  'propertyNames',
] as const;

export const CONSTRAINTS: ReadonlySet<string> = new Set([
  ...BOUNDS,
  ...COUNTS,
  ...SUBSCHEMAS,
  ...words(`
    type enum const multipleOf pattern format items prefixItems additionalItems uniqueItems properties patternProperties
    required dependentRequired dependentSchemas dependencies allOf anyOf oneOf if then else $ref`),
]);

const KNOWN: ReadonlySet<string> = new Set([
  ...CONSTRAINTS,
  ...words(`
    $schema $id $anchor $defs definitions $comment title description default examples deprecated readOnly writeOnly
    contentEncoding contentMediaType contentSchema id example discriminator externalDocs xml`),
]);

const DYNAMIC = 'is not supported, as its target depends on the path taken to it. Use $ref';

const REFUSED = new Map([
  ['$dynamicRef', DYNAMIC],
  ['$dynamicAnchor', DYNAMIC],
  ['$recursiveRef', DYNAMIC],
  ['$recursiveAnchor', DYNAMIC],
  ['$vocabulary', 'is not supported: a contract cannot define a dialect'],
  ['nullable', 'belongs to OpenAPI 3.0, not to JSON Schema. Add "null" to "type"'],
]);

// pydantic writes a constraint under its Python name where it cannot place it, as on a union. A refusal would lock out
// a model that is not at fault.
const PYDANTIC = new Map([
  ['gt', 'exclusiveMinimum'],
  ['ge', 'minimum'],
  ['lt', 'exclusiveMaximum'],
  ['le', 'maximum'],
  ['multiple_of', 'multipleOf'],
]);

export function isKnown(keyword: string): boolean {
  return KNOWN.has(keyword) || keyword.startsWith('x-');
}

/** Why a keyword that is not known may not simply be ignored, if that is so. */
export function refusalOf(keyword: string): string | undefined {
  const refusal = REFUSED.get(keyword);
  if (refusal || PYDANTIC.has(keyword)) return refusal;
  const meant = nearest(keyword, [...KNOWN]);
  return meant && `is not a keyword. Did you mean ${quote(meant)}? A keyword of your own starts with "x-"`;
}

export function warningOf(keyword: string): string {
  const standard = PYDANTIC.get(keyword);
  return `is not a known keyword, and is not enforced${standard ? `. JSON Schema calls it ${quote(standard)}` : ''}`;
}
