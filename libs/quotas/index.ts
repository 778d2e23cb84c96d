// Rate limits and spending caps, for an agent or a team.
import type { Capability } from '#log';
import { Hooks } from '#messaging';
import { sendWithinQuotas, workWithinCaps } from './enforcement.js';
import * as events from './events.js';
import { ListQuotasHandler } from './list-quotas.js';
import { quotasProjection } from './quotas.js';
import { QuotasResolver, typeDefs } from './resolver.js';

export { quotas } from './quotas.js';
export { registerQuota } from './registration.js';

export const quotaHooks = new Hooks([sendWithinQuotas], [workWithinCaps]);

export const quotaLimits: Capability = {
  events: Object.values(events),
  projections: [quotasProjection],
  typeDefs,
  providers: [QuotasResolver, ListQuotasHandler],
};
