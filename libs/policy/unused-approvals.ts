// An approval rests on what its approver was shown. If that turns out to be wrong, it must be asked for again.
import { type Decision, isoTime } from '#log';
import { deliveriesOfMessage, type Delivery, type DeliveryKey, holdPlaced, refOf } from '#messaging';
import { APPROVAL, type Approval, approvalsOfMessage, recordClosed } from './approvals.js';
import { approvalRequested } from './events.js';
import { rules } from './rules.js';
import { BUILT_IN_EXPIRY_MS } from './ruling.js';

/** Voids what has been asked or granted for a delivery and not yet used. Returns whether it rests on a void approval now. */
export function voidUnusedApprovals(
  decision: Decision,
  { message, slot }: DeliveryKey,
  hasBegun: (effect: string) => boolean,
): boolean {
  const { view } = decision;
  const own = (): Approval[] =>
    approvalsOfMessage.rows(view, message).filter(({ effectOf }) => (effectOf?.slot ?? slot) === slot);
  for (const approval of own().filter(({ state }) => state === 'PENDING' || state === 'APPROVED')) {
    if (approval.effectOf) {
      if (approval.state === 'PENDING' || !hasBegun(approval.id)) recordClosed(decision, approval, 'VOID');
      continue;
    }
    // One that is leased has used it, but its next attempt has not.
    const open = deliveriesOfMessage
      .rows(view, message)
      .filter(({ state }) => state !== 'ACKED' && state !== 'CANCELLED');
    recordClosed(decision, approval, 'VOID');
    for (const delivery of open)
      if (!delivery.holds.includes(APPROVAL)) decision.append(holdPlaced, { ...refOf(delivery), hold: APPROVAL });
  }
  return own().some(({ state }) => state === 'VOID');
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
