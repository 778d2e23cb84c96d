// Finding and stopping all that rests on a mistake.
import type { Capability } from '#log';
import { Hooks } from '#messaging';
import { standingsProjection } from './changes.js';
import * as events from './events.js';
import { FindAffectedHandler } from './find-affected.js';
import { fence, heldItemsProjection } from './holds.js';
import { DismissNoticesHandler, ListNoticesHandler, noticesProjection } from './notices.js';
import { inheritSuspicion } from './realign.js';
import { RetractionResolver, typeDefs } from './resolver.js';
import { SetStandingHandler } from './set-standing.js';
import { Spreader } from './spreader.js';

export { Spreader };

export const retractionHooks = new Hooks([inheritSuspicion], [fence], [fence]);

export const retraction: Capability = {
  events: Object.values(events),
  projections: [standingsProjection, heldItemsProjection, noticesProjection],
  typeDefs,
  providers: [
    RetractionResolver,
    SetStandingHandler,
    FindAffectedHandler,
    ListNoticesHandler,
    DismissNoticesHandler,
    Spreader,
  ],
};
