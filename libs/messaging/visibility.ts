import { type RawBuilder, sql } from 'kysely';
import { evaluatedBy } from '#contracts';
import type { Session } from '#database';
import type { Access, Permission } from '#identity';
import type { Item } from '#inbox';
import { MESSAGE_ID_PATTERN, quote, SpineError } from '#protocol';
import { type Message, messages } from './messages.js';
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

/** The message with this id, if the caller may see it. */
export async function findVisible(session: Session, access: Access, id: string): Promise<Message | undefined> {
  if (!MESSAGE_ID_PATTERN.test(id)) return undefined;
  const [message] = await session.rows(sql<Message>`
    SELECT ${sql.raw(messages.selection('m'))} FROM messages m
    WHERE m.namespace = ${access.caller.namespace} AND m.id = ${id} AND ${sightOf(access).message}`);
  return message;
}

export async function requireVisible(session: Session, access: Access, id: string): Promise<Message> {
  const message = await findVisible(session, access, id);
  if (message) return message;
  throw new SpineError('NOT_FOUND', `No message that ${access.caller.name} may see has the id ${quote(id)}.`);
}

/** An agent sees what it sent, claimed or got as a reply, and what it is there to judge. */
function agentSight(access: Access): Sight {
  const { name } = access.caller;
  const sent = sql<boolean>`(m.sender = ${name} AND ${ofContracts(access.scopeFor('send'))})`;
  const held = sql`(d.reader = ${name} AND d.claimed_at_ms IS NOT NULL) OR (d.former_readers::jsonb @> to_jsonb(${name}::text)) IS TRUE`;
  const claimed = sql<boolean>`((${held}) AND ${ofContracts(readScopeOf(access))})`;
  // The right to send a task is the right to read its reply, once nothing holds that back.
  const answered = sql<boolean>`(m.reply_to IS NOT NULL AND m.addressee = ${name} AND EXISTS (
    SELECT FROM messages task WHERE task.namespace = ${access.caller.namespace} AND task.position = m.reply_to
      AND ${ofContracts(access.scopeFor('send'), 'task')} OFFSET 0) AND NOT ${anyDelivery(access, sql`d.state <> 'ACKED'`)})`;
  const message = anyOf(sent, answered, anyDelivery(access, claimed), toJudge(access));
  return { message, body: message, delivery: sql`(${sent} OR ${claimed})` };
}

function toJudge({ registry, caller }: Access): RawBuilder<boolean> {
  // No scope names this right, so a narrowed token lacks it.
  const judged = caller.scopes ? [] : evaluatedBy(registry, caller.name);
  if (judged.length === 0) return NEVER;
  return sql`(CASE WHEN m.reply_to IS NULL THEN m.contract ELSE (
    SELECT contract FROM messages task WHERE task.namespace = ${caller.namespace} AND task.position = m.reply_to LIMIT 1
  ) END = ANY(${judged}::text[]))`;
}

/** An operator sees what the agents of its teams sent or were sent, and what waits for its decision. */
function operatorSight(access: Access): Sight {
  // Each permission is asked for its own teams, since a person's roles can differ by team.
  const toDecide = anyOf(
    inInbox(access, 'respond', ['ESCALATION', 'SUSPECT']),
    inInbox(access, 'approve', ['APPROVAL', 'VERDICT']),
    // A reply cannot be judged without its task.
    inInbox(access, 'approve', ['VERDICT'], repliesTo(access)),
  );
  const seen = ofTeamsWith(access, 'observe');
  // Nobody can judge a message unread, and nobody who judges has need of any other body.
  const toResolve = ofTeamsWith(access, 'respond').delivery;
  const dead = toResolve === NEVER ? NEVER : anyDelivery(access, sql`d.state = 'DEAD' AND ${toResolve}`);
  return {
    message: anyOf(seen.message, toDecide),
    body: anyOf(ofTeamsWith(access, 'readBodies').message, dead, toDecide),
    delivery: seen.delivery,
  };
}

function ofTeamsWith(access: Access, permission: Permission): Omit<Sight, 'body'> {
  if (!access.can(permission)) return { message: NEVER, delivery: NEVER };
  const covered = access.within(permission).coveredAgents();
  if (!covered) return FULL_SIGHT;
  const sent = sql<boolean>`m.sender = ANY(${covered}::text[])`;
  const answered = sql<boolean>`(m.reply_to IS NOT NULL AND m.addressee = ANY(${covered}::text[]))`;
  const addressed = sql<boolean>`d.reader = ANY(${covered}::text[])`;
  return { message: anyOf(sent, answered, anyDelivery(access, addressed)), delivery: anyOf(sent, answered, addressed) };
}

function repliesTo({ caller: { namespace } }: Access): RawBuilder<unknown> {
  return sql`ANY(ARRAY(
    SELECT child FROM message_parents p,
      LATERAL (SELECT reply_to FROM messages WHERE namespace = ${namespace} AND position = p.child LIMIT 1) reply
    WHERE p.namespace = ${namespace} AND p.parent = m.position AND p.parent > 0 AND reply.reply_to = m.position))`;
}

function inInbox(
  access: Access,
  permission: Permission,
  kinds: Item['kind'][],
  message: RawBuilder<unknown> = sql`m.position`,
): RawBuilder<boolean> {
  if (!access.can(permission)) return NEVER;
  const teams = access.within(permission).coveredTeams();
  return sql`EXISTS (
    SELECT FROM inbox i WHERE i.namespace = ${access.caller.namespace} AND i.message = ${message}
      AND i.kind = ANY(${kinds}::text[]) AND ${teams ? sql`i.teams::jsonb ?| ${teams}::text[]` : ALWAYS} OFFSET 0)`;
}

function anyOf(...conditions: RawBuilder<boolean>[]): RawBuilder<boolean> {
  if (conditions.includes(ALWAYS)) return ALWAYS;
  const possible = conditions.filter((condition) => condition !== NEVER);
  return possible.length === 0 ? NEVER : sql`(${sql.join(possible, sql` OR `)})`;
}

function anyDelivery({ caller }: Access, condition: RawBuilder<unknown>): RawBuilder<boolean> {
  // OFFSET keeps this one index probe per message. Otherwise the planner may hash every delivery of the namespace.
  return sql`EXISTS (
    SELECT FROM deliveries d WHERE d.namespace = ${caller.namespace} AND d.message = m.position AND ${condition} OFFSET 0)`;
}

/** `selectors` are names, with or without a version. Undefined selects every contract. */
export function ofContracts(selectors: readonly string[] | undefined, message = 'm'): RawBuilder<boolean> {
  const contract = sql.ref(`${message}.contract`);
  return selectors ? sql`(ARRAY[${contract}, split_part(${contract}, '@', 1)] && ${selectors}::text[])` : ALWAYS;
}
