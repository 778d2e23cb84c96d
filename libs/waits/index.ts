// Shared resources: locks, delivery in order of key, and the graph of who waits for whom.
import type { Capability } from '#log';
import { Hooks } from '#messaging';
import * as events from './events.js';
import { linesProjection } from './lines.js';
import { ListLocksHandler } from './list-locks.js';
import { LockHandler } from './lock.js';
import { lockClaimsProjection } from './lock-claims.js';
import { advanceLines, joinLines } from './ordering.js';
import { typeDefs, WaitsResolver } from './resolver.js';
import { UnlockHandler, unlockWithLease } from './unlock.js';

export const waitHooks = new Hooks([joinLines], [], [unlockWithLease, advanceLines]);

export const waits: Capability = {
  events: Object.values(events),
  projections: [lockClaimsProjection, linesProjection],
  typeDefs,
  providers: [WaitsResolver, LockHandler, UnlockHandler, ListLocksHandler],
};
