import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Access, type Caller, people } from '#identity';
import { bodies, type Decision, erasable, EventLog, parseBody } from '#log';
import { deliveriesOfMessage, Hooks, messageAt, Settlement } from '#messaging';
import { MESSAGE_ID_PATTERN, quote, requireReason, SpineError, UUID_PATTERN } from '#protocol';
import { isCancelled } from '#runs';
import { type Approval, approvals, isSatisfied } from './approvals.js';
import { close } from './close-approval.js';
import { approvalAnswered } from './events.js';
import { authorityOf, chainOf } from './grants.js';

interface Answer {
  id: string;
  reason: string;
  /** What the approver was shown. If given, it must be what waits. */
  hash?: string | null;
}

export class AnswerApproval extends Command<Approval> {
  constructor(
    readonly caller: Caller,
    readonly approved: boolean,
    readonly request: Answer,
  ) {
    super();
  }
}

@CommandHandler(AnswerApproval)
export class AnswerApprovalHandler implements ICommandHandler<AnswerApproval> {
  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  execute({ caller, approved, request }: AnswerApproval): Promise<Approval> {
    const { id } = request;
    requireReason(request.reason, approved ? 'this is approved' : 'this is denied');
    return this.log.submit(caller, {
      plan: (registry) => {
        const access = Access.of(caller, registry);
        access.require('approve');
        if (!isApprovalId(id)) throw notFound(id);
        return {
          needs: [
            approvals.row({ id }, ({ message, grant }) => [deliveriesOfMessage.need(message), ...chainOf(grant)]),
          ],
          decide: (decision) => {
            if (answer(decision, access, approved, request)) {
              const approval = decision.view.require(approvals, { id });
              const settlement = new Settlement(decision, registry, this.hooks);
              if (!approved || isSatisfied(approval))
                close(decision, settlement, approval, approved ? 'APPROVED' : 'DENIED');
            }
            return decision.view.require(approvals, { id });
          },
        };
      },
    });
  }
}

export function isApprovalId(id: string): boolean {
  return MESSAGE_ID_PATTERN.test(id) || UUID_PATTERN.test(id);
}

/** The rules whose approvers this operator is among. */
export function rulesAnsweredBy(access: Access, { requirements }: Approval): string[] {
  return access.can('approve')
    ? requirements.flatMap(({ rule, team }) => (access.within('approve').covers(team ?? undefined) ? rule : []))
    : [];
}

/** Returns false where this person has said the same before. */
function answer(decision: Decision, access: Access, approved: boolean, { id, reason, hash }: Answer): boolean {
  const { name } = access.caller;
  const approval = decision.view.get(approvals, { id });
  const rules = approval ? rulesAnsweredBy(access, approval) : [];
  if (!approval || rules.length === 0) throw notFound(id);
  if (hash != null && hash !== approval.hash) throw closed('is now for something other than what you were shown');
  // An approver who lost our reply sends the same answer again.
  if (approval.answers.some((earlier) => earlier.by === name && earlier.approved === approved)) return false;
  if (approval.state !== 'PENDING') throw closed(`is ${approval.state.toLowerCase()} already`);
  // The clock decides, so a late sweep cannot widen the window.
  if (decision.nowMs >= approval.expiresAtMs) throw closed('has expired');
  if (approved) requireApprovable(decision, name, approval);

  const body = erasable({ reason });
  const { message } = approval;
  decision.append(
    approvalAnswered,
    { approval: id, message, hash: approval.hash, approved, rules, digest: body.digest },
    body,
  );
  return true;
}

function requireApprovable(decision: Decision, approver: string, { message, grant }: Approval): void {
  if (isCancelled(decision.view, messageAt(decision.view, message)))
    throw closed('is for something that was cancelled');
  const authority = authorityOf(decision, grant);
  if (authority && 'fault' in authority) throw closed(`can only be denied. ${authority.fault.slice(0, -1)}`);
  if (authority && namesOf(decision, approver).includes(authority.subject.toLowerCase())) {
    throw new SpineError('FORBIDDEN', `This is done on behalf of ${approver}, so somebody else must approve it.`);
  }
}

/** A grant is likelier to know a person by their email address than by the name that the hub gave them. */
function namesOf({ view }: Decision, name: string): string[] {
  const person = view.get(people, { name });
  const profile = person && parseBody<{ email?: string | null }>(view.get(bodies, { position: person.profile }));
  if (person && !profile) {
    throw new SpineError('FORBIDDEN', 'Your profile was erased, so this may be on your behalf. Sign in again first.');
  }
  return [name, ...(profile?.email ? [profile.email] : [])].map((known) => known.toLowerCase());
}

function notFound(id: string): SpineError {
  return new SpineError('NOT_FOUND', `No approval that you may answer has the id ${quote(id)}.`);
}

function closed(fault: string): SpineError {
  return new SpineError('APPROVAL_CLOSED', `This approval ${fault}.`);
}
