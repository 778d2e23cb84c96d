// Applies a manifest: contracts, agents and operators together, as one change.
import type { Capability } from '#log';
import { ApplyHandler } from './apply.js';
import { RegistryResolver, typeDefs } from './resolver.js';

export const registry: Capability = { typeDefs, providers: [RegistryResolver, ApplyHandler] };
