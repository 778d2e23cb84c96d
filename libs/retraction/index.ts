// Finding and stopping all that rests on a mistake.
import type { Capability } from '#log';
import { Hooks } from '#messaging';
import { standingsProjection } from './changes.js';
import * as events from './events.js';
import { fence } from './fence.js';
import { FindAffectedHandler } from './find-affected.js';
import { actOnSoundBases, heldItemsProjection } from './holds.js';
import { DismissNoticesHandler, ListNoticesHandler, noticesProjection } from './notices.js';
import { inheritSuspicion } from './realign.js';
import { RetractionResolver, typeDefs } from './resolver.js';
import { SetStandingHandler } from './set-standing.js';
import { Spreader } from './spreader.js';

export { standingCleared, standingRetracted } from './events.js';
export { Spreader };

export const retractionHooks = new Hooks([inheritSuspicion], [fence], [actOnSoundBases, fence]);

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
