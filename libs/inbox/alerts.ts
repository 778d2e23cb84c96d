import { type Event, Table, type WritableView } from '#log';
import type { AlertKind } from './kinds.js';

/** Names, ids, codes and counts. A fact that is undefined is left out. */
export type Facts = Readonly<Record<string, string | number | boolean | null | undefined | readonly string[]>>;

/**
 * What a person is told. It cannot be erased and it leaves the hub through webhooks, so none of it may be a user's
 * text: no payload, reason or business key.
 */
export interface Notice<Kind extends AlertKind = AlertKind> {
  kind: Kind;
  /** An opaque id, which the command that deals with this kind takes. */
  subject: string;
  /** The position of the message that it concerns. */
  message: number | null;
  agent: string | null;
  /** Who owns it. With none, it reaches only the operators and webhooks that cover all teams. */
  teams: readonly string[];
  /** Webhooks group alerts by the fact `contract`, where there is one. */
  facts?: Facts;
}

/** A notice, with the position and time of the event that gave it. */
export interface Raised<Kind extends AlertKind = AlertKind> extends Required<Notice<Kind>> {
  position: number;
  atMs: number;
}

export const RAISED_COLUMNS = {
  position: 'bigint',
  atMs: 'bigint',
  kind: 'text',
  subject: 'text',
  message: 'bigint',
  agent: 'text',
  teams: 'json',
  facts: 'json',
} as const;

export const alerts = new Table<Raised, 'position' | 'kind' | 'subject'>({
  name: 'alerts',
  kind: 'insert-only',
  key: ['position', 'kind', 'subject'],
  columns: RAISED_COLUMNS,
});

export function raisedBy<Kind extends AlertKind>(
  { position, atMs }: Event<unknown>,
  { kind, subject, message, agent, teams, facts = {} }: Notice<Kind>,
): Raised<Kind> {
  return { position, atMs, kind, subject, message, agent, teams, facts };
}

/** For a reaction's `evolve`: tells the owning teams of something that needs no decision. It needs no row loaded. */
export function raiseAlert(view: WritableView, event: Event<unknown>, notice: Notice): void {
  view.put(alerts, raisedBy(event, notice));
}
