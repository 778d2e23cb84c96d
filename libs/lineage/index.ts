// The architect's questions: where a message came from, who depends on an agent, and who talked to whom.
import type { Capability } from '#log';
import { FindDependentsHandler } from './find-dependents.js';
import { graphsProjection } from './graphs.js';
import { LineageResolver, PastGraphResolver, typeDefs } from './resolver.js';
import { ListBacklogHandler, ListDeclaredSeamsHandler } from './seams.js';
import { SummariseTeamsHandler } from './summarise-teams.js';
import { SummariseTrafficHandler } from './summarise-traffic.js';
import { TeamsResolver, teamsTypeDefs } from './teams-resolver.js';
import { FindMessageHandler, TraceLineageHandler } from './trace-lineage.js';

export const lineage: Capability = {
  projections: [graphsProjection],
  typeDefs: typeDefs + teamsTypeDefs,
  providers: [
    LineageResolver,
    PastGraphResolver,
    TeamsResolver,
    FindMessageHandler,
    TraceLineageHandler,
    FindDependentsHandler,
    ListDeclaredSeamsHandler,
    ListBacklogHandler,
    SummariseTrafficHandler,
    SummariseTeamsHandler,
  ],
};
