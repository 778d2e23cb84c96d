// The auditor's view: history from any position, checkpoints and proofs, and what follows a restore or a move.
import type { Capability } from '#log';
import { Hooks } from '#messaging';
import { DescribeNamespaceHandler } from './describe-namespace.js';
import { awaitResumption, epochsProjection } from './epochs.js';
import * as events from './events.js';
import { EvidenceResolver, evidenceTypeDefs } from './evidence-resolver.js';
import { FindRunsByKeyHandler, ReplayRunHandler } from './find-runs.js';
import { GetCheckpointHandler } from './get-checkpoint.js';
import { FollowEventsHandler, ListEventsHandler } from './history.js';
import { ListBundleHandler } from './list-bundle.js';
import { ListEntriesHandler } from './list-entries.js';
import { FindMomentHandler } from './moment.js';
import { ProveHandler } from './prove.js';
import { MomentResolver, ReplayResolver } from './replay-resolver.js';
import { replayTypeDefs } from './replay-schema.js';
import { AuditResolver, typeDefs } from './resolver.js';
import { ResumeDeliveryHandler } from './resume-delivery.js';

export { isDeliveryPaused } from './epochs.js';
export { type FormerKeys, type HandedOver, handOver, requireSuccession } from './hand-over.js';
export { importExport } from './import-export.js';
export { KeptCheckpoints } from './kept-checkpoints.js';
export { Notary } from './notary.js';
export { recover, type Recovered, type Recovery, voidLeases } from './recover.js';
export { membersOfRun } from './run-events.js';
export { breachError, requireKeptLogs, requireUnbroken } from './unbroken.js';

export const auditHooks = new Hooks([], [awaitResumption]);

export const audit: Capability = {
  events: Object.values(events),
  projections: [epochsProjection],
  typeDefs: typeDefs + evidenceTypeDefs + replayTypeDefs,
  providers: [
    AuditResolver,
    EvidenceResolver,
    ReplayResolver,
    MomentResolver,
    FindMomentHandler,
    ReplayRunHandler,
    FindRunsByKeyHandler,
    ListBundleHandler,
    DescribeNamespaceHandler,
    ListEventsHandler,
    FollowEventsHandler,
    GetCheckpointHandler,
    ProveHandler,
    ListEntriesHandler,
    ResumeDeliveryHandler,
  ],
};
