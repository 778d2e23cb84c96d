import { audit, auditHooks } from '#audit';
import { contractVersions } from '#contracts';
import { effectHooks, effects } from '#effects';
import { withErasure } from '#erasure';
import { evaluation } from '#evaluation';
import { identity } from '#identity';
import { inbox } from '#inbox';
import { lineage } from '#lineage';
import { type Capability, Model } from '#log';
import { Hooks, messaging } from '#messaging';
import { partnerHooks, partners } from '#partners';
import { people } from '#people';
import { policy, policyHooks } from '#policy';
import { quotaHooks, quotaLimits } from '#quotas';
import { recordHooks, records } from '#records';
import { registry } from '#registry';
import { retraction, retractionHooks } from '#retraction';
import { runHooks, runs } from '#runs';
import { taskHooks, tasks } from '#tasks';
import { verdictHooks, verdicts } from '#verdicts';
import { waitHooks, waits } from '#waits';
import { rootTypeDefs } from './scalars.js';

export const capabilities: readonly Capability[] = withErasure([
  identity,
  people,
  contractVersions,
  inbox,
  messaging,
  runs,
  policy,
  tasks,
  waits,
  effects,
  records,
  retraction,
  verdicts,
  quotaLimits,
  lineage,
  audit,
  evaluation,
  registry,
  partners,
]);

/** In the order in which they run. Quotas come last, so that nobody waits to retry what would be refused anyway. */
export const hooks = Hooks.of(
  partnerHooks,
  auditHooks,
  runHooks,
  policyHooks,
  taskHooks,
  waitHooks,
  effectHooks,
  recordHooks,
  retractionHooks,
  verdictHooks,
  quotaHooks,
);

export const model = new Model(capabilities);

export const typeDefs = [rootTypeDefs, ...capabilities.map((capability) => capability.typeDefs)].join('\n');
