import { type GrantInput, SpineError } from '#protocol';
import type { Connection } from './connection.js';
import { dataOf } from './result.js';
import { persisting, type Watcher } from './task-watch.js';

const WAIT_MS = 50_000;

const AUTHORITY = `query Authority($id: ID!) {
  message(id: $id) { marks authority { grants { subject actions data until revoked } } }
  run(id: $id) { pins }
}`;
const APPROVAL = `query Approval($id: ID!, $waitMs: Int!) {
  approval(id: $id, waitMs: $waitMs) { state answers { by approved reason } }
}`;

/** Authority that travels with a message. In `actions` and `data`, a last `*` stands for any ending. */
export interface Grant {
  /** On whose behalf. */
  subject: string;
  /** Such as `send:claims.payout` or `effect:bank.*`. */
  actions: readonly string[];
  /** Business keys. Without it, any. */
  data?: readonly string[] | undefined;
  until: Date;
}

export interface Authority {
  /** Undefined where there is none, or it has been revoked or erased. */
  grant: Grant | undefined;
  marks: readonly string[];
  /** By the name of each business policy. */
  pins: Readonly<Record<string, string>>;
}

export interface Approval {
  /** VOID where the message ended in another way first. */
  state: 'APPROVED' | 'DENIED' | 'EXPIRED' | 'VOID';
  answers: { by: string; approved: boolean; reason: string | null }[];
}

export function onTheWire({ subject, actions, data, until }: Partial<Grant>): GrantInput {
  if (until !== undefined && !(until instanceof Date && Number.isFinite(until.getTime()))) {
    throw new SpineError('BAD_REQUEST', "A grant's `until` must be a valid Date.");
  }
  return { subject, actions: actions && [...actions], data: data && [...data], until: until?.toISOString() };
}

export async function readAuthority(connection: Connection, id: string): Promise<Authority> {
  type Stored = { subject: string | null; actions: string[]; data: string[] | null; until: string; revoked: boolean };
  const { message, run } = await connection.query<{
    message: { marks: string[]; authority: { grants: Stored[] } } | null;
    run: { pins: Record<string, string> } | null;
  }>(AUTHORITY, { id });
  if (!message || !run) throw new SpineError('NOT_FOUND', `The hub does not show ${id}.`);
  const own = message.authority.grants.at(-1);
  const grant =
    own?.subject == null || own.revoked
      ? undefined
      : { subject: own.subject, actions: own.actions, data: own.data ?? undefined, until: new Date(own.until) };
  return { grant, marks: message.marks, pins: run.pins };
}

export async function awaitApproval(watcher: Watcher, id: string): Promise<Approval | undefined> {
  const { connection, signal } = watcher;
  const look = async (waitMs: number): Promise<Approval | { state: 'PENDING' } | null> =>
    dataOf(await connection.send<{ approval: Approval | null }>(APPROVAL, { id, waitMs }, signal)).approval;
  for (;;) {
    const approval = await persisting(watcher, () => connection.retrying(() => look(WAIT_MS)));
    if (approval?.state !== 'PENDING') return approval ?? undefined;
  }
}
