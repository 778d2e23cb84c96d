// Named, versioned schemas with an owner and terms, and the validation of payloads against them.
import type { Capability } from '#log';
import { contractsProjection } from './contracts.js';
import * as events from './events.js';
import { ListContractsHandler } from './list-contracts.js';
import { ContractsResolver, typeDefs } from './resolver.js';
import { acceptancesProjection } from './sides.js';

export { conditionFaults, unmetCondition } from './conditions.js';
export { type Budget, type Contract, contracts, requireContract, type Terms, termsOf } from './contracts.js';
export { registerContract, type VettedEntry, vetContract } from './registration.js';
export { type Circle, circleSchema, isIn } from './circle.js';
export { evaluatedBy } from './evaluators.js';
export { contractAmended, contractRetired, versionsAccepted } from './events.js';
export { ListContracts } from './list-contracts.js';
export { keyOfRight, type Right, rightsOf } from './rights.js';
export {
  type Acceptance,
  acceptances,
  askedFor,
  hasLapsed,
  mayRead,
  readersOf,
  receivedBy,
  sendersOf,
  sentBy,
  subscribersOf,
  suppliersOf,
  tasksAnsweredBy,
} from './sides.js';
export { compileForWriters, requireValidPayload } from './validation.js';

export const contractVersions: Capability = {
  events: Object.values(events),
  projections: [contractsProjection, acceptancesProjection],
  typeDefs,
  providers: [ContractsResolver, ListContractsHandler],
};
