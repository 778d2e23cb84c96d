import { type RawBuilder, sql } from 'kysely';
import type { Access } from '#identity';
import { readScopeOf } from './read-scope.js';

/** What one caller may see, as SQL conditions on a message `m` and a delivery `d` of it. */
export interface Sight {
  /** The header, the deliveries and the events. */
  message: RawBuilder<boolean>;
  /** The body, its salt, and the reasons given for its failures. */
  body: RawBuilder<boolean>;
  /** The delivery as a dead letter. */
  delivery: RawBuilder<boolean>;
}

const ALWAYS = sql<boolean>`true`;
const NEVER = sql<boolean>`false`;

export const FULL_SIGHT: Sight = { message: ALWAYS, body: ALWAYS, delivery: ALWAYS };

export function sightOf(access: Access): Sight {
  return access.agent ? agentSight(access) : operatorSight(access);
}

/** An agent sees what it sent or claimed. */
function agentSight(access: Access): Sight {
  const { name } = access.caller;
  const sent = sql<boolean>`(m.sender = ${name} AND ${ofContracts(access.scopeFor('send'))})`;
  const claimed = sql<boolean>`(d.reader = ${name} AND d.claimed_at_ms IS NOT NULL AND ${ofContracts(readScopeOf(access))})`;
  const message = sql<boolean>`(${sent} OR ${anyDelivery(access, claimed)})`;
  return { message, body: message, delivery: sql`(${sent} OR ${claimed})` };
}

/** An operator sees what the agents of its teams sent or were sent. */
function operatorSight(access: Access): Sight {
  if (!access.can('observe')) return { message: NEVER, body: NEVER, delivery: NEVER };
  const covered = access.coveredAgents();
  const sent = sql<boolean>`m.sender = ANY(${covered}::text[])`;
  const addressed = sql<boolean>`d.reader = ANY(${covered}::text[])`;
  const message = covered ? sql<boolean>`(${sent} OR ${anyDelivery(access, addressed)})` : ALWAYS;
  const delivery = covered ? sql<boolean>`(${sent} OR ${addressed})` : ALWAYS;

  if (access.can('readBodies')) return { message, body: message, delivery };
  // A responder cannot judge a dead letter unread, and has no need of any other body.
  const body = access.can('respond') ? anyDelivery(access, sql`d.state = 'DEAD' AND ${delivery}`) : NEVER;
  return { message, body, delivery };
}

function anyDelivery({ caller }: Access, condition: RawBuilder<unknown>): RawBuilder<boolean> {
  // OFFSET keeps this one index probe per message. Otherwise the planner may hash every delivery of the namespace.
  return sql`EXISTS (
    SELECT FROM deliveries d WHERE d.namespace = ${caller.namespace} AND d.message = m.position AND ${condition} OFFSET 0)`;
}

/** `selectors` are names, with or without a version. Undefined selects every contract. */
export function ofContracts(selectors: readonly string[] | undefined): RawBuilder<boolean> {
  return selectors ? sql`(ARRAY[m.contract, split_part(m.contract, '@', 1)] && ${selectors}::text[])` : ALWAYS;
}
