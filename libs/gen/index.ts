// From contracts to source text. No I/O.
export type { ContractSchema } from './declarations.js';
export { toJsonSchema } from './json-schema.js';
export { providerWarnings } from './providers.js';
export { toPydantic } from './pydantic.js';
export { toTypeScript } from './typescript.js';
