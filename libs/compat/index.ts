export {
  type Breaking,
  checkCompatibility,
  checkReader,
  checkWriter,
  type Compatibility,
  type Compatible,
  type Unknown,
} from './compatibility.js';
export { declaredFields, describeFields, type FieldDescription, isFreeText } from './fields.js';
export { requireShallow } from './parse-schema.js';
export { SchemaError, type SchemaIssue } from './schema-error.js';
export type { JsonSchema } from './schema-node.js';
export { compileSchema, type Validator } from './validator.js';
