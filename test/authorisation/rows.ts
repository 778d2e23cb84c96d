// What the table of operations is made of.
import { randomUUID } from 'node:crypto';
import type { Members } from '../protocol/raw-wire.js';
import { type Caller, JOB, type World } from './world.js';

export interface Row {
  allowed: readonly Caller[];
  /** Sets up what to aim at, anew each time, and gives the arguments. */
  args?: (world: World) => Members | Promise<Members>;
  select?: string;
  /** What the answer has if the call got through, where even a refused caller may get something. */
  shows?: RegExp;
}

export const ADMIN = ['admin'] as const;
export const PARTY = ['party'] as const;
export const READERS = ['admin', 'auditor'] as const;
export const RESPONDERS = ['admin', 'responder'] as const;
export const OBSERVERS = ['admin', 'architect', 'auditor', 'responder', 'narrowedAdmin'] as const;
/** The registry is no secret from a team. */
export const ANY_OBSERVER = [...OBSERVERS, 'otherTeam'] as const;

export const reason = 'Because.';
export const fresh = () => `n${randomUUID()}`;

export const sent =
  (ref = JOB, more: Members = {}) =>
  async ({ party }: World) => ({ id: await party.send({ contract: ref }), ...more });

export const after =
  (setUp: (world: World) => Promise<unknown>, args: Members = {}) =>
  async (world: World) => (await setUp(world), args);
