// Changes to the registry, and the proof that they break nobody: apply, check, waivers, retirement and drift.
import type { Capability } from '#log';
import { ApplyHandler } from './apply.js';
import { CheckHandler } from './check.js';
import { deploymentsProjection, ListDriftHandler, ReportDeploymentHandler } from './deployments.js';
import * as events from './events.js';
import { ListAccessHandler } from './list-access.js';
import { RegistryResolver } from './resolver.js';
import { typeDefs } from './schema.js';
import { CompareSeamHandler } from './seam.js';
import { ListVersionUseHandler } from './version-use.js';
import { waiversProjection } from './waivers.js';

export { breakingChange } from './apply.js';
export { lengthsIn, planOffline, propose, type Proposed } from './plan.js';

export const registry: Capability = {
  events: Object.values(events),
  projections: [waiversProjection, deploymentsProjection],
  typeDefs,
  providers: [
    RegistryResolver,
    ApplyHandler,
    CheckHandler,
    ListAccessHandler,
    ReportDeploymentHandler,
    ListDriftHandler,
    CompareSeamHandler,
    ListVersionUseHandler,
  ],
};
