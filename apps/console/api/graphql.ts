import { initGraphQLTada } from 'gql.tada';
import type { introspection } from './schema.js';

/** Gives a document the types of its variables and its result, from the hub's schema. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  scalars: { ID: string; Position: string; DateTime: string; JSON: unknown };
}>();

export type { ResultOf } from 'gql.tada';
