// What applies to a whole run: its budget, its cancellation, and pauses.
import type { Capability } from '#log';
import { Hooks } from '#messaging';
import { joinRun } from './admission.js';
import { CancelHandler, Canceller } from './cancel.js';
import { cancellationsProjection, keepCancelled } from './cancellations.js';
import { FindRunHandler, ListPausesHandler } from './describe.js';
import * as events from './events.js';
import { ListRunsHandler } from './list-runs.js';
import { keepPaused, PauseKeeper, pausesProjection } from './pauses.js';
import { ReportUsageHandler, usageProjection } from './report-usage.js';
import { RunsResolver, typeDefs } from './resolver.js';
import { runsProjection } from './runs.js';
import { SetPausedHandler } from './set-paused.js';

export { MICROS } from './budget.js';
export { isCancelled, requireNotCancelled } from './cancellations.js';
export { describeRun, ListPauses, type RunView } from './describe.js';
export { usageReported } from './events.js';
export { noticeStop } from './exhaustion.js';
export { pauses } from './pauses.js';
export { runOfMessage, runs as runRows } from './runs.js';
export { Canceller, PauseKeeper };

export const runHooks = new Hooks([joinRun, keepPaused], [keepPaused], [keepCancelled, keepPaused]);

export const runs: Capability = {
  events: Object.values(events),
  projections: [runsProjection, usageProjection, cancellationsProjection, pausesProjection],
  typeDefs,
  providers: [
    RunsResolver,
    FindRunHandler,
    ListRunsHandler,
    ListPausesHandler,
    ReportUsageHandler,
    CancelHandler,
    SetPausedHandler,
    Canceller,
    PauseKeeper,
  ],
};
