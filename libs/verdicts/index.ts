// Judgements of a message by somebody other than its sender, and what they add up to for each agent.
import type { Capability } from '#log';
import { Hooks } from '#messaging';
import { awaitedProjection, holdForVerdict, ListAwaitedHandler } from './awaiting.js';
import { ListTrackRecordsHandler, VerdictReader } from './describe.js';
import * as events from './events.js';
import { JudgeHandler } from './judge.js';
import { MessageVerdictsResolver, typeDefs, VerdictsResolver } from './resolver.js';
import { verdictsProjection } from './verdicts.js';

export const verdictHooks = new Hooks([holdForVerdict]);

export const verdicts: Capability = {
  events: Object.values(events),
  projections: [verdictsProjection, awaitedProjection],
  typeDefs,
  providers: [
    VerdictsResolver,
    MessageVerdictsResolver,
    VerdictReader,
    JudgeHandler,
    ListTrackRecordsHandler,
    ListAwaitedHandler,
  ],
};
