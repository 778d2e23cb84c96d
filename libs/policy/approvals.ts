import type { z } from 'zod';
import { closeItem, openItem } from '#inbox';
import { type Decision, type Erasable, isoTime, lookup, on, type Projection, Table } from '#log';
import { beginWait, type DeliveryKey, endWait, keyOf } from '#messaging';
import { approvalAnswered, approvalClosed, approvalRequested, type ClosedState, type Requirement } from './events.js';
import type { Ruling } from './ruling.js';

/** The hold on a message that waits for its approval. */
export const APPROVAL = 'approval';

export interface Approval {
  /** The id of the message, or the key of the effect. */
  id: string;
  /** Of its request. An effect's name, class and input are that event's body. */
  position: number;
  message: number;
  hash: string;
  requester: string;
  policy: number;
  requirements: Requirement[];
  grant: number | null;
  /** For an effect, the delivery whose handler wants it. */
  effectOf: DeliveryKey | null;
  expiresAtMs: number;
  answers: { by: string; approved: boolean; rules: string[]; position: number; atMs: number }[];
  state: 'PENDING' | ClosedState;
}

export const changeOf = (id: string): string => `approval:${id}`;

export const approvals = new Table<Approval, 'id'>({
  name: 'approvals',
  kind: 'mutable',
  key: ['id'],
  columns: {
    id: 'text',
    position: 'bigint',
    message: 'bigint',
    hash: 'text',
    requester: 'text',
    policy: 'integer',
    requirements: 'json',
    grant: 'bigint',
    effectOf: 'json',
    expiresAtMs: 'bigint',
    answers: 'json',
    state: 'text',
  },
  topics: ({ id }) => [changeOf(id)],
});

export const approvalsOfMessage = lookup(approvals, 'message');

export const approvalsProjection: Projection = {
  tables: [approvals],
  reactions: [
    on(approvalRequested, {
      evolve: (view, event) => {
        const { data, position } = event;
        const requester = data.requester ?? event.actor;
        const { approval: id, message, hash, contract, policy, requirements, expiresAt } = data;
        const effectOf = data.effectOf ? keyOf(data.effectOf) : null;
        const pending = { expiresAtMs: Date.parse(expiresAt), answers: [], state: 'PENDING' as const };
        const grant = data.grant ?? null;
        if (effectOf) beginWait(view, effectOf, { kind: 'approval', on: position, by: requester }, event.atMs);
        view.put(approvals, {
          id,
          position,
          message,
          hash,
          requester,
          policy,
          requirements,
          grant,
          effectOf,
          ...pending,
        });
        openItem(view, event, {
          kind: 'APPROVAL',
          subject: id,
          message,
          agent: requester,
          teams: [...new Set(requirements.flatMap(({ team }) => team ?? []))],
          facts: { contract, rules: requirements.map(({ rule }) => rule), expiresAt },
        });
      },
    }),
    on(approvalAnswered, {
      needs: ({ data }) => [approvals.row({ id: data.approval })],
      evolve: (view, { data: { approval: id, approved, rules }, actor: by, position, atMs }) => {
        const approval = view.require(approvals, { id });
        view.put(approvals, { ...approval, answers: [...approval.answers, { by, approved, rules, position, atMs }] });
      },
    }),
    on(approvalClosed, {
      needs: ({ data }) => [approvals.row({ id: data.approval })],
      evolve: (view, { data: { approval: id, state }, atMs }) => {
        const approval = view.require(approvals, { id });
        view.put(approvals, { ...approval, state });
        if (approval.effectOf) endWait(view, approval.effectOf, approval.position, atMs);
        closeItem(view, { kind: 'APPROVAL', subject: id });
      },
    }),
  ],
};

type Held = Omit<z.infer<typeof approvalRequested.schema>, 'policy' | 'requirements' | 'expiresAt'>;

/** Every ground must be met, each by the approvers of its own team, within the shortest time that any allows. */
export function requestApproval(decision: Decision, held: Held, { policy, grounds }: Ruling, body?: Erasable): void {
  const requirements = grounds.map(({ rule, team, approvers }) => ({ rule, team, approvers }));
  const expiresAt = isoTime(decision.nowMs + Math.min(...grounds.map(({ expiresMs }) => expiresMs)));
  decision.append(approvalRequested, { ...held, policy, requirements, expiresAt }, body);
}

export function recordClosed(decision: Decision, { id: approval, message, hash }: Approval, state: ClosedState): void {
  decision.append(approvalClosed, { approval, message, hash, state });
}

export function isSatisfied({ requirements, answers }: Approval): boolean {
  return requirements.every(
    ({ rule, approvers }) =>
      answers.filter(({ approved, rules }) => approved && rules.includes(rule)).length >= approvers,
  );
}
