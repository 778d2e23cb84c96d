import { compileSchema } from '#compat';
import type { Keywords, TypeName } from './schema.js';

type Keyword = keyof Keywords;

const NUMBER: readonly Keyword[] = ['minimum', 'exclusiveMinimum', 'maximum', 'exclusiveMaximum', 'multipleOf'];

/** For each type, the keywords that a shape keeps as they are. */
const LIMITS: Record<TypeName, readonly Keyword[]> = {
  string: ['minLength', 'maxLength', 'pattern', 'format'],
  number: NUMBER,
  integer: NUMBER,
  array: ['minItems', 'maxItems', 'uniqueItems'],
  object: ['minProperties', 'maxProperties'],
  boolean: [],
  null: [],
};

// zod gives these to every integer, whatever its author meant.
const IMPLIED: Keywords = { minimum: Number.MIN_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER };

/** The limits that all of `schemas` set together, and the keywords of which two values cannot be made into one. */
export function limitsOf(type: TypeName, schemas: readonly Keywords[]): { limits: Keywords; unchecked: string[] } {
  const limits: Record<string, unknown> = {};
  const unchecked: string[] = [];
  for (const keyword of LIMITS[type]) {
    const values = [...new Set(schemas.map((schema) => schema[keyword]))].filter(
      (value) => value !== undefined && value !== false && (keyword !== 'format' || isAsserted(value)),
    );
    if (values.length === 0) continue;
    if (/^min|Minimum$/.test(keyword)) limits[keyword] = Math.max(...values.map(Number));
    else if (/^max|Maximum$/.test(keyword)) limits[keyword] = Math.min(...values.map(Number));
    else {
      limits[keyword] = values[0];
      if (values.length > 1) unchecked.push(keyword);
    }
  }
  return { limits, unchecked };
}

/** The keywords among `limits` that are worth a reader's notice. */
export function notable(limits: Keywords): string[] {
  return (Object.keys(limits) as Keyword[]).filter((keyword) => limits[keyword] !== IMPLIED[keyword]);
}

const asserted = new Map<unknown, boolean>();

/** Every format that the hub asserts refuses a lone space. */
function isAsserted(format: unknown): boolean {
  const result = asserted.get(format) ?? compileSchema({ format }).validate(' ').length > 0;
  asserted.set(format, result);
  return result;
}
