// The ends of an approval that nobody asks for, and what every end does to the deliveries that it holds.
import { Injectable } from '@nestjs/common';
import { sql } from 'kysely';
import { type Decision, EventLog, type Head, type Registry } from '#log';
import {
  CHUNK,
  deliveries,
  deliveriesOfMessage,
  type Delivery,
  Hooks,
  isHeldReply,
  isTask,
  type SettleHook,
  Settlement,
} from '#messaging';
import { HUB_PRINCIPAL, unwrap } from '#protocol';
import { APPROVAL, type Approval, approvals, approvalsOfMessage, recordClosed } from './approvals.js';
import type { ClosedState } from './events.js';

export function close(
  decision: Decision,
  settlement: Settlement,
  approval: Approval,
  state: Exclude<ClosedState, 'VOID'>,
): void {
  const { view } = decision;
  const { message, effectOf } = approval;
  recordClosed(decision, approval, state);
  // An effect holds no delivery. Its handler waits, and learns the outcome when it begins the effect again.
  if (effectOf) return;

  for (const key of deliveriesOfMessage.rows(view, message).filter(couldBeDelivered)) {
    const delivery = view.require(deliveries, key);
    if (state === 'APPROVED') settlement.lift(delivery, APPROVAL);
    else settlement.deadLetter(delivery, state === 'DENIED' ? 'DENIED' : 'APPROVAL_EXPIRED');
  }
}

/** A dead letter counts, since it may be redriven. */
function couldBeDelivered(delivery: Delivery): boolean {
  const { state, deadReason } = delivery;
  if (state === 'DEAD') return deadReason !== 'ERASED' && !isTask(delivery) && !isHeldReply(delivery);
  return state !== 'ACKED' && state !== 'CANCELLED';
}

/** Nobody should be asked about what can no longer happen. */
export const voidWhenMoot: SettleHook = {
  settle: (ended, decision) => {
    if (!ended.holds.includes(APPROVAL) && !ended.waiting?.waits.some(({ kind }) => kind === 'approval')) return;
    const { view } = decision;
    for (const approval of approvalsOfMessage.rows(view, ended.message).filter(({ state }) => state === 'PENDING')) {
      const { effectOf, message } = approval;
      const held = effectOf ? [view.require(deliveries, effectOf)] : deliveriesOfMessage.rows(view, message);
      if (!held.some(couldBeDelivered)) recordClosed(decision, approval, 'VOID');
    }
  },
};

@Injectable()
export class ApprovalExpiry {
  /** The next expiry, which cannot change unless the log does. */
  private readonly known = new Map<string, { position: number; nextMs: number }>();

  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  async sweep({ namespace, position }: Head): Promise<void> {
    const known = this.known.get(namespace);
    if (known?.position === position && this.log.clock.estimateMs() < known.nextMs) return;
    const pending = await this.log.database.rows(sql<Pick<Approval, 'id' | 'message' | 'expiresAtMs'>>`
      SELECT id, message, expires_at_ms FROM approvals WHERE namespace = ${namespace} AND state = 'PENDING'
      ORDER BY expires_at_ms LIMIT ${CHUNK}`);
    this.known.set(namespace, { position, nextMs: pending[0]?.expiresAtMs ?? Infinity });

    const due = pending.filter(({ expiresAtMs }) => expiresAtMs <= this.log.clock.estimateMs());
    if (due.length === 0) return;
    const needs = due.flatMap(({ id, message }) => [approvals.row({ id }), deliveriesOfMessage.need(message)]);
    const outcomes = await this.log.submit(
      { namespace, name: HUB_PRINCIPAL },
      {
        plan: (registry) => ({
          needs,
          decide: (decision) => due.map(({ id }) => decision.attempt(() => this.expire(id, decision, registry))),
        }),
      },
    );
    outcomes.forEach(unwrap);
  }

  private expire(id: string, decision: Decision, registry: Registry): void {
    const approval = decision.view.require(approvals, { id });
    if (approval.state !== 'PENDING' || decision.nowMs < approval.expiresAtMs) return;
    close(decision, new Settlement(decision, registry, this.hooks), approval, 'EXPIRED');
  }
}
