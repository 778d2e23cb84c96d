import { declaredNames } from './closing.js';
import { parseSchema } from './parse-schema.js';
import type { JsonSchema } from './schema-node.js';

/** The top-level field names, across `allOf`, `$ref` and union branches. Undefined where the top level is free. */
export function declaredFields(schema: JsonSchema): string[] | undefined {
  return declaredNames(parseSchema(schema).root);
}
