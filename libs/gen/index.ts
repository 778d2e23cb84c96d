// From contracts to source text. No I/O.
export type { ContractSchema } from './declarations.js';
export { type EmbeddedSchema, toEmbeddedSchema, toJsonSchema } from './json-schema.js';
export { providerWarnings } from './providers.js';
export { toPydantic } from './pydantic.js';
export type { Keywords } from './schema.js';
export { toTypeScript } from './typescript.js';
