export { declaredFields } from './fields.js';
export { SchemaError, type SchemaIssue } from './schema-error.js';
export type { JsonSchema } from './schema-node.js';
export { compileSchema, type Validator } from './validator.js';
