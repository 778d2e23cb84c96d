// An approval rests on what its approver was shown. If that turns out to be wrong, it must be asked for again.
import { type Decision, isoTime, type View } from '#log';
import { deliveriesOfMessage, type Delivery, type DeliveryKey, holdPlaced, refOf } from '#messaging';
import { APPROVAL, type Approval, approvalsOfMessage, recordClosed } from './approvals.js';
import { approvalRequested } from './events.js';
import { rules } from './rules.js';
import { BUILT_IN_EXPIRY_MS } from './ruling.js';

const isOpen = ({ state }: Approval): boolean => state === 'PENDING' || state === 'APPROVED';

function approvalsFor(view: View, { message, slot }: DeliveryKey): Approval[] {
  return approvalsOfMessage.rows(view, message).filter(({ effectOf }) => (effectOf?.slot ?? slot) === slot);
}

export function hasVoidApproval(view: View, key: DeliveryKey): boolean {
  return approvalsFor(view, key).some(({ state }) => state === 'VOID');
}

/** Voids what has been asked or granted for the effects that a delivery's handler has yet to begin. */
export function voidEffectApprovals(decision: Decision, key: DeliveryKey, hasBegun: (effect: string) => boolean): void {
  for (const approval of approvalsFor(decision.view, key).filter(isOpen))
    if (approval.effectOf && (approval.state === 'PENDING' || !hasBegun(approval.id)))
      recordClosed(decision, approval, 'VOID');
}

/** Voids a message's own approval, and holds its deliveries. One that is leased has used it, but its next attempt has not. */
export function voidMessageApproval(decision: Decision, message: number): void {
  const { view } = decision;
  const approval = approvalsOfMessage.rows(view, message).find((one) => !one.effectOf && isOpen(one));
  if (!approval) return;
  const open = deliveriesOfMessage
    .rows(view, message)
    .filter(({ state }) => state !== 'ACKED' && state !== 'CANCELLED');
  recordClosed(decision, approval, 'VOID');
  for (const delivery of open)
    if (!delivery.holds.includes(APPROVAL)) decision.append(holdPlaced, { ...refOf(delivery), hold: APPROVAL });
}

/** Puts a message whose approval was voided before its approvers again. An effect asks by itself, when it is next begun. */
export function askAgain(decision: Decision, { message, contract, holds }: Delivery): void {
  const { view, nowMs } = decision;
  const voided = approvalsOfMessage.rows(view, message).find(({ effectOf, state }) => !effectOf && state === 'VOID');
  if (!voided || !holds.includes(APPROVAL)) return;
  const { id: approval, hash, policy, requirements, requester, grant } = voided;
  const allowedMs = Math.min(
    ...requirements.map(({ rule: name }) => view.get(rules, { name })?.expiresMs ?? BUILT_IN_EXPIRY_MS),
  );
  const expiresAt = isoTime(nowMs + allowedMs);
  decision.append(approvalRequested, {
    approval,
    message,
    hash,
    contract,
    policy,
    requirements,
    expiresAt,
    grant: grant ?? undefined,
    requester,
  });
}
