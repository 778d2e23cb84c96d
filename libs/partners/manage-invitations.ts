import { randomBytes } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler, type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Access, type Caller } from '#identity';
import { EventLog, isoTime, timeSchema } from '#log';
import { clientId, quote, requireName, sha256, SpineError } from '#protocol';
import { rehearseEnrolment } from './enrolment.js';
import { invitationRevoked, partnerInvited } from './events.js';
import { type Invitation, invitations, type InvitationState, type Offer, stateOf } from './invitations.js';

/** A code lies in somebody's mail for as long as it is valid. */
const LONGEST_VALID_MS = 30 * 86_400_000;

export interface InvitationView extends Invitation {
  state: InvitationState;
}

function viewOf(invitation: Invitation, state: InvitationState): InvitationView {
  return { ...invitation, state };
}

export interface Invited {
  code: string;
  invitation: InvitationView;
  warnings: string[];
}

export class Invite extends Command<Invited> {
  constructor(
    readonly caller: Caller,
    readonly request: Pick<Offer, 'name' | 'team' | 'sends' | 'reads'> & {
      accessUntil: number;
      validForMs: number;
      quota: { perMs: number; messages: number; tokens?: number | null; cost?: number | null };
    },
  ) {
    super();
  }
}

@CommandHandler(Invite)
export class InviteHandler implements ICommandHandler<Invite> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, request }: Invite): Promise<Invited> {
    const { name, team, sends, reads, quota } = request;
    const code = `${clientId(caller.namespace, name)}:${randomBytes(32).toString('base64url')}`;
    return this.log.submit(caller, {
      plan: async (registry) => {
        const access = Access.of(caller, registry);
        access.require('register');
        access.requireTeam(requireName('team', team), `the team ${team}`);
        const nowMs = this.log.clock.estimateMs();
        const earlier = registry.get(invitations, { name });
        if (earlier && stateOf(earlier, nowMs) === 'OPEN')
          access.requireTeam(earlier.team, `the invitation of ${name}`);

        const limits = { ...quota, tokens: quota.tokens ?? undefined, cost: quota.cost ?? undefined };
        const offer: Offer = {
          name,
          team,
          codeHash: sha256(code),
          ...timesOf(request, nowMs),
          sends,
          reads,
          // The team cannot lift what an admin of all teams allowed its partner.
          quota: { ...limits, owner: access.covers(undefined) ? undefined : team },
        };
        const { warnings } = await rehearseEnrolment(this.log, registry, offer);
        return {
          decide: (decision) => {
            decision.append(partnerInvited, offer);
            return { code, invitation: viewOf(decision.view.require(invitations, offer), 'OPEN'), warnings };
          },
        };
      },
    });
  }
}

function timesOf(
  { accessUntil, validForMs }: Invite['request'],
  nowMs: number,
): Pick<Offer, 'expiresAt' | 'accessUntil'> {
  if (validForMs < 1 || validForMs > LONGEST_VALID_MS)
    throw new SpineError('BAD_REQUEST', 'An invitation must be valid for 1 ms to 30 days.');
  if (accessUntil <= nowMs || !timeSchema.safeParse(isoTime(accessUntil)).success)
    throw new SpineError('BAD_REQUEST', "A partner's access must end in the future, and before the year 10000.");
  return { expiresAt: isoTime(Math.min(nowMs + validForMs, accessUntil)), accessUntil: isoTime(accessUntil) };
}

export class RevokeInvitation extends Command<true> {
  constructor(
    readonly caller: Caller,
    readonly name: string,
  ) {
    super();
  }
}

@CommandHandler(RevokeInvitation)
export class RevokeInvitationHandler implements ICommandHandler<RevokeInvitation> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, name }: RevokeInvitation): Promise<true> {
    return this.log.submit(caller, {
      plan: (registry) => {
        const access = Access.of(caller, registry);
        access.require('register');
        const invitation = registry.get(invitations, { name });
        if (!invitation || !access.covers(invitation.team))
          throw new SpineError('NOT_FOUND', `No invitation that ${caller.name} may see is for ${quote(name)}.`);
        if (invitation.kid !== null) {
          const remedy = `To stop it, retire the agent, or revoke its key ${invitation.kid}.`;
          throw new SpineError('BAD_REQUEST', `${name} has joined already. ${remedy}`);
        }
        return {
          decide: (decision) => {
            if (!invitation.revoked) decision.append(invitationRevoked, { name });
            return true as const;
          },
        };
      },
    });
  }
}

export class ListInvitations extends Query<InvitationView[]> {
  constructor(readonly caller: Caller) {
    super();
  }
}

@QueryHandler(ListInvitations)
export class ListInvitationsHandler implements IQueryHandler<ListInvitations> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller }: ListInvitations): Promise<InvitationView[]> {
    const registry = await this.log.registry(caller.namespace);
    const access = Access.of(caller, registry);
    access.require('observe');
    return registry
      .rows(invitations)
      .filter(({ team }) => access.covers(team))
      .map((invitation) => viewOf(invitation, stateOf(invitation, this.log.clock.estimateMs())));
  }
}
