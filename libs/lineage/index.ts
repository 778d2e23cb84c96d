// The architect's questions: where a message came from, who depends on an agent, and who talked to whom.
import type { Capability } from '#log';
import { FindDependentsHandler } from './find-dependents.js';
import { graphsProjection } from './graphs.js';
import { LineageResolver, PastGraphResolver, typeDefs } from './resolver.js';
import { SummariseTrafficHandler } from './summarise-traffic.js';
import { FindMessageHandler, TraceLineageHandler } from './trace-lineage.js';

export const lineage: Capability = {
  projections: [graphsProjection],
  typeDefs,
  providers: [
    LineageResolver,
    PastGraphResolver,
    FindMessageHandler,
    TraceLineageHandler,
    FindDependentsHandler,
    SummariseTrafficHandler,
  ],
};
