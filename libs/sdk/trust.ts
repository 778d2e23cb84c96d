// How far a message can be relied on, and the ways to say so.
import { SpineError } from '#protocol';
import type { Connection } from './connection.js';

const ASSESSMENT = 'id sender standing confidence verification trackRecord { judged verified rate low high }';
const OF_MESSAGE = `query Assess($id: ID!) { message(id: $id) { ${ASSESSMENT} } }`;
const OF_REPLY = `query AssessReply($id: ID!) { task(id: $id) { reply { ${ASSESSMENT} } } }`;
const JUDGE = `mutation Judge($id: ID!, $outcome: Finding, $process: Finding, $safety: Finding, $reason: String!) {
  judge(id: $id, outcome: $outcome, process: $process, safety: $safety, reason: $reason)
}`;
const RETRACT = `mutation Retract($id: ID!, $reason: String!) { retract(id: $id, reason: $reason) }`;

/** SUSPECT: it rests on something that was retracted or superseded. */
export type Standing = 'SOUND' | 'SUSPECT' | 'RETRACTED';
export type Verification = 'UNVERIFIED' | 'VERIFIED' | 'FAILED';

/** At least one of the three. Any FAIL fails the message, and it takes a passed `outcome` to verify it. */
export interface Verdict {
  outcome?: 'PASS' | 'FAIL' | undefined;
  process?: 'PASS' | 'FAIL' | undefined;
  safety?: 'PASS' | 'FAIL' | undefined;
  reason: string;
}

/** What the hub knows of a message's worth, as of now. */
export interface Assessment {
  id: string;
  sender: string;
  standing: Standing;
  /** As its sender stated it. */
  confidence: number | null;
  verification: Verification;
  /** Its sender's under this contract. `low` and `high` are the 95% interval of `rate`. */
  trackRecord: { judged: number; verified: number; rate: number | null; low: number; high: number };
}

export async function assessMessage(connection: Connection, id: string): Promise<Assessment> {
  const { message } = await connection.query<{ message: Assessment | null }>(OF_MESSAGE, { id });
  if (message) return message;
  throw new SpineError('NOT_FOUND', `The hub does not show ${id}.`);
}

/** `what` names the request, for the error. */
export async function assessReply(connection: Connection, task: string, what: string): Promise<Assessment> {
  const found = await connection.query<{ task: { reply: Assessment | null } | null }>(OF_REPLY, { id: task });
  if (found.task?.reply) return found.task.reply;
  throw new SpineError('NOT_FOUND', `${what} has no reply. Assess it once its request has resolved.`);
}

export async function judge(connection: Connection, id: string, verdict: Verdict): Promise<Verification> {
  return (await connection.query<{ judge: Verification }>(JUDGE, { ...verdict, id })).judge;
}

export async function retract(connection: Connection, id: string, reason: string): Promise<void> {
  await connection.query(RETRACT, { id, reason });
}
