import type { Provider } from '@nestjs/common';
import type { ModelPart } from './model.js';

/** All that one folder adds to a hub. The hub is a list of these. */
export interface Capability extends ModelPart {
  /** Its part of the GraphQL schema. */
  readonly typeDefs: string;
  /** Its resolvers, and the handlers of its commands and queries. */
  readonly providers: readonly Provider[];
}
